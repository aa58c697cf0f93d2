import base64
import hashlib
import json
import random
import zlib
from contextlib import suppress
from dataclasses import is_dataclass
from datetime import time
from typing import Annotated, get_args, get_origin, get_type_hints

import pytest

from strategikon.core.errors import Mistake
from strategikon.core.prompts import UMPIRE
from strategikon.scenarios.loading import load
from strategikon.umpire.club import deadlines, links, press
from strategikon.umpire.club.bookmarks import move_bookmark
from strategikon.umpire.play import standing
from strategikon.umpire.play.advancing import advance, advance_to_end
from strategikon.umpire.play.new_game import new_game
from strategikon.umpire.play.rewinding import rewind
from strategikon.umpire.records import export_file, splitting
from strategikon.umpire.records.archive import export_game, import_game, verify_file
from strategikon.umpire.records.audit import verify
from strategikon.umpire.records.export_file import Export, ExportedStep
from strategikon.umpire.records.reports import whole_report
from strategikon.umpire.storage.migrations import FORMAT
from strategikon.umpire.storage.schedule import Schedule
from strategikon.umpire.storage.steps import scenario_seal
from strategikon.umpire.storage.store import Store
from tests.umpire.club import Club


@pytest.fixture
def busy(store):
    """A game with some of everything that a game can hold."""
    club = Club(store, bots={"Green": "random"}, table_dice=["Blue"], umpire_plays="Red")
    club.token = club.do(links.issue, "Red")
    club.bid().order("Red", "raid; loot gold")
    club.do(rewind)
    club.do(advance)
    club.do(deadlines.set_schedule, Schedule("Europe/Paris", (time(20, 30),), battle_days=7))
    club.do(press.send, "Red", "Ære være Åse", ["Blue"])
    club.do(standing.leave, "Red", "rest")
    club.do(move_bookmark, "Red", step=2, message=1)
    club.order("Blue", "raid")
    return club


def exported(club):
    return json.loads(club.do(export_game))


def as_file(export):
    return json.dumps(export).encode()


def resealed(export):
    """As someone would who has read how the seal is made."""
    digest = hashlib.sha256(scenario_seal(export["scenario"]).encode())
    for page in export["steps"]:
        digest.update(base64.b64decode(page["snapshot"]))
    return as_file(export | {"positions_seal": digest.hexdigest()})


def raid(export):
    return next(page["step"] for page in export["steps"] if page["step"]["name"] == "1/move/Red")


def test_an_export_carries_the_whole_game_to_another_file(busy, clock, tmp_path):
    with Store(tmp_path / "elsewhere.db", clock) as elsewhere:
        assert import_game(elsewhere, "game", as_file(exported(busy))).ok
        assert export_game(elsewhere, "game") == busy.do(export_game)
        assert links.identify(elsewhere, busy.token).seat == "Red"
        for store in (elsewhere, busy.store):
            advance_to_end(store, "game", 10, fight=True)
        assert export_game(elsewhere, "game") == busy.do(export_game)


def test_a_copy_in_the_same_file_does_not_take_over_the_links(busy, store):
    import_game(store, "copy", as_file(exported(busy)))
    assert links.identify(store, busy.token).game == "game"


def test_an_export_opens_as_an_editor_saves_it(busy, store):
    text = json.dumps(exported(busy), indent=2, sort_keys=True, ensure_ascii=False).replace("\n", "\r\n")
    assert import_game(store, "copy", text.encode("utf-8-sig")).ok


