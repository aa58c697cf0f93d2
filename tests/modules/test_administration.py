"""D1 to D4, and T4: what blight and trade cards both bring."""

import pytest

from strategikon.campaign.modules.administrators import grade_of
from strategikon.core.errors import Mistake
from tests.modules.land import ISLAND, Land


def ruled(*settings):
    return Land("modules=blight", *settings)


def chance(modules, table, *settings):
    land = Land(f"modules={modules}", f"chance-events.table={table}", *settings)
    land.dice = {"chance/Red": 1, "chance/Blue": 2}
    return land.next_year()


@pytest.mark.parametrize("module", ["blight", "trade-cards"])
def test_either_module_brings_values_ships_and_administrators(module):
    shown = Land(f"modules={module}").shown("Administration", "Red")
    assert (shown["Army/navy"], shown["Ships"], shown["Administrator"]) == ("12/4", "4", "10 ordinary")


def test_d1_values():
    land = ruled("regions.Bath.army_value=5", "regions.Bath.navy_value=1")
    regions = ("Rome (capital)", "Rye", "Skye", "Bath")
    assert [land.shown("Regions", name)["Army/navy"] for name in regions] == ["6/0", "3/4", "3/4", "5/1"]


@pytest.mark.parametrize("economy", ["basic", "civilized", "resources"])
def test_d1_no_economy_rebuilds_beyond_the_sum_and_none_is_removed_when_it_falls(economy):
    land = ruled(f"economy={economy}", "regions.Rome={iron=9, grain=9, wood=9}")
    land.umpire("owner Ross neutral; kill Red 2 Sp, 2 Ps").until("rebuild", "Red")
    land.refuses("Red", "rebuild 2 Sp", "D1")
    assert (len(land.next_year()["Red"].army), len(land["Green"].army)) == (9, 12)


def test_d1_an_army_never_exceeds_16():
    land = ruled("regions.Rome.army_value=30").umpire("add Red 8 Sp; kill Red 5 Sp").next_year()
    assert len(land["Red"].army) == 16


@pytest.mark.parametrize(("lost", "sails"), [("2 Sp", False), ("3 Sp", True)])
def test_d2_a_sea_route_needs_a_ship_for_every_three_elements_rounded_up(lost, sails):
    land = ruled().umpire(f"set ships Red 3; kill Red {lost}").open_year(Red="start Rye").until("move", "Red")
    assert ("march Skye" in land.choices("Red")) == sails
    if not sails:
        assert "needs 4 ships" in land.refuses("Red", "march Skye", "D2")


def test_d2_a_storm_sinks_a_ship_the_way_home_needs_none_and_a_port_rebuilds_one():
    land = ruled().open_year(Red="start Rye")
    land.dice = {"weather": [1, 1]}
    land.move("Red", "march Skye")
    assert land.amount("ships", "Red") == 3
    land.umpire("set ships Red 0").next_year()
    assert (land["Red"].region, land.amount("ships", "Red")) == ("Rye", 1)


def test_d2_ships_are_not_built_beyond_the_navy_value_nor_scrapped():
    land = ruled("regions.Ross.navy_value=1").umpire("set ships Red 4; set ships Blue 2").next_year()
    assert (land.amount("ships", "Red"), land.amount("ships", "Blue")) == (5, 2)


def test_d2_a_contingent_and_a_retreat_need_no_ships():
    land = ruled("regions.Bonn.sea=Skye").umpire("owner Skye Red; set ships Red 0; set ships Blue 0")
    land.open_year(Green="war Red", Red="start Skye; ally Blue", Blue="start Bonn; ally Red")
    land.umpire("place Green Rye; set ships Green 4").move("Green", "march Skye").order("Red", "give battle")
    land.order("Blue", "send 1 Bd to Red").result("Red lost 4 Sp; Blue lost nothing; Green lost nothing")
    assert land.order("Red", "retreat Bonn")["Red"].region == "Bonn"


def test_d3_grades():
    land = ruled()
    grades = [grade_of(land.umpire(f"set admin Red {n}").position, "Red") for n in (4, 5, 14, 15, 19, 20)]
    assert grades == ["poor", "ordinary", "ordinary", "good", "good", "exceptional"]


