"""Q2 to Q4, in a single battle."""

import hashlib
import json
import re
import tempfile
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from strategikon.umpire.play.orders import give
from strategikon.umpire.records.chronicle import chronicle
from strategikon.umpire.records.reports import whole_report
from strategikon.umpire.storage.store import Store
from tests.battle.table import NOON, Table

RED_NAMES = ["KnG", "Kn1", "Kn2", "Kn3", "Sp1", "Sp2", "Sp3", "Bw1", "Bw2", "Bw3", "Ps1", "Ps2"]
BLUE_NAMES = ["Cv1", "Pk1", "Pk2", "Wb1", "Wb2", "Bw1", "Ps1"]


def qualities(table, side):
    return table.state.grading.list_of(side).quality


def test_Q2_method_1_is_one_pair_or_none(store):
    table = Table(store, 1)
    table.refuses("Red", "superior Kn1", "1 superior and 0 inferior")
    table.refuses("Red", "superior Kn1 Kn2 inferior Ps1 Ps2", "up to 1 superior element")
    table.refuses("Red", "superior Kn1 inferior Kn1", "both superior and inferior")
    table.refuses("Red", "superior Kn inferior Ps1", "could be KnG, Kn1, Kn2 or Kn3")
    table.order("Red", "Superior: general\ninferior psiloi 2")
    table.order("Blue", "quality none")
    assert qualities(table, "Red") == (1, *[0] * 10, -1) and set(qualities(table, "Blue")) == {0}


def test_Q2_method_2_is_exactly_the_agreed_number_and_never_more_than_half(store):
    table = Table(store, 2, "pairs=6", "defender.army=CvG, 4 Pk")
    table.refuses("Red", "superior Kn1 inferior Ps1", "name 6 superior elements")
    table.both("quality by lot")
    assert Counter(qualities(table, "Red")) == {1: 6, -1: 6}
    assert Counter(qualities(table, "Blue")) == {1: 2, -1: 2, 0: 1}


def test_Q2_method_3_is_up_to_an_open_roll(store):
    table = Table(store, "choose", table_dice=["Red", "Blue"])
    table.both("method 3")
    table.order("Red", "roll 2")
    assert "Red: rolled 2, so up to 2 superior" in table.order("Blue", "roll 5")
    table.refuses("Red", "superior Kn1 Kn2 Kn3 inferior Bw1 Bw2 Bw3", "up to 2")
    table.order("Red", "superior: the Kn1; inferior: my Bw1")
    table.order("Blue", "quality by lot")
    assert [qualities(table, side).count(1) for side in ("Red", "Blue")] == [1, 5]


def test_Q2_method_4_is_a_secret_die_for_each_element(store):
    table = Table(store, 4)
    with store.read(table.name) as stored:
        rolls = {
            seat: [r for s in chronicle(stored, seat) for r in s.rolls] for seat in ("umpire", "Blue", None)
        }
    faces = [roll.value for roll in rolls["umpire"]]
    assert [{1: 1, 6: -1}.get(face, 0) for face in faces] == [
        *qualities(table, "Red"),
        *qualities(table, "Blue"),
    ]
    assert {1, 6} <= set(faces) and rolls["Blue"] == rolls[None] == []


def test_Q2_sides_that_differ_roll_off_and_again_on_a_tie(store):
    table = Table(store, "choose", table_dice=["Red", "Blue"])
    table.order("Red", "method 1")
    table.order("Blue", "method 2 with 3")
    table.both("roll 4")
    table.order("Red", "roll 2")
    told = table.order("Blue", "roll 3")
    assert "4 to 4, then 2 to 3" in told and "each side names 3 superior" in told


def test_Q3_neither_a_default_nor_a_bot_can_be_guessed(store):
    tables = [Table(store, 1, name=f"g{seed}", seed=seed, bots={"Blue": "random"}) for seed in range(8)]
    for table in tables:
        table.order("Red", "default")
    assert all(len({qualities(table, side) for table in tables}) > 4 for side in ("Red", "Blue"))


@pytest.fixture
def graded(store):
    table = Table(store, 1)
    table.order("Red", "superior Bw1 inferior Sp1")
    table.order("Blue", "superior Pk1 inferior Pk2")
    return table


def test_Q3_close_combat_reveals_quality_but_shooting_and_supporting_do_not(graded):
    assert "superior" not in graded.order("Blue", "incoming Bw1 at Pk2 dice 3 1")
    told = graded.order("Red", "fight Sp1 v Pk1 supported by Pk2 dice 6 2")
    assert "+ 4 factor - 1 inferior = 9" in told and "Pk1 proves superior" in told
    known = graded.view(None).state
    assert [known.quality_of("Blue", name) for name in ("Pk1", "Pk2")] == [1, None]
    assert [known.quality_of("Red", name) for name in ("Sp1", "Bw1")] == [-1, None]


