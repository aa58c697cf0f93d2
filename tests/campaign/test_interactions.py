"""Where rules meet: reliefs, and what changes while a battle waits for the table."""

from tests.campaign.table import Table
from tests.campaign.test_battles import battle
from tests.campaign.test_invasion import invasion


def relief():
    table = invasion().advance().order("French", "besiege").roll(1).move("Poles", "attack Mazovia")
    return table.order("French", "give battle").without_help()


def test_c6_a_relief_is_no_sally():
    table = relief()
    assert "Poles (12) attacked French" in table.told("BattleJoined")[0].words()
    assert not table.position.is_besieged("Poles")


def test_c8_a_relief_that_does_not_win_retreats_and_stays_out_of_the_city():
    for result in ("French lost nothing; Poles lost 3 Cv, 1 LH", "0-0; draw"):
        table = relief().result(result).order("Poles", "retreat Great Poland")
        assert (table["Poles"].region, table.state.sieges["Mazovia"].rolls) == ("Great Poland", 1)


def test_c8_the_city_falls_though_the_winner_melts_away():
    table = battle().umpire("kill French 4 Kn, 2 Bd, 1 Sp, 2 Bw")
    table.result("French lost general; Poles lost 3 Cv, 1 LH").until("move")
    assert (table["French"].army, table.state.owners["Mazovia"]) == ((), "French")


def two_battles():
    """The Teutons lend 3 Kn for Mazovia, and are then brought to battle themselves."""
    table = Table().open_year(
        French="start Saxony; war Poles",
        Poles="start Mazovia",
        Scandinavians="start Sweden; war Teutons",
        Teutons="start Esthland",
    )
    table.move("French", "march Mazovia").order("Poles", "give battle")
    table.order("Teutons", "send 3 Kn to Poles").without_help()
    return table.move("Scandinavians", "march Esthland").order("Teutons", "give battle").without_help()


def test_c14_a_contingent_that_comes_home_takes_no_part_in_its_armys_locked_battle():
    table = two_battles()
    armies = table.prompt("Teutons").tables
    companion = table.rules.side_games(table.state)[1].key
    table.umpire("result Mazovia 0-0; draw; confirm")
    assert len(table["Teutons"].army) == 12
    assert (table.prompt("Teutons").tables, table.rules.side_games(table.state)[0].key) == (armies, companion)
    table.refuses("Teutons", "we lost 3 Kn", "C14")
    table.umpire("program")
    assert table.told("BattleDecided")[-1].defender.size == 9


def test_c14_a_correction_to_a_locked_army_puts_all_of_it_in_the_field():
    table = two_battles().umpire("result Mazovia 0-0; draw; confirm")
    table.umpire("kill Teutons 2 Kn").umpire("program")
    assert table.told("BattleDecided")[-1].defender.size == 10
