"""Strengths and army/fleets, on the standard board: Barbaria's rules 3 and 10 to 12."""

import pytest

from strategikon.adjudicator import Reason
from tests.diplomacy.table import BOTH, Table, clash


def afloat(**units):
    return Table(rules=BOTH, **units)


def winter(centres, **units):
    return Table(rules=BOTH, phase="W1901A", centres=centres, **units)


def test_rule_3_s1_the_triple_attacks_with_two_and_defends_with_three():
    table = clash(BOTH, Turkey="TF NTH - ENG", England="DF ENG - NTH, F LON S DF ENG - NTH")
    assert "Turkey: TF Nth–Eng bounced: 2 against 3." in table.said
    assert "England: DF Eng–Nth bounced: 3 against 3." in table.said


def test_rule_3_s2_a_single_cuts_a_double_s_support_by_one():
    table = clash(BOTH, France="DA BUR S A RUH - MUN, A RUH - MUN", Germany="A MUN H, A BEL - BUR")
    assert "France: DA Bur S A Ruh–Mun gave 1 of its 2, being attacked from Belgium." in table.said
    assert table.dislodged == {"A MUN"}


def test_s2_two_doubles_that_support_each_other_both_fail_only_in_a_true_circle():
    france = "DA BUR S DA MUN, DA MUN S DA BUR"
    england = "A PAR - BUR, DA GAS S A PAR - BUR"
    circle = clash(BOTH, France=france, England=england, Russia="A SIL - MUN, DA BOH S A SIL - MUN")
    assert circle.dislodged == {"DA BUR", "DA MUN"}
    assert circle.reason("DA BUR S DA MUN") == Reason.SUPPORT_CIRCLE
    assert clash(BOTH, France=france, England=england, Russia="A SIL - MUN").dislodged == set()


@pytest.mark.parametrize(("army", "reason"), [("A", Reason.CONVOY_BROKEN), ("DA", Reason.PARADOX)])
def test_s2_p7_a_convoyed_attack_on_a_double_is_a_paradox_only_if_it_could_cut_all_its_support(army, reason):
    england = "DF LON S F WAL - ENG, F WAL - ENG"
    table = clash(BOTH[:1], England=england, France=f"{army} BRE - LON VIA, F ENG C {army} BRE - LON")
    assert (table.reason(f"{army} BRE - LON VIA"), table.dislodged) == (reason, {"F ENG"})


def test_s1_p8_a_single_that_a_double_beats_head_to_head_leaves_no_standoff():
    table = clash(BOTH, France="DA BUR - MUN", Germany="A MUN - BUR, A RUH H", England="DA BEL - RUH")
    assert "BUR" in table.position.dislodged["RUH"].retreats


def test_s3_strength_counts_in_a_standoff_between_one_s_own_units():
    assert clash(BOTH, France="DA PAR - BUR, A MAR - BUR").units("France") == {"DA BUR", "A MAR"}


def test_rule_10_a1_there_are_no_convoys():
    table = clash(BOTH, England="A LON - BEL, F NTH C A LON - BEL")
    assert table.refused == ["A1", "A1"]
    assert table.units("England") == {"A LON", "F NTH"}


def test_rule_11_a2_another_power_s_fleet_must_agree():
    table = afloat(England="F NTH", France="A BEL, A PIC", Germany="A RUH, A HOL")
    assert "A BEL E NTH needs the fleet to agree: F NTH E A BEL." in table.warnings(France="A BEL E NTH")
    table.order(France="A BEL E NTH, A PIC S A BEL", Germany="A RUH - BEL, A HOL S A RUH - BEL")
    assert table.reason("A BEL E NTH") == Reason.NOT_AGREED
    assert table.units("France") == {"A BEL", "A PIC"}  # it held, and could be supported


def test_a2_of_two_that_could_board_the_one_named_does():
    units, own = {"England": "F NTH, A LON", "France": "A BEL"}, "A LON E NTH"
    named = afloat(**units).order(England=f"{own}, F NTH E A BEL", France="A BEL E NTH")
    assert (named.units("France"), named.reason(own)) == ({"A NTH aboard"}, Reason.CROWDED)
    assert afloat(**units).order(England=own, France="A BEL E NTH").reason(own) == Reason.BOARDED
    assert afloat(**units).order(England=f"{own}, F NTH E A BEL").reason(own) == Reason.BOARDED


def test_a2_an_army_aboard_can_t_change_ships_or_get_off_in_the_turn_it_boards():
    assert afloat(England="F NTH, A NTH aboard, F ENG").order(England="A NTH E ENG").refused == ["A2"]
    table = afloat(England="F NTH, A LON").order(England="A LON E NTH, A NTH - BEL")
    assert table.units("England") == {"F NTH", "A NTH aboard"}


