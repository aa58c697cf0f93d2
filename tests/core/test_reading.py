import pytest

from strategikon.core.errors import Ambiguous, Illegal, Mistake, Unreadable
from strategikon.core.names import find, matches
from strategikon.core.prompts import Choice, Menu, Prompt
from strategikon.core.reading import LONGEST_ORDERS, assemble, choose, lines_of, prompt_for
from strategikon.core.words import counted, listed, quoted
from tests.toy import ask

REGIONS = ["Little Poland", "Great Poland", "Saxony", "Sax", "Småland"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("SAXONY", "Saxony"),
        ("sax", "Sax"),
        (" smaland ", "Småland"),
        ("gr pol", "Great Poland"),
        ("lit", "Little Poland"),
    ],
)
def test_names_are_found_as_people_type_them(typed, meant):
    assert find(typed, REGIONS, "region") == meant


def test_a_name_with_two_readings_is_refused_with_both():
    with pytest.raises(Ambiguous, match="Little Poland or Great Poland"):
        find("poland", REGIONS, "region")


def test_a_misspelt_name_gets_a_did_you_mean():
    with pytest.raises(Unreadable, match='Did you mean "Saxony"'):
        find("Saxonie", REGIONS, "region")


def test_orders_are_parted_by_line_ends_or_semicolons():
    assert lines_of(" rest;raid\r\n\r\n ; duel\n") == ["rest", "raid", "duel"]


def test_orders_past_the_limit_are_refused():
    with pytest.raises(Mistake, match="too long"):
        lines_of("x" * (LONGEST_ORDERS + 1))


def test_a_prompt_that_knows_the_verb_beats_one_that_takes_any_text():
    anything, move = ask("a", "Red", "duel", "won", verbs=()), ask("b", "Red", "move", "rest")
    assert prompt_for("REST", [anything, move]) is move
    assert prompt_for("4G-1C", [move, anything]) is anything
    assert prompt_for("4G-1C", [move]) is None


def test_a_choice_may_be_cut_short_until_it_is_ambiguous():
    loot = ask("a", "Red", "loot", "loot gold", "loot grain")
    assert choose(loot, "Loot gr") == "loot grain"
    with pytest.raises(Ambiguous):
        choose(loot, "loot g")


BID = ask(
    "a", "Red", "bid", "bid 0", "bid 1", more=(Menu("Guards", [Choice("hall"), Choice("ships")], 0, 2),)
)


def test_a_menu_left_alone_keeps_its_earlier_pick_or_its_default():
    assert assemble(BID, ["hall"]) == ("bid 0", "hall")
    assert assemble(BID, ["hall"], earlier=("bid 1",)) == ("bid 1", "hall")


def test_tick_boxes_add_up():
    assert assemble(BID, ["ships"], earlier=("bid 1", "hall")) == ("bid 1", "hall", "ships")


def test_too_many_picks_are_illegal_and_name_the_rule():
    with pytest.raises(Illegal, match=r"choose 1, not 2. \(rule T1\)"):
        assemble(BID, ["bid 0", "bid 1"])


def test_a_choice_can_be_picked_only_as_often_as_it_allows():
    losses = Prompt(
        "a", "Red", "losses", "", "C8", (Menu("Losses", [Choice("Bw", times=2), Choice("Kn")], 2, 2),)
    )
    assert assemble(losses, ["Bw", "Bw"]) == ("Bw", "Bw")
    with pytest.raises(Illegal, match="at most 1"):
        assemble(losses, ["Kn", "Kn"])


def test_small_pieces_of_english():
    assert [listed(names) for names in ([], ["Kn"], ["Kn", "Cv", "LH"])] == ["", "Kn", "Kn, Cv and LH"]
    assert (counted(1, "city", "cities"), counted(3, "city", "cities")) == ("1 city", "3 cities")


def test_quoted_words_are_short_and_cannot_drive_a_terminal():
    assert quoted("a\x1b[2Jb") == '"a [2Jb"'
    assert len(quoted("x" * 1000)) < 100


def test_a_number_is_never_cut_short():
    assert matches("A1", ["A11", "A12", "North A13"]) == []
    assert matches("n a1", ["North A1", "North A13"]) == ["North A1"]
    assert matches("4", ["4th Legion", "40th Legion"]) == ["4th Legion"]


def test_a_run_of_spaces_is_one_so_that_no_pattern_backtracks_over_it():
    assert lines_of(" result 4" + " \t" * 9000 + "x ; confirm") == ["result 4 x", "confirm"]
