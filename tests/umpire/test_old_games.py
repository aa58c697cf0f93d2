"""What a release stored or exported opens, whole, in every later one."""

import gzip
import json

import pytest

from strategikon.core.prompts import UMPIRE
from strategikon.umpire import links
from strategikon.umpire.advancing import advance
from strategikon.umpire.archive import import_game
from strategikon.umpire.audit import verify
from strategikon.umpire.chronicle import milestones, view_after
from strategikon.umpire.database import FORMAT
from strategikon.umpire.reports import position_report
from strategikon.umpire.store import Store
from tests.umpire.make_fixtures import FIXTURES, facts


def test_every_format_has_its_fixtures():
    assert all(list(FIXTURES.glob(f"format-{number}/*.gz")) for number in range(1, FORMAT + 1))


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("*/*.gz")), ids=lambda f: f"{f.parent.name}/{f.stem}")
def test_a_stored_game_opens_whole_and_plays_on(file, tmp_path):
    name, kind = file.stem.rsplit(".", 1)
    expected = json.loads((file.parent / "expected.json").read_text("utf-8"))[name]
    content, path = gzip.decompress(file.read_bytes()), tmp_path / "old.db"
    if kind == "db":
        path.write_bytes(content)
    with Store(path) as store:
        if kind == "json":
            import_game(store, "game", content)
        assert facts(store) == expected["facts"]
        assert links.identify(store, expected["token"]).seat == expected["seat"]
        with store.read("game") as before:
            for mark in milestones(before):
                assert position_report(view_after(before, UMPIRE, mark.step))["phase"] == mark.phase
        for _ in range(4):
            advance(store, "game", fight=True)
        with store.read("game") as after:
            assert after.game.state != before.game.state
        assert verify(store, "game").ok
