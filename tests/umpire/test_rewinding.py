import pytest

from strategikon.core.errors import Mistake
from strategikon.core.prompts import UMPIRE
from strategikon.scenarios.loading import built_in, load
from strategikon.umpire.club.rounds import Rounds
from strategikon.umpire.play.advancing import advance, advance_to_end
from strategikon.umpire.play.new_game import new_game
from strategikon.umpire.play.orders import give
from strategikon.umpire.play.rewinding import rewind, take_back
from strategikon.umpire.records.archive import export_game, import_game
from strategikon.umpire.records.audit import verify
from strategikon.umpire.records.chronicle import chronicle
from tests.umpire.club import Club


@pytest.fixture
def played(club):
    """Steps: 1 the bids, 2 a gift, 3 a raid, 4 its loot, 5 a gift, 6 Blue's rest."""
    club.bid().order("Red", "give Blue; raid; loot gold")
    club.order("Green", "give Red")
    club.order("Blue", "rest")
    return club


def test_with_no_number_the_last_step_with_a_persons_order_is_undone(store):
    club = Club(store, bots={"Blue": "random", "Green": "random"}).bid()
    club.order("Red", "rest")
    assert club.do(rewind) == 2
    Rounds(store).make()
    assert club.open_steps == ("1/move/Red",)


def test_a_rewind_is_in_every_log_and_deletes_nothing(played):
    played.do(rewind, 3)
    assert "rewinds the game to before step 3" in played.log(None)[-1]
    assert "Blue: rest." not in played.log(None)
    assert "Blue: rest." in played.log(None, undone=True)
    assert played.do(verify).ok


def test_undone_orders_stand_and_the_dice_fall_the_same(played):
    state, log = played.now.game.state, played.log()
    played.do(rewind, 1)
    played.do(advance)
    assert played.now.game.state == state
    assert [line for line in played.log() if "rewinds" not in line] == log
    assert played.do(verify).ok


def test_the_umpire_changes_one_order_and_the_rest_stand_where_they_are_still_legal(played):
    played.do(rewind, 3)
    played.order("Red", "rest", by_umpire=True)
    assert played.log(None)[-3:] == ["Red: rest.", "Green: give Red.", "Blue: rest."]
    assert played.log("Red")[-1] == 'Red: your order "raid" no longer stands. The umpire changed it.'
    assert played.open_steps == ("1/move/Green",)


def test_a_default_that_the_umpire_confirms_after_a_rewind_is_the_umpires_order(club):
    club.bid().do(advance)
    club.do(rewind, 2)
    club.order("Red", "rest", by_umpire=True)
    last = club.look(chronicle, UMPIRE)[-1]
    assert [(given.seat, given.orders, given.by) for given in last.orders] == [("Red", ("rest",), "umpire")]


def test_a_player_cannot_change_orders_that_stand(played):
    played.do(rewind, 3)
    with pytest.raises(Mistake, match="Only the umpire"):
        played.order("Red", "rest")


def test_a_change_to_sealed_orders_builds_on_the_undone_ones(played):
    played.do(rewind, 1)
    played.order("Blue", "guard hall", by_umpire=True)
    assert played.open_steps == ("1/bids",)
    played.order("Blue", "done", by_umpire=True)
    assert {"Blue: bid 1, guard hall.", "Green: bid 1.", "Blue: rest."} <= set(played.log())


def test_an_offer_rewound_to_is_dropped_and_later_ones_take_their_turn(played):
    played.do(rewind, 2)
    played.do(advance)
    assert "Red: give Blue." not in played.log()
    assert played.log()[-3:] == ["Red: loot gold.", "Green: give Red.", "Blue: rest."]


def test_undone_corrections_are_not_replayed(club):
    club.bid().order(UMPIRE, "gold Red 9")
    club.do(rewind, 1)
    club.do(advance)
    assert club.gold["Red"] == 4


def test_play_stays_paused_for_corrections_and_an_order_that_they_make_illegal_is_asked_for_again(played):
    played.do(rewind, 1)
    played.order(UMPIRE, "gold Blue 0")
    assert len(played.now.game.waiting_for()) == 3
    played.order("Red", "done", by_umpire=True)
    assert played.now.game.waiting_for() == ("Blue",)
    played.order("Blue", "done")
    assert played.open_steps == ("1/move/Green",)


def test_forget_drops_all_undone_orders(played):
    played.do(rewind, 3, forget=True)
    played.order("Red", "raid")
    assert played.open_steps == ("1/loot/Red",)