def test_a3_the_army_aboard_adds_nothing_and_its_own_power_may_dislodge_the_fleet():
    table = afloat(England="F NTH", France="DA NTH aboard, DF ENG")
    table.order(France="DF ENG - NTH")
    assert table.dislodged == {"F NTH", "DA NTH aboard"}
    assert table.order(England="F NTH R EDI").units("France") == {"DF NTH", "DA EDI aboard"}


def test_a2_a3_an_army_retreats_with_the_fleet_that_it_has_just_boarded_even_to_where_it_was():
    table = afloat(England="F MAO", France="A SPA", Germany="DF ENG")
    table.order(France="A SPA E MAO", England="F MAO E A SPA", Germany="DF ENG - MAO")
    table.order(England="F MAO R SPA/NC")
    assert (table.units("England"), table.units("France")) == ({"F SPA/NC"}, {"A SPA aboard"})


def test_a3_the_letter_says_which_of_the_two_a_support_means():
    units = {"England": "F NTH, A NTH aboard, F ENG", "France": "A BEL"}
    assert afloat(**units).order(England="A NTH - BEL, F ENG S F NTH - BEL").dislodged == set()
    assert afloat(**units).order(England="A NTH - BEL, F ENG S A NTH - BEL").dislodged == {"A BEL"}


def test_a4_a_unit_dislodged_by_a_landing_can_t_retreat_to_where_the_fleet_began():
    table = afloat(England="F NTH, DA NTH aboard", France="F BEL")
    table.order(England="DA NTH - BEL, F NTH - NWG")
    assert table.position.dislodged["BEL"].retreats == ("ENG", "HOL", "PIC")


def test_a4_a_landing_cuts_no_support_that_is_aimed_at_its_fleet():
    table = afloat(England="F NTH, A NTH aboard", France="F BEL, F ENG")
    table.order(England="A NTH - BEL", France="F ENG - NTH, F BEL S F ENG - NTH")
    assert table.dislodged == {"F NTH"}
    assert table.said[-1].startswith("England: A Nth had failed to get off")


def test_a5_getting_off_where_it_is_stands_others_off_even_if_the_fleet_stays():
    table = afloat(England="F BEL, DA BEL aboard", France="DA PIC", Germany="F NTH")
    table.order(England="F BEL - NTH, DA BEL - BEL", France="DA PIC - BEL")
    assert table.reason("DA BEL - BEL") == Reason.FLEET_STAYED
    assert table.dislodged == set()
    table.order(England="F BEL - ENG, DA BEL - BEL")
    assert table.units("England") == {"F ENG", "DA BEL"}


def test_rule_11_a6_getting_off_where_the_fleet_goes_is_void_and_stands_nobody_off():
    table = afloat(England="F NTH, DA NTH aboard")
    assert any("void" in warning for warning in table.warnings(England="F NTH - BEL, DA NTH - BEL"))
    assert table.order(England="F NTH - BEL, DA NTH - BEL").units("England") == {"F BEL", "DA BEL aboard"}


def test_a6_a_void_order_loses_the_army_of_a_dislodged_fleet_and_an_illegal_one_does_not():
    for order, dislodged in (("A BEL - BEL", {"F BEL"}), ("A BEL - MUN", {"F BEL", "A BEL aboard"})):
        table = afloat(England="F BEL, A BEL aboard", France="DA PIC")
        assert table.order(England=order, France="DA PIC - BEL").dislodged == dislodged
    assert "England: A Bel is lost with its fleet." in table.order().said


def test_rule_12_a7_scuttling_comes_before_disbands_are_counted():
    table = winter({"England": "LON", "France": "PAR"}, England="F NTH, A YOR", France="A NTH aboard, A BUR")
    table.order(England="A YOR D, F NTH SCUTTLE", France="A BUR D")
    assert (table.units("England"), table.units("France")) == ({"A YOR"}, {"A BUR"})


def test_rule_12_a7_only_a_two_power_army_fleet_is_scuttled():
    table = winter({"England": "LON, EDI"}, England="F NTH, A NTH aboard")
    assert table.order(England="F NTH SCUTTLE").refused == ["A7"]


def test_a7_an_army_lost_at_sea_counts_as_a_disband_but_earns_no_build():
    units = {"Italy": "F NTH, A ROM", "France": "A NTH aboard, A BUR"}
    owing = winter({"Italy": "ROM", "France": "PAR"}, **units).order(France="A BUR D")
    assert owing.units("France") == {"A BUR"}
    even = winter({"Italy": "ROM", "France": "PAR, BRE"}, **units).order(France="A PAR B")
    assert even.units("France") == {"A BUR"}


def test_a7_the_army_of_a_fleet_disbanded_on_a_coast_stays_ashore():
    table = winter({"England": "LON"}, England="F SPA/NC, A SPA aboard")
    assert table.order().units("England") == {"A SPA"}