def test_d3_he_starts_with_3d6_unless_the_scenario_says():
    unsaid = ISLAND.replace(", administrator = 10", "")
    points = [
        Land("modules=blight", scenario=unsaid, seed=n).amount("administrator", "Red") for n in range(12)
    ]
    assert 3 <= min(points) < 9 < 12 < max(points) <= 18


def test_d3_a_year_of_peace_scores_for_neighbours_at_peace_and_for_trade_centres():
    land = ruled("regions.Rye.trade_centre=true", "regions.Ross.trade_centre=true").next_year()
    assert [land.amount("administrator", realm) for realm in ("Red", "Blue", "Green")] == [16, 12, 11]
    land.open_year(Red="war Blue").next_year()
    assert [land.amount("administrator", realm) for realm in ("Red", "Blue")] == [21, 13]


def test_d3_a_siege_costs_both_sides_the_years_bonus_and_only_that_years():
    land = ruled("regions.Rye.trade_centre=true", "regions.Bonn.trade_centre=true")
    land.open_year(Red="start Ross; war Blue").move("Red", "march Bath").order("Blue", "stand siege")
    land.order("Red", "besiege").next_year()
    assert [land.amount("administrator", realm) for realm in ("Red", "Blue")] == [11, 11]
    assert land.next_year().amount("administrator", "Red") == 15


def test_d3_a_contingent_has_seen_battle():
    land = ruled("regions.Graz.trade_centre=true").umpire("owner Moor Green")
    land.open_year(Blue="start Bath; war Red", Red="start Ross", Green="start Moor")
    land.move("Blue", "march Ross").order("Red", "give battle").order("Green", "send Wb to Red")
    land.result("Red lost nothing; Blue lost nothing; Green lost nothing; draw").next_year()
    assert [land.amount("administrator", realm) for realm in land.rules.seats] == [11, 11, 11]


def test_d4_every_fifth_year_an_exceptional_administrator_improves_a_region_on_a_6():
    land, values = ruled("realms.Red.administrator=20", "realms.Blue.administrator=5"), []
    land.dice = {"improve/Ross": 5, "improve": 6}
    for _ in range(10):
        values.append(land.next_year().amount("army value", "Rye"))
    assert values == [3, 3, 3, 3, 4, 4, 4, 4, 4, 5]
    assert (land.amount("army value", "Ross"), land.amount("army value", "Bath")) == (3, 4)


def test_t4_the_default_table():
    settings = Land(scenario="solo-kingdoms").rules.house.modules[4].settings
    effects = {name: (each.get("blight", 0), each.get("cards", 0)) for name, each in settings.table.items()}
    assert effects == {
        "plague": (2, 0),
        "flood": (1, 0),
        "famine": (1, 0),
        "raiders": (1, -1),
        "rich harvest": (0, 1),
        "caravan": (0, 2),
    }


@pytest.mark.parametrize(
    ("modules", "blight", "cards"), [("blight, trade-cards", 2, 2), ("blight", 2, 0), ("trade-cards", 0, 2)]
)
def test_t4_a_1_brings_an_event_less_the_effects_of_a_module_that_is_off(modules, blight, cards):
    land = chance(modules, "{vikings = {blight = 3, cards = -1}}", "realms.Red.cards=3")
    (event,) = land.told("ChanceStruck")
    assert (event.realm, land.position.owner(event.region)) == ("Red", "Red")
    assert (land.amount("blight", event.region), land.amount("cards", "Red")) == (blight, cards)


def test_t4_raiders_take_no_card_from_an_empty_bank():
    assert chance("trade-cards", "{raiders = {cards = -1}}").state.books.get("cards", {}) == {}


@pytest.mark.parametrize("effects", ["{gold = 1}", "{blight = -1}", "{cards = 1000}"])
def test_t4_an_event_that_cannot_be_is_refused(effects):
    with pytest.raises(Mistake, match=r"chance-events: table: .comet."):
        ruled(f"chance-events.table.comet={effects}")
