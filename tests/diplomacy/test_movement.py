"""The regular game's movement, and the reasons that it gives."""

import pytest

from strategikon.adjudicator import Reason
from tests.diplomacy.table import Table, clash


def test_p2_a_unit_with_an_illegal_order_holds_and_can_be_supported():
    table = clash(France="A BUR - MOS, A PAR S A BUR", Germany="A MUN - BUR, A RUH S A MUN - BUR")
    assert table.refused == ["P3"]
    assert "France: A Bur held against Munich: 2 against 2." in table.said


def test_p2_a_unit_with_two_orders_holds_whichever_comes_first():
    for orders in ("A PAR - BUR, A PAR - PIC", "A PAR - PIC, A PAR - BUR"):
        table = clash(France=orders)
        assert table.units("France") == {"A PAR"}
        assert "conflict" in table.said[0]


def test_p2_the_same_order_twice_or_beside_an_illegal_one_stands():
    assert clash(France="A PAR - BUR, A PAR - BUR, A PAR - MOS").units("France") == {"A BUR"}


def test_p4_a_bounce_names_the_support_that_was_cut():
    table = clash(
        France="A BUR - MUN, A RUH S A BUR - MUN, A TYR S A BUR - MUN",
        Germany="A MUN H, A SIL S A MUN, A BEL - RUH",
    )
    assert (
        "France: A Bur–Mun bounced: 2 against 2; Ruhr's support was cut by the attack from Belgium."
        in table.said
    )


def test_p4_no_cut_comes_from_the_province_that_the_support_is_aimed_at():
    table = clash(France="A BUR - MUN, A RUH S A BUR - MUN", Germany="A MUN - RUH")
    assert (
        "Germany: A Mun–Ruh bounced: 1 against 1. It was dislodged by the attack from Burgundy: 1 against 2."
        in table.said
    )


@pytest.mark.parametrize(
    ("reason", "france", "germany"),
    [
        (Reason.MOVED, "A PAR - BUR", "A MUN H"),
        (Reason.STOOD_OFF, "A PAR - BUR", "A MUN - BUR"),
        (Reason.PREVAILED, "A PAR - BUR, A MAR S A PAR - BUR", "A MUN - BUR"),
        (Reason.OVERCAME, "A PAR - BUR, A MAR S A PAR - BUR", "A BUR - PAR"),
        (Reason.OWN_UNIT, "A PAR - BUR, A BUR H", "A MUN S A PAR - BUR"),
        (Reason.AGAINST_OWN, "A MAR S A MUN - BUR, A BUR H", "A MUN - BUR"),
        (Reason.UNMATCHED, "A MAR S A PAR - BUR, A PAR - PIC", "A MUN H"),
        (Reason.HELD, "A PAR H", "A MUN H"),
        (Reason.DISLODGED, "A BUR H", "A MUN - BUR, A RUH S A MUN - BUR"),
        (Reason.BELEAGUERED, "A BUR H", "A MUN - BUR, A RUH S A MUN - BUR, A PAR - BUR, A MAR S A PAR - BUR"),
        (Reason.CONVOYED, "F ENG C A BRE - LON, A BRE - LON VIA", "A MUN H"),
        (Reason.NOT_CARRIED, "F ENG C A BRE - LON, A BRE - WAL VIA", "A MUN H"),
        (Reason.NO_CONVOY, "A BRE - LON VIA, F ENG H", "A MUN H"),
        (Reason.CONVOY_BROKEN, "A BRE - LON VIA, F ENG C A BRE - LON", "F NTH - ENG, F IRI S F NTH - ENG"),
    ],
)
def test_each_outcome_has_its_reason(reason, france, germany):
    assert clash(France=france, Germany=germany).reason(france.split(", ")[0]) == reason


def test_p6_an_army_takes_a_convoy_to_a_neighbour_only_if_its_power_means_it_to():
    own = clash(England="A NWY - SWE, F SKA C A NWY - SWE", Russia="A SWE - NWY")
    assert own.units("Russia") == {"A NWY"}
    foreign = clash(England="A NWY - SWE", Germany="F SKA C A NWY - SWE", Russia="A SWE - NWY")
    assert foreign.units("Russia") == {"A SWE"}


