"""C11, C13, C16: tribute, the end, and offers."""

from strategikon.core.view import view_of
from tests.campaign.table import Table
from tests.campaign.test_invasion import invasion


def fallen_capital():
    table = (
        Table()
        .umpire("tributary Teutons Poles")
        .open_year(French="start Saxony; war Poles", Poles="start Mazovia")
    )
    table.umpire("place French Great Poland").move("French", "march Little Poland")
    return table.order("Poles", "stand siege").order("French", "besiege").roll(6)


def test_c11_submitting_ends_the_pairs_war_but_no_other():
    table = invasion("war Teutons").order("Poles", "submit").advance()
    assert (table["Poles"].overlord, table["Poles"].enemies) == ("French", ("Teutons",))
    assert len(table.position.cities("Poles")) == 3
    assert table.position.is_friendly("French", "Little Poland")


def test_c11_a_realm_that_submits_hands_over_its_tributaries():
    table = invasion().umpire("tributary Teutons Poles").order("Poles", "submit").order("French", "accept")
    assert table.position.tributaries("French") == ["Teutons", "Poles"]


def test_c11_submitting_ends_earlier_tribute_and_an_army_in_a_closed_region_goes_home():
    table = invasion().umpire("tributary Poles Teutons; place Teutons Great Poland")
    table.order("Poles", "submit").order("French", "accept")
    assert (table["Poles"].overlord, table["Teutons"].region) == ("French", "Teutonic Prussia")


def test_c11_overlord_and_tributary_cannot_declare_on_each_other():
    table = Table().umpire("tributary Poles French")
    table.refuses("French", "war Poles", "C11")
    table.refuses("Poles", "war French", "C11")


def test_c11_a_tributary_needs_leave_which_lasts_for_one_opening():
    table = Table().umpire("tributary Poles French")
    table.refuses("Poles", "war Teutons", "C11")
    table.order("Poles", "ask for leave to declare war on Teutons").order("French", "accept")
    assert table.open_year(Poles="war Teutons")["Poles"].enemies == ("Teutons",)
    table.until("opening").refuses("Poles", "war Teutons", "C11")


def test_c11_leave_that_is_taken_back_voids_a_declaration_made_under_it():
    table = Table().umpire("tributary Poles French").order("French", "allow Poles war on Teutons")
    table.order("Poles", "war Teutons").order("French", "forbid Poles Teutons")
    assert "Poles" in table.game.waiting_for()


def test_c11_a_tributary_may_renounce_after_two_defeats_running():
    table = Table().umpire("tributary Poles French; set defeats French 1").open_year().until("opening")
    assert table.state.year == 1381
    table.umpire("set defeats French 2").until("renounce").order("Poles", "renounce")
    assert (table["Poles"].overlord, table.asked()[0][1]) == (None, "opening")


def test_c11_a_battle_that_is_not_lost_ends_the_run_of_defeats():
    table = invasion().umpire("set defeats French 1; set defeats Poles 1").order("Poles", "give battle")
    table.result("result 1G-0")
    assert (table["French"].defeats, table["Poles"].defeats) == (0, 2)


def test_c11_losing_the_capital_frees_tributaries_and_the_default_is_tribute():
    table = fallen_capital().advance()
    assert (table["Teutons"].overlord, table["Poles"].overlord) == (None, "French")
    assert table.state.owners["Little Poland"] == "Poles"


def test_c11_a_realm_that_would_rather_be_out_leaves_neutral_cities():
    table = fallen_capital().order("Poles", "resign")
    assert [table.position.owner(city) for city in ("Little Poland", "Mazovia")] == ["French", None]
    assert "Poles" not in table.until("opening").game.waiting_for()


def test_c13_the_score_is_prestige_and_cities_after_the_last_year():
    table = Table("baltic-1380", "years=1").umpire("tributary Poles Teutons; set prestige Imperial 4")
    while not table.game.finished:
        table.advance()
    scores = table.rules.scores(table.state)
    assert (scores["French"], scores["Teutons"], scores["Imperial"]) == (4 * 3, 3 * 3 + 3 * 2, 4 + 3 * 3)
    assert (table.state.year, table.rules.winners(table.state)) == (1380, ("Teutons",))


def test_c13_the_campaign_ends_when_one_realm_is_overlord_of_all():
    table = invasion().umpire("; ".join(f"tributary {r} French" for r in ("Scand", "Teut", "Pruss", "Imp")))
    assert not table.game.finished
    assert table.order("Poles", "submit").order("French", "accept").game.finished


def test_c16_an_offer_is_known_to_its_two_realms_holds_nothing_up_and_can_be_withdrawn():
    table = Table().umpire("set gold French 5").open_year(French="start Normandy")
    waiting = table.game.waiting_for()
    table.order("French", "give Poles 3 gold")
    assert [len(view_of(table.game, seat).state.proposals) for seat in ("Poles", "Teutons", None)] == [
        1,
        0,
        0,
    ]
    assert table.game.waiting_for() == waiting
    assert table.order("French", "cancel offer").state.proposals == ()
