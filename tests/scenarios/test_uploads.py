"""A scenario from a stranger: it reads no file of the host's, and what is taken in can be stored."""

import json
from pathlib import Path

import pytest

from strategikon.core.errors import Mistake
from strategikon.scenarios.files import DEEPEST
from strategikon.scenarios.loading import BUILT_IN, from_text, load
from strategikon.scenarios.scenario import Scenario

FILE_KEYS = [
    ("baltic-1380", "regions"),
    ("baltic-1380", "combat_table"),
    ("baltic-1380", "map"),
    ("barbaria", "board"),
    ("barbaria", "map"),
    ("battle", "combat_table"),
]


def text_of(name):
    return (BUILT_IN / f"{name}.toml").read_text("utf-8")


@pytest.fixture
def private(tmp_path, monkeypatch):
    """A file that fails the test if it is opened."""
    (path := tmp_path / "private.json").write_text("{}", "utf-8")
    real_open = Path.open

    def watched(self, *arguments, **how):
        assert self.name != path.name
        return real_open(self, *arguments, **how)

    monkeypatch.setattr(Path, "open", watched)
    monkeypatch.chdir(tmp_path)
    return path


@pytest.mark.parametrize(("name", "key"), FILE_KEYS)
def test_an_upload_names_no_file_by_an_option_or_a_setting(private, name, key):
    line = f"{key} = {json.dumps(str(private))}"
    with pytest.raises(Mistake, match="must be complete in itself"):
        from_text(f"{text_of(name)}\n[options.peek]\n{line}", "upload", options=["peek"])
    with pytest.raises(Mistake, match="must be complete in itself"):
        from_text(text_of(name), str(private.with_name("upload.toml")), settings=[f"{key}=private.json"])


@pytest.mark.parametrize(("name", "key"), [pair for pair in FILE_KEYS if pair[1] != "map"])
def test_an_imports_scenario_names_no_file(private, name, key):
    with pytest.raises(Mistake, match=key):
        assert Scenario("import", load(name).data | {key: str(private)}).rules


@pytest.mark.parametrize("setting", ["game=os", "game=files", 'modules=["os"]', "economy=subprocess"])
def test_an_upload_names_no_code(setting):
    with pytest.raises(Mistake, match=r"say what is played|There is no"):
        from_text(text_of("baltic-1380"), "upload", settings=[setting])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("when = 1380-05-27", '"options.odd.when": no entry takes a date'),
        ("when = [20:00:00]", "no entry takes a date or a time"),
        ("much = nan", "so large a number"),
        ("much = 0x" + "f" * 5000, "so large a number"),
        ("a" + ".a" * 100_000 + " = 1", f"limit is {DEEPEST} levels"),
        ("a" + ' . \'a\'."\\""' * 50_000 + " = 1", f"limit is {DEEPEST} levels"),
        ("a = " + "[" * 300 + "]" * 300, f"limit is {DEEPEST} levels"),
    ],
    ids=lambda text: text[:20],
)
def test_what_the_store_could_not_keep_is_refused_even_in_an_unused_option(line, message):
    with pytest.raises(Mistake, match=message):
        from_text(f"{text_of('baltic-1380')}\n[options.odd]\n{line}", "upload")


def test_a_setting_is_held_to_the_same_depth():
    with pytest.raises(Mistake, match="nested too deeply"):
        load("baltic-1380", settings=["options" + ".a" * 900 + "=1"])
