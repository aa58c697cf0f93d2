"""C6, C7, C10: the defender's choices, contingents and sieges."""

import pytest

from strategikon.core.errors import Ambiguous
from tests.campaign.table import Table


def invasion(poles="start Little Poland", *settings, **others):
    """The French march from Saxony into Mazovia."""
    table = Table("baltic-1380", *settings).open_year(French="start Saxony; war Poles", Poles=poles, **others)
    return table.move("French", "march Mazovia")


def test_c6_an_army_within_two_stages_may_come_to_give_battle():
    table = invasion().order("Poles", "give battle").without_help()
    assert (table["Poles"].region, table.state.battles["Mazovia"].sides) == ("Mazovia", ("French", "Poles"))


def test_c6_an_army_farther_away_cannot():
    table = Table().open_year(French="start Saxony; war Poles", Poles="war Imperial")
    table.umpire("place Poles Carinthia").move("French", "march Mazovia").refuses(
        "Poles", "give battle", "C6"
    )


def test_c6_an_army_withdraws_to_an_adjacent_friendly_region():
    table = invasion("start Mazovia")
    table.refuses("Poles", "withdraw Saxony", "C6")
    assert table.order("Poles", "withdraw to Great Poland")["Poles"].region == "Great Poland"
    assert {"occupy", "besiege"} < set(table.choices("French"))


def test_c6_a_besieged_army_cannot_march():
    table = invasion("start Mazovia").order("Poles", "stand siege").order("French", "besiege").roll(1)
    table.until("move", "Poles").refuses("Poles", "march Great Poland", "C6")
    assert table.choices("Poles") == ["hold", "sally"]


def test_c6_an_army_that_only_occupies_shuts_nobody_in_and_may_lay_siege_later():
    table = invasion("start Mazovia").order("Poles", "stand siege").order("French", "occupy")
    assert "attack Mazovia" in table.until("move", "Poles").choices("Poles")
    table.order("Poles", "march Great Poland").move("French", "lay siege").roll(5)
    assert table.state.owners["Mazovia"] == "French"


def test_c6_submission_needs_the_invaders_consent():
    table = invasion().order("Poles", "submit").order("French", "refuse")
    table.refuses("Poles", "submit", "C6")
    assert table["Poles"].overlord is None


def test_c6_an_allys_army_may_fight_in_the_owners_place_and_the_city_falls_with_it():
    table = Table().open_year(Teutons="ally Poles", Poles="ally Teutons", French="start Saxony; war Poles")
    table.move("Teutons", "march Mazovia").move("French", "march Mazovia")
    assert table.choices("Teutons")[-1] == "give battle"
    table.order("Teutons", "give battle").result("French lost nothing; Teutons lost 2 Sp, 2 Bw").advance()
    assert table.state.owners["Mazovia"] == "French"


def test_c6_a_relief_makes_the_besieger_give_battle_or_withdraw():
    table = invasion().advance().order("French", "besiege").roll(1).until("move", "Poles")
    assert "attack Mazovia" in table.refuses("Poles", "march Mazovia", "C6")
    table.order("Poles", "relieve Mazovia").order("French", "withdraw")
    assert (table["French"].region, table.state.sieges) == ("Saxony", {})


def test_c7_a_realm_within_two_stages_sends_up_to_three_elements_to_one_side():
    table = invasion().order("Poles", "give battle")
    assert table.asked() == [("Teutons", "contingent")]
    table.refuses("Teutons", "send 2 Kn, 2 Sp to Poles", "C7")
    table.refuses("Teutons", "send 1 Kn to Poles; send 1 Sp to French", "C7")
    with pytest.raises(Ambiguous, match="whom to help"):
        table.order("Teutons", "send 1 Kn")
    table.order("Teutons", "send 2 Kn, 1 Sp to the Poles")
    assert (len(table["Teutons"].army), table.state.battles["Mazovia"].loans[0].side) == (9, "Poles")


