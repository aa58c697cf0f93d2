"""C4, C5, C12: marches, storms and winter quarters."""

import pytest

from strategikon.core.errors import Ambiguous
from tests.campaign.table import Table

SEA = ("regions.Norway.land=[]", 'regions.Norway.sea=["Denmark", "Sweden"]')


def test_c4_an_army_has_two_stages():
    table = Table().open_year(French="ally Poles", Poles="ally French")
    assert "2 stages" in table.refuses("French", "march Mazovia", "C4")
    assert table.move("French", "Move to saxony")["French"].region == "Saxony"


def test_c4_a_march_passes_through_an_allys_regions():
    table = Table().open_year(French="start Saxony; ally Poles", Poles="ally French")
    assert table.move("French", "march Little Poland")["French"].region == "Little Poland"


def test_c4_the_regions_of_a_realm_at_peace_are_closed():
    table = Table().open_year(French="start Saxony")
    assert "closed" in table.refuses("French", "march Mazovia", "C4")


def test_c4_entering_a_hostile_region_ends_the_march():
    table = Table().open_year(French="start Saxony; war Poles")
    table.refuses("French", "march Little Poland", "C4")
    table.move("French", "march Mazovia").advance().refuses("French", "march Little Poland", "C4")


def test_c4_from_a_hostile_region_an_army_may_go_to_an_adjacent_hostile_one():
    table = Table().open_year(French="start Saxony; war Poles").move("French", "march Mazovia")
    table.advance().order("French", "occupy").move("French", "march Little Poland")
    assert table.asked() == [("Poles", "invasion")]


def test_c4_a_name_that_fits_two_legal_marches_is_refused():
    table = Table().open_year(Poles="start Mazovia")
    with pytest.raises(Ambiguous, match="Little Poland or Great Poland"):
        table.order("Poles", "march Poland")


def test_c4_a_rival_invader_gives_battle_or_withdraws():
    table = Table().open_year(French="start Saxony; war Poles, Teutons", Teutons="war Poles")
    table.move("French", "march Mazovia").advance().order("French", "occupy").move("Teutons", "march Mazovia")
    assert table.choices("French") == ["withdraw Saxony", "give battle"]
    table.order("French", "withdraw Saxony")
    assert table.asked() == [("Poles", "invasion")]


def test_c4_invaders_at_peace_may_both_stay_but_only_the_first_besieges():
    table = Table().open_year(French="start Saxony; war Poles", Teutons="war Poles")
    table.move("French", "march Mazovia").advance().order("French", "besiege").roll(1).advance()
    table.move("Teutons", "march Mazovia").advance().until("move", "Teutons")
    assert table["French"].region == "Mazovia"
    assert "French came first" in table.refuses("Teutons", "besiege", "C4")


def test_c5_a_storm_on_a_1_takes_a_d6_of_elements_and_the_first_is_mounted():
    table = Table("baltic-1380", *SEA).open_year(Scandinavians="start Norway")
    table.move("Scandinavians", "march Denmark").roll(1, 3)
    table.refuses("Scandinavians", "lose 2 Ps, 1 Bw", "C5")
    table.refuses("Scandinavians", "lose 1 Cv", "C5")
    table.order("Scandinavians", "lose 1 Cv, 2 Ps")
    assert table["Scandinavians"].reserve == ("Cv", "Ps", "Ps")


def test_c5_each_sea_stage_is_rolled_for_but_none_in_summer():
    sea = (*SEA, 'regions.Denmark.land=["Saxony"]')
    table = Table("baltic-1380", *sea).open_year(Scandinavians="start Denmark")
    table.move("Scandinavians", "march Sweden").roll(2, 6).move("Scandinavians", "march Norway")
    assert [event.roll for event in table.told("SeaCrossed")] == [2, 6]
    assert not table.game.interrupted


def test_c5_an_army_takes_the_land_road_unless_told_to_go_by_sea():
    sea = ('regions.Norway.land=["Denmark"]', 'regions.Norway.sea=["Sweden"]')
    by_land, by_sea = (Table("baltic-1380", *sea).open_year(Scandinavians="start Norway") for _ in range(2))
    assert not by_land.move("Scandinavians", "march Sweden").game.interrupted
    assert by_sea.move("Scandinavians", "march Sweden by sea").game.interrupted


def test_c5_an_army_that_withdraws_by_sea_does_not_roll():
    table = Table("baltic-1380", *SEA).open_year(French="war Scandinavians", Scandinavians="start Denmark")
    table.move("French", "march Denmark").order("Scandinavians", "withdraw Norway")
    assert (table["Scandinavians"].region, table.game.interrupted) == ("Norway", None)


def test_c12_armies_winter_in_the_nearest_friendly_region_through_any_territory():
    table = Table().open_year(French="start Saxony; war Poles").umpire("place French Little Poland")
    assert table.until("opening")["French"].region == "Saxony"


def test_c12_only_an_army_with_no_way_by_land_risks_a_storm():
    table = Table("baltic-1380", *SEA).open_year(French="war Scandinavians").umpire("place French Norway")
    table.until("roll").roll(4)
    assert [(event.realm, event.towards) for event in table.told("SeaCrossed")] == [("French", "Flanders")]


def test_c12_the_basic_economy_gives_one_element_for_a_city_and_two_for_the_capital():
    table = Table("baltic-1380", "economy=basic").umpire("kill Poles 2 Kn, 2 LH, 2 Bw").until("rebuild")
    assert "Your cities rebuild 4 elements" in table.refuses("Poles", "rebuild 2 Kn, 2 LH, 1 Bw", "C12")
    assert table.order("Poles", "rebuild 2 LH, 2 Bw")["Poles"].reserve == ("Kn", "Kn")


@pytest.mark.parametrize(("per_capital", "told"), [(0, ["Poles"]), (1, [])])
def test_c12_a_realm_whose_cities_give_nothing_is_told_why_it_does_not_rebuild(per_capital, told):
    table = Table("baltic-1380", "economy=basic", "basic.per_city=0", f"basic.per_capital={per_capital}")
    table.umpire("kill Poles 2 Kn")
    while table.state.year == 1380:
        table.advance()
    assert [event.realm for event in table.told("NothingReplaced")] == told
    assert all(
        "a city gives 0, and a realm's own capital 0" in e.words() for e in table.told("NothingReplaced")
    )


def test_c15_an_absent_player_rebuilds_the_dearest():
    table = Table("baltic-1380", "economy=basic").umpire("kill Poles 2 Kn, 2 Cv, 2 LH").until("rebuild")
    assert table.advance()["Poles"].reserve == ("LH", "LH")