def test_orders_that_were_waiting_survive_a_rewind(played):
    played.order("Green", "rest")
    played.order("Red", "bid 2")
    played.do(rewind, 6)
    played.do(advance)
    assert played.now.game.drafts["2/bids", "Red"].answer == ("bid 2",)


def test_a_second_rewind_keeps_what_the_first_undid(played):
    state = played.now.game.state
    played.do(rewind, 6)
    played.do(rewind, 3)
    played.do(advance)
    assert played.now.game.state == state
    assert sum(step.kind == "rewind" for step in played.look(chronicle, None)) == 2
    assert played.do(verify).ok


def test_a_die_thrown_at_the_table_stands_too(store):
    club = Club(store, table_dice=["Red"]).bid()
    club.order("Red", "raid; 6")
    club.do(rewind, 1)
    club.do(advance)
    assert club.gold["Red"] == 10


def test_rewinding_a_finished_game_makes_it_predictable(store):
    club = Club(store, seed=None)
    club.do(advance_to_end, 10)
    assert not club.now.predictable
    club.do(rewind, 2)
    assert club.now.predictable
    assert "now predictable" in club.log()[-1]


@pytest.mark.parametrize("number", [0, -1, 6, 7, 99, 10**30])
def test_only_a_step_of_play_that_stands_can_be_undone(played, number):
    played.do(rewind, 6)
    with pytest.raises(Mistake, match="not a step of play"):
        played.do(rewind, number)


@pytest.mark.parametrize("scenario", built_in())
def test_in_every_scenario_the_undone_orders_lead_back_to_the_same_position(store, scenario):
    loaded = load(scenario)
    new_game(store, "real", loaded, seed=1, bots=dict.fromkeys(loaded.rules.seats, "random"))
    advance_to_end(store, "real", 5)
    with store.read("real") as before:
        first = next(step for step in before.history.steps() if step.kind == "prompt")
    rewind(store, "real", first.number)
    advance(store, "real")
    with store.read("real") as after:
        assert after.game_after(before.head * 2 + 2 - first.number).state == before.game.state


def test_an_undone_order_whose_turn_never_comes_lapses_when_its_phase_ends(played):
    played.do(rewind, 3)
    played.order("Red", "rest", by_umpire=True)
    played.order("Green", "rest")
    assert 'Red: your order "loot gold" no longer stands' in played.log("Red")[-1]
    assert played.now.settings.undone == []


def test_orders_that_nobody_has_seen_the_result_of_can_still_be_changed(club):
    club.order("Red", "bid 1; done")
    club.order(UMPIRE, "gold Blue 9")
    club.do(rewind)
    assert club.order("Red", "bid 2").understood[0].orders == ("bid 2",)


def test_a_solo_player_may_change_an_order_after_a_rewind(store):
    club = Club(store, bots={"Blue": "random", "Green": "random"}).bid()
    club.order("Red", "rest")
    club.do(rewind)
    club.order("Red", "raid")
    assert club.open_steps == ("1/loot/Red",)


def test_taking_back_goes_one_move_further_each_time_and_skips_die_throws(store):
    club = Club(store, bots={"Blue": "random", "Green": "random"}, table_dice=["Red"]).bid()
    club.order("Red", "raid; 6")
    club.do(take_back, "Red")
    assert club.open_steps == ("1/move/Red",)
    club.do(take_back, "Red")
    Rounds(store).make()
    assert club.open_steps == ("1/bids",)
    with pytest.raises(Mistake, match="no move"):
        club.do(take_back, "Red")


def test_a_player_cannot_spoil_an_order_that_stands_by_giving_gold_away(played):
    played.do(rewind, 1)
    with pytest.raises(Mistake, match="paused"):
        played.order("Red", "give Blue")
    played.order(UMPIRE, "gold Blue 0")
    played.do(advance)
    with pytest.raises(Mistake, match="must wait"):
        played.order("Red", "give Blue")


def test_orders_still_stand_after_an_export_and_import(played, store):
    played.do(rewind, 1)
    played.order(UMPIRE, "gold Blue 0")
    played.do(advance)
    import_game(store, "copy", played.do(export_game).encode())
    with pytest.raises(Mistake, match="Only the umpire"):
        give(store, "copy", "Red", "bid 2")


def test_after_going_on_a_gift_waits_for_the_givers_later_orders_too(club):
    club.bid().order("Red", "rest")
    club.order("Blue", "rest")
    club.do(rewind, 2)
    club.order("Red", "raid", by_umpire=True)
    with pytest.raises(Mistake, match="must wait"):
        club.order("Blue", "give Green")
    club.order("Red", "give Green; loot gold")
    assert club.order("Blue", "give Green").understood