def test_Q4_the_opened_lists_match_the_hashes_shown_before_the_battle(graded):
    hashes = re.findall(r"sealed, with the hash (\w+)", graded.log())
    assert "=" not in graded.log()
    proofs = [line for line in graded.both("draw").splitlines() if "=" in line]
    assert [hashlib.sha256(proof.encode()).hexdigest() for proof in proofs] == hashes
    assert "Sp1=inferior" in proofs[0] and "Bw1=superior" in proofs[0] and len(hashes) == 2


@st.composite
def twin_battles(draw):
    """Two lists for Red that agree on the elements that will fight, and what is then entered."""
    names = draw(st.permutations(RED_NAMES))
    fighters, rest = names[:4], names[4:]
    lists = []
    for _ in range(2):
        hidden, pairs = draw(st.permutations(rest)), draw(st.integers(0, 4))
        superior, inferior = [fighters[0], *hidden[:pairs]], [fighters[1], *hidden[pairs : 2 * pairs]]
        lists.append(f"superior {' '.join(superior)} inferior {' '.join(inferior)}")
    combats = [
        ("Red", f"fight {own} v {enemy}")
        for own, enemy in zip(fighters, draw(st.permutations(BLUE_NAMES)), strict=False)
    ]
    entries = [
        *combats,
        ("Red", "shoot Bw1 at CvG"),
        ("Blue", f"shoot Bw1 at {rest[0]}"),
        ("Red", f"lose {rest[1]}"),
    ]
    return lists, draw(st.lists(st.sampled_from(entries), unique=True, max_size=6)), draw(st.integers(0, 99))


def all_that_others_see(naming, entries, seed):
    """After each order: the whole export of the enemy and of a spectator, with views, forms, odds and log."""
    seen = []
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder) / "games.db", lambda: NOON) as store:
        table = Table(store, "choose", seed=seed, table_dice=["Red"])
        table.both("method 3")
        table.order("Red", "roll 6")
        for seat, text in [("Red", naming), ("Blue", "quality by lot"), *entries]:
            table.attempt(seat, text)
            table.attempt("Red", "roll for me")
            with store.read(table.name) as stored:
                seen += [json.dumps(whole_report(stored, other)) for other in ("Blue", None)]
        digest = table.state.grading.list_of("Red").digest
    return [text.replace(digest, "HASH") for text in seen], digest


@settings(max_examples=15)
@given(twin_battles())
def test_Q3_battles_that_differ_only_in_unrevealed_quality_look_the_same_but_for_the_hash(twins):
    lists, entries, seed = twins
    (one, first_hash), (other, second_hash) = (all_that_others_see(naming, entries, seed) for naming in lists)
    assert one == other
    grades = [[set(half.split()) for half in naming.split("inferior")] for naming in lists]
    assert (first_hash == second_hash) == (grades[0] == grades[1])


def test_Q2_a_small_army_is_told_that_it_names_fewer_than_are_agreed(store):
    table = Table(store, "choose", "defender.army=CvG, 10 Pk")
    red, blue = ({c.order: c.note for c in table.view(side).prompts[0].choices} for side in ("Red", "Blue"))
    assert red["method 2 with 6"] == "each side names 6 superior and 6 inferior"
    assert "your army of 11 names only 5" in blue["method 2 with 6"]
    assert blue["method 2 with 5"] == red["method 2 with 5"]
    table.both("method 2 with 6")
    assert "Your army of 11 is too small for 6" in table.view("Blue").prompts[0].question
    assert "too small" not in table.view("Red").prompts[0].question
    assert "Blue has too few elements, and names 5 of each." in table.log()
    assert "Red has too few" not in table.log()


def test_Q2_a_tapped_element_is_the_one_named_though_its_type_sounds_like_a_grade(store):
    troop = "combat_table.troops.Superior Knights.like=Kn"
    table = Table(store, 1, troop, "attacker.army=KnG, 3 Kn, 3 Superior Knights, 5 Ps")
    orders = "superior Superior Knights1", "inferior Ps1"
    assert give(store, table.name, "Red", "\n".join(orders)).understood[0].orders == orders


def test_Q2_the_picker_shows_each_elements_form(store):
    table = Table(store, 1, "combat_table=dba-3.0", "attacker.army=1x3Kn (Gen), 1x3Ax, 10x4Ax")
    labels = [choice.label for choice in table.view("Red").prompts[0].menus[0].choices]
    assert labels[:3] == ["KnG 3Kn", "Ax1 3Ax", "Ax2 4Ax"]