def other_face(export):
    roll = raid(export)["rolls"][0]
    roll[2] = roll[2] % 6 + 1


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (other_face, "but the secret gives"),
        (lambda export: raid(export)["rolls"].append(raid(export)["rolls"][0]), "rolled twice"),
        (lambda export: raid(export)["rolls"][0].__setitem__(3, True), "was changed"),
        (lambda export: raid(export)["rolls"].clear(), "was changed"),
        (lambda export: raid(export)["events"][0].update(words="Red wins."), "was changed"),
        (lambda export: raid(export)["orders"][0].update(orders=["rest"]), "was changed"),
        (lambda export: raid(export).update(undone=True), "disagrees with the rewinds"),
        (lambda export: export.update(secret="0" * 64), "not the one whose hash was published"),
    ],
)
def test_verify_fails_on_a_tampered_export(busy, store, tamper, finding):
    tamper(export := exported(busy))
    assert not import_game(store, "copy", as_file(export)).ok
    for audit in (verify(store, "copy"), verify_file(as_file(export))):
        assert finding in "\n".join(audit.problems)


@pytest.mark.parametrize(
    ("tamper", "finding"),
    [
        (lambda export: export["steps"][2].update(snapshot=export["steps"][0]["snapshot"]), "was changed"),
        (lambda export: export["scenario"].update(rounds=2), "or the scenario was"),
        (lambda export: export["steps"].pop(), "cut off its end"),
    ],
)
def test_an_edited_position_or_scenario_fails_verify_and_is_not_imported(busy, store, tamper, finding):
    tamper(export := exported(busy))
    assert finding in "\n".join(verify_file(as_file(export)).problems)
    with pytest.raises(Mistake, match="were edited, or steps were cut off"):
        import_game(store, "copy", as_file(export))


def test_verify_finds_that_the_newest_steps_were_cut_off_even_after_more_play(club, store):
    club.bid().order("Red", "rest")
    with store.database.transaction(write=True) as db:
        db.execute("DELETE FROM steps WHERE number = (SELECT max(number) FROM steps)")
    assert "cut off its end" in club.do(verify).problems[0]
    club.order("Red", "raid")
    assert "cut off its end" in club.do(verify).problems[0]


def test_a_player_can_check_the_dice_from_their_own_view_once_the_game_is_over(busy):
    with pytest.raises(Mistake, match="once the game is over"):
        verify_file(as_file(busy.look(whole_report, "Blue")))
    busy.do(advance_to_end, 10, fight=True)
    view = busy.look(whole_report, "Blue")
    assert (verify_file(as_file(view)).ok, verify_file(as_file(view)).rolls) == (True, busy.do(verify).rolls)
    assert not verify_file(as_file({**view, "steps": view["steps"][:-1]})).ok
    view["steps"][0]["rolls"][0]["value"] += 1
    assert not verify_file(as_file(view)).ok


def bomb(size):
    return base64.b64encode(zlib.compress(b" " * size)).decode()


def padded(export):
    text = zlib.decompress(base64.b64decode(export["steps"][0]["snapshot"])) + b" " * 1_900_000
    for page in export["steps"]:
        page["snapshot"] = base64.b64encode(zlib.compress(text)).decode()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda export: export.update(version=FORMAT + 1), "newer Strategikon"),
        (lambda export: export.update(format="recipes"), "not a Strategikon export"),
        (lambda export: export.update(format="strategikon view"), "one seat's view"),
        (lambda export: export.update(stpes=[]), "stpes"),
        (lambda export: export["steps"].pop(1), "missing or out of order"),
        (lambda export: export["steps"].clear(), "missing or out of order"),
        (lambda export: export["steps"][1].update(snapshot="!"), "step 1 can't be read"),
        (lambda export: export["steps"][1].update(snapshot=bomb(10**7)), "step 1 can't be read"),
        (padded, "times its size"),
        (lambda export: export["desk"]["bots"].update(Mauve="random"), "don't fit"),
        (lambda export: export["desk"].update(umpire_plays="Mauve"), "don't fit"),
        (lambda export: export["desk"]["schedule"].update(zone="../passwords"), "no time zone"),
        (lambda export: export["scenario"].update(game="os"), "say what is played"),
    ],
)
def test_a_spoilt_export_is_refused_and_leaves_nothing(busy, store, spoil, message):
    spoil(export := exported(busy))
    with pytest.raises(Mistake, match=message):
        import_game(store, "copy", resealed(export))
    assert len(store.games()) == 1


