from dataclasses import replace

import pytest

from tests.cli_runner import strategikon
from tests.toy import Raiders

pytestmark = pytest.mark.usefixtures("game")


def given(seat="red"):
    return strategikon(f"show game --as {seat} --json").json["prompts"][0]["orders"]


def test_show_has_the_keys_of_the_interface_and_only_what_is_public():
    shown = strategikon("show game --json").json
    assert (shown["phase"], shown["finished"], shown["waiting_for"]) == (
        "Round 1",
        False,
        ["Red", "Blue", "Green"],
    )
    assert shown["position"]["hoards"] == {}
    assert len(strategikon("show game --as umpire --json").json["position"]["hoards"]) == 3


def test_the_log_shows_each_seat_its_own_secrets():
    counts = [
        strategikon(f"log game {who}").out.count("The hoard of") for who in ("", "--as red", "--as umpire")
    ]
    assert counts == [0, 1, 3]


@pytest.mark.parametrize("words", ["'bid 2' 'guard hall'", "bid '2;' guard hall", "'BID 2; Guard Hall'", "-"])
def test_orders_are_taken_however_the_shell_parts_them(words):
    strategikon(f"order game red {words}", stdin="\ufeff bid 2\r\n\r\nguard hall\r\n")
    assert given() == ["bid 2", "guard hall"]


def test_an_order_prints_what_was_understood_what_happened_and_who_is_next():
    strategikon("order game red default")
    strategikon("order game blue default")
    run = strategikon("order game green 'bid 3; done'")
    assert "high bid" in run.err
    places = [run.out.index(text) for text in ("Green: bid 3\n", "Red: bid 0.", "Waiting for Red", "raid")]
    assert places == sorted(places)


def test_an_illegal_order_names_its_rule():
    assert "(rule T2)" in strategikon("order game red bid 9", ok=False).err
    assert given() is None


def test_a_misspelt_option_is_not_taken_for_an_order():
    assert "no option --jsno" in strategikon("order game red bid 1 --jsno", ok=False).err


def test_an_order_for_a_step_that_has_resolved_is_refused():
    strategikon("advance game")
    assert "has resolved" in strategikon("order game red rest --step 1/bids", ok=False).err


def test_advance_says_that_a_table_battle_waits():
    strategikon("advance game")
    strategikon("order game red duel")
    run = strategikon("advance game --to-end --json")
    assert (run.json["stopped"], "--fight" in run.err) == ("table", True)
    assert "at the limit of 1 phase" in strategikon("advance game --to-end --fight --limit 1").err


def test_correct_lists_its_forms_and_a_rewind_takes_it_back():
    assert "gold Red 0" in strategikon("correct game").out
    assert strategikon("correct game gold red 9 --json").json["scores"]["Red"] == 9
    assert "Step 1\n" in strategikon("log game --steps").out
    assert strategikon("rewind game --json").json["scores"]["Red"] == 5
    assert "Step 1 (undone)" in strategikon("log game --undone").out
    assert strategikon("show game --step 1 --json").json["scores"]["Red"] == 9


def test_go_on_restarts_play_after_a_rewind():
    strategikon("advance game")
    strategikon("rewind game 1")
    assert strategikon("go-on game --json").json["waiting_for"] == ["Red"]


def test_a_player_alone_against_bots_takes_back_a_move():
    strategikon("new standard solo --bots all=random,France=none")
    strategikon("order solo France 'A Par - Bur; done'")
    assert strategikon("take-back solo --json").json["phase"] == "Spring 1901"


def test_a_correction_ends_the_game_only_if_it_is_confirmed():
    strategikon("new baltic-1380 club")
    text = "; ".join(
        f"tributary {r} French" for r in ("Scandinavians", "Teutons", "Poles", "Prussians", "Imperial")
    )
    assert "would end the game" in strategikon(f"order club umpire '{text}'", ok=False).err
    assert strategikon(f"correct club '{text}' --confirm --json").json["finished"]


def test_c16_standing_orders_are_left_listed_and_withdrawn():
    strategikon("standing game red raid --once")
    assert "2. Red: loot gold (until withdrawn)" in strategikon("standing game red loot gold").out
    assert [order["text"] for order in strategikon("standing game red --withdraw 2 --json").json] == ["raid"]
    assert "Red raids" in strategikon("advance game").out


def test_the_next_seats_choices_are_not_printed_if_they_would_give_a_secret_away(monkeypatch):
    def with_hoards(rules, state):
        return [replace(p, question=f"You hold {state.hoards.get(p.seat)}.") for p in plain(rules, state)]

    plain = Raiders.prompts
    monkeypatch.setattr(Raiders, "prompts", with_hoards)
    strategikon("advance game")
    assert "Red: You hold" in strategikon("order game red raid").out
    assert "You hold" not in strategikon("order game red loot gold").out


def test_a_seat_is_reminded_of_its_own_offers_and_of_no_secret_ones(raiders):
    strategikon("order game Red pact Blue")
    assert "Blue may also: pact, give, accept, decline." in strategikon("order game Blue bid 1").out
    strategikon("order game Green pact Red")
    assert "Red may also: pact, give." in strategikon("advance game").out
    assert "Red may also: pact, give." in strategikon("new", raiders, "solo", "--bots", "Blue,Green").out


@pytest.mark.parametrize(
    ("typed", "meant"), [("bild", "rebuild"), ("beseige", "besiege"), ("strat", "start")]
)
def test_a_misspelt_order_gets_a_suggestion_in_any_phase(typed, meant):
    strategikon("new baltic-1380 baltic")
    assert f'Did you mean "{meant}"?' in strategikon(f"order baltic French {typed}", ok=False).err


def test_a_seat_that_has_not_said_done_is_named_when_nobody_else_is_awaited():
    strategikon("new baltic-1380 baltic --bots Poles,Teutons,Prussians,Scandinavians,Imperial")
    assert "Waiting for French." in strategikon("order baltic French", "start Flanders").out


def test_the_log_says_that_the_order_command_is_the_umpires_and_a_default_is_nobodys():
    strategikon("advance game")
    strategikon("order game red raid")
    log = strategikon("log game --as umpire --steps").out
    assert "> Red (by the umpire): raid" in log and "> Red (by default): " in log
