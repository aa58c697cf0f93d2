"""T1 to T3."""

import pytest

from strategikon.core.errors import Unreadable
from tests.modules.land import Land


def trading(*settings, cards=0):
    return Land("modules=trade-cards", f"realms.Red.cards={cards}", *settings)


def on_the_move(*settings, cards=3, umpire=None):
    land = trading(*settings, cards=cards).open_year(Red="start Rome")
    return (land.umpire(umpire) if umpire else land).until("move", "Red")


def cards(land):
    return [land.amount("cards", realm) for realm in land.rules.seats]


def hired(land):
    return land.shown("Administration", "Red").get("Hired", "")


def test_t1_a_card_for_each_trade_centre_with_no_hostile_army_in_it():
    land = trading("regions.Rye.trade_centre=true", "regions.Ross.trade_centre=true").next_year()
    assert cards(land) == [2, 0, 0]
    land.open_year(Blue="start Bath; war Red").move("Blue", "march Ross").order("Red", "stand siege")
    assert cards(land.next_year()) == [3, 0, 0]


def test_t1_one_card_for_any_number_of_allies_and_one_for_each_tribute():
    land = trading().open_year(Red="ally Blue, Green", Blue="ally Red", Green="ally Red").next_year()
    assert cards(land) == [1, 1, 1]
    assert cards(trading().umpire("tributary Blue Red").next_year()) == [2, 1, 0]


@pytest.mark.parametrize("typed", ["convert", "Convert 5", "convert 5 points", "convert a trade card"])
def test_t1_five_points_make_a_card_which_can_lower_his_grade(typed):
    land = trading("realms.Red.administrator=17").order("Red", typed)
    assert (land.shown("Administration", "Red")["Administrator"], cards(land)) == ("12 ordinary", [1, 0, 0])


def test_t1_only_whole_cards_and_only_the_points_that_he_has():
    land = trading("realms.Red.administrator=14")
    for refused in ("convert 7", "convert 3 cards", "convert 0"):
        land.refuses("Red", refused, "T1")
    assert "convert" not in land.order("Red", "convert 2 cards").offers("Red")


def test_t2_a_card_raises_from_the_reserve_on_the_realms_move_which_goes_on():
    land = on_the_move(umpire="kill Red 1 Kn, 1 Sp")
    assert "reserve must be raised first" in land.refuses("Red", "raise Cv", "T2")
    land.order("Red", "Raise a knight").order("Red", "march Ross")
    assert (land["Red"].reserve, land["Red"].region, cards(land)[0], hired(land)) == (("Sp",), "Ross", 2, "")
    assert "raise" not in land.offers("Red")


def test_t2_with_the_reserve_empty_it_is_a_new_element_of_the_list_and_stays():
    land = on_the_move("regions.Rome.army_value=8", umpire="kill Red 1 Sp")
    assert "army list has no El" in land.refuses("Red", "raise Sp, El", "T2")
    land.order("Red", "raise 2 Kn, 1 Sp").next_year()
    assert (len(land["Red"].army), land["Red"].army.count("Kn")) == (14, 5)


def test_t2_beyond_the_value_they_are_mercenaries_gone_at_the_years_end():
    land = on_the_move(umpire="set ships Red 3; set cards Red 4").order("Red", "raise 2 Cv and 2 ships")
    assert land.words("Raised") == [
        "For 4 trade cards, Red raised 1 ship and hired 2 Cv and 1 ship as mercenaries in Rome."
    ]
    assert (len(land["Red"].army), land.shown("Administration", "Red")["Ships"]) == (14, "5 (1 hired)")
    land.next_year()
    assert (len(land["Red"].army), land["Red"].reserve, hired(land)) == (12, (), "")
    assert land.shown("Administration", "Red")["Ships"] == "4"


def test_t2_those_hired_in_winter_serve_all_the_next_year():
    land = trading(cards=1).until("cards", "Red").order("Red", "hire Kn").until("opening")
    assert (land.state.year, hired(land)) == (2, "1 Kn")
    while land.state.season != "autumn":
        land.advance()
    assert (len(land["Red"].army), len(land.next_year()["Red"].army)) == (13, 12)


def test_t2_a_fallen_mercenary_never_enters_the_reserve():
    land = trading(cards=2).open_year(Red="start Ross; war Blue", Blue="start Bath")
    land.order("Red", "raise Sp, Kn").order("Red", "march Bath").order("Blue", "give battle")
    land.result("Red lost 2 Sp; Blue lost 4 Bd")
    assert (land["Red"].reserve, hired(land)) == (("Sp",), "1 Kn")