@pytest.mark.parametrize("content", [b"", b"[]", b'{"format": ', b"[" * 100_000, b'{"a":' * 100_000], ids=len)
def test_what_is_not_an_export_is_refused(store, content):
    with pytest.raises(Mistake, match="not a Strategikon export"):
        import_game(store, "copy", content)


@pytest.mark.parametrize(
    ("content", "cure"),
    [
        (b'{"id": "a", "map": "standard", "rules": [], "phases": []}', "import-diplomacy"),
        (b"SQLite format 3\0\x10\xff", "restore"),
        ('{"format": "strategikon game"}'.encode("utf-16"), "Save it again as UTF-8"),
    ],
)
def test_a_file_of_another_kind_is_refused_with_the_cure(store, content, cure):
    with pytest.raises(Mistake, match=cure):
        import_game(store, "copy", content)


def test_a_file_past_the_limit_is_refused_unread(busy, store, monkeypatch):
    monkeypatch.setattr(export_file, "LARGEST_EXPORT", 1000)
    with pytest.raises(Mistake, match="the limit is 1,000 bytes"):
        import_game(store, "copy", as_file(exported(busy)))


def test_a_file_of_very_many_small_values_is_refused_before_they_are_built(store):
    with pytest.raises(Mistake, match="1,000,000 values"):
        import_game(store, "copy", b"[" + b"0," * 1_000_000 + b"0]")