def test_p7_a_ring_of_moves_succeeds():
    table = clash(Turkey="F ANK - CON, A CON - SMY, A SMY - ANK")
    assert table.units("Turkey") == {"F CON", "A SMY", "A ANK"}


def test_p7_the_convoy_in_a_paradox_fails_and_a_bystander_does_not():
    table = clash(
        England="F LON S F WAL - ENG, F WAL - ENG",
        France="A BRE - LON VIA, F ENG C A BRE - LON",
        Italy="A NAF - CLY VIA, F MAO C A NAF - CLY, F NAO C A NAF - CLY",
    )
    assert table.reason("A BRE - LON VIA") == Reason.PARADOX
    assert table.dislodged == {"F ENG"}
    assert "A CLY" in table.units("Italy")


def test_legal_orders_have_no_pointless_convoy_and_no_support_of_oneself():
    table = Table(France="A MAR, F LYO, F WES")
    assert "F LYO C A MAR - SPA" in table.legal("F LYO")
    assert {order for order in table.legal("F WES") if " C " in order} == {
        "F WES C A MAR - NAF",
        "F WES C A MAR - TUN",
    }
    assert "F LYO S A MAR - TUS" not in table.legal("F LYO")  # it is the only fleet that could carry it
    assert not any("S A MAR" in order for order in table.legal("A MAR"))


@pytest.mark.parametrize(
    ("orders", "warning"),
    [
        ("A PAR - PIC, A MAR S A PAR - BUR", "A MAR S A PAR - BUR matches no order of your A PAR."),
        ("A BRE - LON", "A BRE - LON VIA has no convoy: order your fleets to carry it."),
        ("A BRE - POR", "A BRE - POR VIA has no convoy unless another power's fleet carries it."),
        ("F ENG C A BRE - LON", "F ENG C A BRE - LON matches no order of your A BRE."),
        ("A PAR - BUR, A MAR - BUR", "A PAR and A MAR are sent to the same place, Burgundy."),
        ("A PAR - BRE", "A PAR - BRE runs into your own A BRE, which is not leaving."),
        ("A PAR - BRE, A BRE - PAR", "A BRE and A PAR will bounce: units can't trade places over land."),
        ("A PAR H", "A MAR has no order, and will hold."),
    ],
)
def test_a_slip_gets_a_warning(orders, warning):
    assert warning in Table(France="A PAR, A MAR, A BRE, F ENG", England="F MAO").warnings(France=orders)


def test_sound_orders_get_no_warning():
    assert Table().warnings(France="A PAR - BUR, A MAR S A PAR - BUR, F BRE S F LON - ENG") == []


def test_p6_an_order_that_was_legal_once_is_refused_when_its_fleets_are_gone():
    orders = "A LON - BRE VIA, A PAR S A LON - BRE"
    assert Table(France="A LON, A PAR, F ENG").order(France=orders).refused == []
    assert Table(France="A LON, A PAR, F NTH").order(France=orders).refused == ["P6", "P3"]
    assert Table(France="A LON, A PAR, F NTH, F NWG, F NAO, F MAO").order(France=orders).refused == []


def test_p4_an_order_that_was_legal_once_is_refused_when_a_unit_is_on_the_other_coast():
    orders = "F SPA/NC - GAS, A PAR S F SPA/NC - GAS"
    assert Table(France="F SPA/NC, A PAR").order(France=orders).refused == []
    assert Table(France="F SPA/SC, A PAR").order(France=orders).refused == ["P3", "P3"]


@pytest.mark.parametrize("coast", ["NC", "SC"])
def test_a_remembered_order_that_names_no_coast_is_given_its_fleet_s_coast(coast):
    for _ in range(2):
        table = Table(France=f"F SPA/{coast}, A GAS").order(France="F SPA H, A GAS S F SPA")
        assert table.reason(f"F SPA/{coast} H") == Reason.HELD
        assert table.reason(f"A GAS S F SPA/{coast}") == Reason.SUPPORTED