def test_t2_a_mercenary_general_goes_too():
    land = on_the_move().order("Red", "raise Cv").umpire("general Red Cv; remove Red Cv")
    assert (land["Red"].general, hired(land)) == ("Cv", "1 Cv")
    land.next_year()
    assert (land["Red"].general, len(land["Red"].army), land["Red"].reserve) == ("Kn", 11, ())


def test_t2_d1_the_limits_are_the_cards_and_16_elements():
    on_the_move(cards=2).refuses("Red", "raise 2 Sp, ship", "T2")
    on_the_move(cards=9).refuses("Red", "raise 5 Sp", "D1")


@pytest.mark.parametrize("typed", ["raise", "raise camp", "raise 0 ships", "raise nothing", "raise dragons"])
def test_t2_an_order_that_names_nothing_is_not_taken(typed):
    with pytest.raises(Unreadable):
        on_the_move().order("Red", typed)


def test_t2_the_region_must_be_the_realms_own_and_not_besieged():
    abroad = trading(cards=1).open_year(Red="ally Blue", Blue="ally Red").umpire("place Red Bath")
    assert "raise" not in abroad.offers("Red")
    land = trading(cards=1).open_year(Blue="start Bath; war Red", Red="start Ross")
    land.move("Blue", "march Ross").order("Red", "stand siege").order("Blue", "besiege").until("move", "Red")
    assert "raise" not in land.offers("Red")
    assert "rule T2" in land.rules.why_not(land.state, "Red", "raise Sp")


def test_t2_a_realm_with_no_army_gets_its_move_and_raises_one_in_the_capital():
    land = trading(cards=1).umpire("kill Red 3 Kn, 1 Cv, 6 Sp, 2 Ps").open_year().until("move", "Red")
    land.refuses("Red", "march Ross", "C1")
    land.order("Red", "raise Kn")
    assert (land.state.season, land["Red"].region, land["Red"].general) == ("spring", "Rome", "Kn")
    assert "march Ross" in land.choices("Red")


def test_t3_the_bank_moves_whole_two_stages_a_season_through_friendly_regions():
    land = trading("regions.Rome.trade_centre=true", cards=2).open_year(Red="ally Blue", Blue="ally Red")
    land.refuses("Red", "bank Bern", "T3")
    land.refuses("Red", "bank Moor", "T3")
    assert "bank" not in land.order("Red", "Bank to bath").offers("Red")
    land.order("Red", "hold").until("move", "Red").order("Red", "bank Bonn").next_year()
    assert land.shown("Administration", "Red")["Cards"] == "4 in Bonn"


def attacked(region, bank):
    land = trading(cards=3).open_year(Red="start Rye", Blue="start Bath; war Red")
    land = land.order("Red", f"bank {bank}") if bank != "Rome" else land
    land.dice = {"siege": 6}
    return land.order("Red", "hold").umpire(f"place Blue {region}").move("Blue", "besiege")


@pytest.mark.parametrize(
    ("region", "bank", "held"), [("Rome", "Rome", [0, 3]), ("Ross", "Ross", [0, 3]), ("Rome", "Ross", [3, 0])]
)
def test_t3_whoever_takes_its_region_takes_the_cards(region, bank, held):
    land = attacked(region, bank)
    assert (land.position.owner(region), cards(land)[:2]) == ("Blue", held)


def test_t3_after_its_loss_new_cards_lie_in_the_capital():
    land = attacked("Ross", "Ross").order("Red", "convert")
    assert [
        (mark.place, mark.text) for mark in land.rules.scene(land.state).marks if mark.kind == "bank"
    ] == [
        ("Bern", "3"),
        ("Rome", "1"),
    ]


def test_t3_a_besieged_bank_cannot_get_out():
    land = trading(cards=3).open_year(Blue="war Red").umpire("place Blue Rome").move("Blue", "besiege")
    assert "bank" not in land.until("move", "Red").offers("Red")


def test_t3_rebels_take_the_bank_and_lose_it_with_their_region():
    land = trading("modules=blight, trade-cards", cards=3).umpire("set siege blight Rome 5")
    land.dice = {"loyalty": 6}
    land.next_year().order("Red", "convert")
    assert (land.amount("cards", "Rome rebels"), land.shown("Administration", "Red")["Cards"]) == (
        3,
        "1 in Rye",
    )
    land.open_year(Red="start Rye").move("Red", "march Rome")
    assert cards(land.result("Red lost nothing; Rome rebels lost general; winner Red"))[0] == 4