def test_c7_no_contingent_fights_against_an_ally():
    table = invasion("ally Teutons", Teutons="ally Poles").order("Poles", "give battle")
    table.refuses("Teutons", "send 1 Kn to French", "C7")


def test_c7_a_contingents_losses_are_its_own_and_count_toward_defeat():
    table = invasion().order("Poles", "give battle").order("Teutons", "send 2 Kn, 1 Sp to Poles")
    table.result("French lost nothing; Poles lost 2 LH; Teutons lost 2 Kn")
    assert table.told("BattleDecided")[0].result.winner == "French"
    assert (table["Teutons"].reserve, len(table["Teutons"].army)) == (("Kn", "Kn"), 10)


def test_c7_a_realm_sends_a_contingent_once_a_season():
    table = invasion("start Mazovia; war Prussians", Teutons="start Teutonic Prussia; war French")
    table.order("Poles", "give battle").order("Teutons", "send 1 Kn to Poles")
    table.result("French lost 4 Kn; Poles lost nothing; Teutons lost nothing").advance()
    table.move("Poles", "march Saxony").order("French", "give battle")
    assert "Teutons" not in {seat for seat, kind in table.asked() if kind == "contingent"}


def test_c7_an_overlord_may_order_a_contingent():
    table = Table().umpire("tributary Teutons French").open_year(French="start Saxony; war Poles")
    table.move("French", "march Mazovia").order("Poles", "give battle").order("French", "call Teutons")
    table.refuses("Teutons", "send nothing", "C7")
    assert table.advance().state.battles["Mazovia"].loans[0].elements == ("Ps",)


@pytest.mark.parametrize(("poles", "fails", "wins"), [("start Little Poland", 4, 5), ("start Mazovia", 5, 6)])
def test_c10_a_siege_needs_5_or_6_with_the_army_inside(poles, fails, wins):
    for roll, owner in ((fails, "Poles"), (wins, "French")):
        table = invasion(poles).order("Poles", "stand siege").order("French", "besiege").roll(roll)
        assert table.state.owners["Mazovia"] == owner


def test_c10_each_failure_costs_an_element_and_eases_the_next_roll():
    table = invasion().advance().order("French", "besiege").roll(4).order("French", "lose Hd")
    table.move("French", "besiege").roll(3).order("French", "lose 1 Ps").move("French", "besiege").roll(3)
    assert [event.needed for event in table.told("SiegeRolled")] == [5, 4, 3]
    assert (table["French"].reserve, table.state.owners["Mazovia"]) == (("Ps", "Hd"), "French")


def test_c10_success_destroys_the_army_inside():
    table = invasion("start Mazovia").order("Poles", "stand siege").order("French", "besiege").roll(6)
    assert (table["Poles"].region, len(table["Poles"].reserve)) == (None, 12)


def test_c10_winter_ends_every_siege():
    table = invasion().advance().order("French", "besiege").roll(1)
    table.until("roll").roll(1).until("roll").roll(1).until("rebuild")
    assert (table.state.sieges, table["French"].region) == ({}, "Saxony")


@pytest.mark.parametrize(("killed", "default"), [("4 Kn", "besiege"), ("4 Kn, 1 Sp", "hold")])
def test_c15_an_absent_player_keeps_up_a_siege_with_more_than_six_elements(killed, default):
    table = invasion().advance().order("French", "besiege").roll(1).advance().umpire(f"kill French {killed}")
    assert table.until("move", "French").prompt("French").default == (default,)


def test_c15_an_absent_player_stands_siege_sends_nothing_and_loses_the_cheapest():
    assert invasion().prompt("Poles").default == ("stand siege",)
    assert invasion().order("Poles", "give battle").prompt("Teutons").default == ()
    assert invasion().advance().order("French", "besiege").roll(1).advance()["French"].reserve == ("Hd",)