def test_a_game_of_any_length_imports_and_verifies_since_only_each_part_is_limited(store, monkeypatch):
    club = Club(store, rounds=30)
    club.do(advance_to_end, 99)
    for _ in range(60):
        club.do(press.send, "Red", 'Brackets ]}, a quote " and "steps": [ are only text. \\')
    content = club.do(export_game).encode()
    monkeypatch.setattr(splitting, "LARGEST_PART", len(content) // 20)
    monkeypatch.setattr(splitting, "MOST_VALUES", 300)
    assert export_file.limit_passed(content) is None
    assert verify_file(content).ok and import_game(store, "copy", content).ok
    assert export_game(store, "copy").encode() == content


@pytest.mark.parametrize(
    ("limit", "message"),
    [("LARGEST_PART", "3,000 bytes in one step"), ("MOST_VALUES", "3,000 values in one step")],
)
def test_one_step_past_a_limit_is_refused(club, store, monkeypatch, limit, message):
    monkeypatch.setattr(splitting, limit, 3000)
    (export := exported(club))["steps"][0]["step"]["events"][0]["data"]["padding"] = [[]] * 3000
    with pytest.raises(Mistake, match=message):
        import_game(store, "copy", as_file(export))


def test_too_many_steps_are_refused_before_any_is_read(store, monkeypatch):
    monkeypatch.setattr(splitting, "MOST_ITEMS", 10)
    with pytest.raises(Mistake, match="the limit is 10 steps"):
        import_game(store, "copy", as_file({"steps": [{}] * 11}))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"steps": [', b'"steps": [0, '),
        (b'"steps": [', b'"steps": [, '),
        (b'}, {"step"', b'} {"step"'),
        (b'}, {"step"', b'}, 7, {"step"'),
        (b'], "messages"', b', 7], "messages"'),
        (b'], "messages"', b',], "messages"'),
        (b'], "messages"', b'}, "messages"'),
    ],
)
def test_nothing_between_the_steps_of_an_export_is_ignored(club, store, old, new):
    content = club.bid().do(export_game).encode()
    assert old in content
    with pytest.raises(Mistake, match=r"damaged|whole JSON"):
        import_game(store, "copy", content.replace(old, new, 1))


def test_waiting_orders_that_are_no_longer_legal_are_dropped_and_the_rest_kept(club, store):
    club.order("Red", "bid 1")
    club.order("Blue", "bid 2")
    (export := exported(club))["desk"]["held"][0]["given"]["orders"] = ["bid 9"]
    import_game(store, "copy", as_file(export))
    with store.read("copy") as copy:
        assert [(held.given.orders, held.ready) for held in copy.held] == [(("bid 2",), False)]


def test_a_resealed_position_that_the_rules_trip_over_is_refused(club, store):
    page = (export := exported(club))["steps"][-1]
    snapshot = json.loads(zlib.decompress(base64.b64decode(page["snapshot"])))
    snapshot["state"].update(gold={"Mauve": 5})
    page["snapshot"] = base64.b64encode(zlib.compress(as_file(snapshot))).decode()
    with pytest.raises(Mistake, match="don't fit its scenario"):
        import_game(store, "copy", resealed(export))


def test_an_imported_scenario_cannot_name_a_file_of_the_hosts(store, tmp_path):
    (regions := tmp_path / "regions.csv").write_text("name,owner\nPrivate,French\n", "utf-8")
    new_game(store, "baltic", load("baltic-1380"))
    export = json.loads(export_game(store, "baltic"))
    for key in ("regions", "map"):
        with suppress(Mistake):
            import_game(
                store, key, resealed({**export, "scenario": {**export["scenario"], key: str(regions)}})
            )
            assert "Private" not in export_game(store, key)
    assert "regions" not in [game.name for game in store.games()]


ODD_VALUES = [None, True, -1, 0, 10**30, 1.5, float("nan"), "", "Mauve", "\0", [], [[]], {}, {"a": 1}]
ODD_VALUES += ["0001-01-01T00:00:00+23:00", "9999-12-31T23:59:59-23:00"]


def mutate(tree, chance):
    """Change, drop or double one value, at any depth."""
    key = chance.choice(list(tree) if isinstance(tree, dict) else range(len(tree)))
    if isinstance(tree[key], dict | list) and tree[key] and chance.random() < 0.85:
        mutate(tree[key], chance)
    elif (kind := chance.random()) < 0.15:
        del tree[key]
    elif kind < 0.25 and isinstance(tree, list):
        tree.append(tree[key])
    else:
        alike = [value for value in ODD_VALUES if type(value) is type(tree[key])]
        tree[key] = chance.choice(alike if alike and kind < 0.7 else ODD_VALUES)


def fuzz(store, text, seeds):
    """How many mutants were taken in. Each is refused cleanly, or else can be looked at and played."""
    taken = 0
    for seed in seeds:
        export, chance = json.loads(text), random.Random(seed)
        mutate(export if seed % 3 else export["desk"], chance)
        with suppress(Mistake):
            verify_file(as_file(export))
        try:
            import_game(store, "mutant", as_file(export))
        except Mistake:
            assert "mutant" not in [game.name for game in store.games()]
            continue
        taken += 1
        with store.read("mutant") as stored:
            whole_report(stored, UMPIRE)
        deadlines.enforce(store, "mutant")
        advance(store, "mutant")
        export_game(store, "mutant")
        store.delete("mutant")
    return taken


def test_no_mutant_of_an_export_crashes_the_program(busy, store):
    assert 20 < fuzz(store, busy.do(export_game), range(300)) < 280


def lists_in(kind, seen, stops=False):
    """Each list or long tuple within a stored type, and whether its check stops at the first fault."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        yield from lists_in(parts[0], seen, "fail_fast=True" in repr(parts[1:]))
        return
    if origin is list or (origin is tuple and ... in parts):
        yield kind, stops
    if is_dataclass(kind) and kind not in seen:
        seen.add(kind)
        parts = get_type_hints(kind, include_extras=True).values()
    for part in parts:
        yield from lists_in(part, seen)


def test_no_list_in_an_export_can_pile_up_faults():
    """A million of them would take more than a gigabyte."""
    fields = (
        each.rebuild_annotation() for model in (Export, ExportedStep) for each in model.model_fields.values()
    )
    lists = [found for kind in fields for found in lists_in(kind, set())]
    assert len(lists) > 20
    assert [kind for kind, stops in lists if not stops] == []
