"""R1 to R8: the resource economy."""

from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from strategikon.battle.combat_table import standard_table
from strategikon.campaign.modules.resources.prices import Settings, affordable, bill_for, cost_of
from strategikon.scenarios.loading import load
from tests.campaign.table import Table
from tests.campaign.test_invasion import invasion

KINDS = ("iron", "grain", "wood")


def usual_settings():
    return Settings().priced_for(SimpleNamespace(combat_table=standard_table()))


def stock(table, realm):
    return tuple(table.amount(kind, realm) for kind in (*KINDS, "gold"))


def winter(corrections="kill Poles 2 Bw", *settings):
    return Table("baltic-1380", *settings).umpire(corrections).until("rebuild")


def test_r7_a_gift_with_no_gold_is_not_taken_for_giving_battle():
    table = Table("baltic-1380")
    gift, battle = (
        table.rules.why_not(table.state, "Poles", line) for line in ("give 1 gold", "Give battle")
    )
    assert gift.endswith("only when you have gold, or in winter after the levies. (rule R7)")
    assert battle.endswith("(rule C6)")
    assert "gold" not in battle


def test_r1_the_untouched_baltic_realms_yield_as_in_the_worked_case():
    table = winter()
    assert {realm: stock(table, realm)[:3] for realm in table.rules.seats} == {
        "French": (4, 7, 3),
        "Scandinavians": (5, 3, 4),
        "Teutons": (4, 3, 5),
        "Poles": (2, 2, 5),
        "Prussians": (2, 5, 5),
        "Imperial": (3, 2, 4),
    }


def test_r1_a_captured_capital_yields_to_its_holder():
    assert stock(winter("kill Poles 1 Bw; owner Norway Poles"), "Poles") == (5, 2, 8, 0)


def test_r1_resources_may_have_any_names():
    scenario = """
    game = "campaign"
    economy = "resources"
    resources = { kinds = ["Salt", "Camels"], costs = { Cm = { camels = 2, salt = 1 } } }
    realms = { North = { army = "12 Cm" }, South = { army = "12 Cm" } }
    regions.Oasis = { realm = "North", capital = true, salt = 2, camels = 4, land = ["Wells"] }
    regions.Wells = { realm = "South", capital = true, salt = 3, camels = 3 }
    """
    table = Table(scenario).umpire("kill North 3 Cm").until("rebuild").advance()
    assert table["North"].reserve == ("Cm",)


def test_r2_the_printed_table_breaks_the_rule_five_times_and_an_option_mends_it():
    flawed = [warning.split(": ")[1].split(" yields")[0] for warning in load("baltic-1380").warnings]
    assert flawed == ["Burgundy", "Saxony", "Little Poland", "Bohemia", "Carinthia"]
    assert load("baltic-1380", ["mended"]).warnings == ()


def test_r2_chosen_yields_are_held_to_the_rule():
    table = Table("baltic-1380", "resources.choose_yields=true")
    table.refuses("Poles", "yield Mazovia 3 iron", "R2")
    table.refuses("Poles", "yield Little Poland 2 iron, 1 wood", "R2")
    table.order("Poles", "yield Little Poland 1 wood and 5 iron").advance()
    assert [table.amount(f"yield of {kind}", "Little Poland") for kind in KINDS] == [5, 0, 1]


@pytest.mark.parametrize(
    ("troops", "iron", "grain", "wood"),
    [
        ("Kn", 4, 2, 0),
        ("Cv", 3, 2, 0),
        ("LH Cm", 1, 2, 1),
        ("Bd", 3, 1, 0),
        ("Ax Bw Wb Sp Pk", 1, 1, 1),
        ("Ps", 0, 1, 1),
        ("Art SCh", 1, 1, 2),
        ("WWg", 1, 2, 2),
        ("El", 1, 4, 1),
        ("Hd", 0, 1, 0),
    ],
)
def test_r3_costs(troops, iron, grain, wood):
    for troop in troops.split():
        assert cost_of([troop], usual_settings()) == {"iron": iron, "grain": grain, "wood": wood}


def test_r3_two_bows_cost_two_of_each_as_in_the_source():
    table = winter("kill Poles 2 Bw, 1 Kn").order("Poles", "rebuild 2 Bw")
    assert (stock(table, "Poles"), table["Poles"].reserve) == ((0, 0, 3, 0), ("Kn",))
    assert "4 iron, 2 grain" in table.refuses("Poles", "rebuild Kn", "R3")
    table.refuses("Poles", "rebuild 1 Bw", "R3")


def test_r3_camp_followers_are_lost_with_the_camp_and_cost_one_of_any_kind():
    table = invasion().order("Poles", "give battle").result("result 0-0C; draw").until("rebuild")
    assert not table["French"].camp_followers
    table.order("French", "rebuild camp followers")
    assert (table["French"].camp_followers, stock(table, "French")) == (True, (4, 6, 3, 0))


def test_r4_an_army_pillages_with_the_stages_that_it_has_left():
    table = invasion().advance()
    table.refuses("French", "pillage 2 grain", "R4")
    table.order("French", "pillage grain").move("French", "pillage wood")
    table.refuses("French", "pillage wood", "R4")
    table.refuses("French", "besiege", "C10")
    table.order("French", "pillage grain")
    assert [table.amount(f"pillaged {kind}", "Mazovia") for kind in KINDS] == [0, 2, 1]


def test_r4_after_two_stages_none_is_left():
    table = Table().open_year(French="start Flanders; war Poles").move("French", "march Mazovia").advance()
    table.refuses("French", "pillage grain", "R4")


def test_r4_only_what_the_region_yields_and_only_at_war():
    invasion().advance().refuses("French", "pillage iron", "R4")
    table = invasion().order("Poles", "submit").advance().until("move", "French")
    table.refuses("French", "pillage grain", "R4")


def test_r4_not_while_besieging():
    table = invasion().advance().order("French", "besiege").roll(1).until("move", "French")
    table.refuses("French", "pillage grain", "R4")
    assert table.order("French", "lift the siege").order("French", "pillage 2 grain").state.sieges == {}


def test_r4_a_stage_left_after_pillage_leads_to_no_fight():
    table = invasion().advance().order("French", "occupy").move("French", "pillage grain")
    assert [order for order in table.choices("French") if order.startswith("march")] == ["march Saxony"]


def test_r4_the_loss_stays_with_the_region_and_is_repaired_after_the_winter():
    table = invasion().advance().order("French", "pillage grain").move("French", "besiege").roll(6)
    table.umpire("kill French 1 Kn").until("rebuild")
    assert stock(table, "French") == (4, 7 + 1, 3 + 1, 0)
    assert table.until("opening").amount("pillaged grain", "Mazovia") == 0


def test_r5_unused_resources_are_lost_and_gold_is_kept():
    table = winter("kill Poles 1 Bw; set gold French 2", "resources.sell_leftovers=false").until("opening")
    assert stock(table, "French") == (0, 0, 0, 2)


def test_r5_leftovers_are_sold_first_unless_the_club_says_not():
    assert stock(winter().until("opening"), "French") == (0, 0, 0, 14 // 3)


def test_r5_a_realm_is_shown_what_it_can_afford_with_trades():
    prompt = winter("kill Poles 2 Cv, 1 Kn").prompt("Poles")
    assert prompt.tables[0].rows == (
        ("Kn", "1", "4 iron, 2 grain", "0", ""),
        ("Cv", "2", "3 iron, 2 grain", "1", "3 wood for 1 iron"),
    )


@given(
    st.lists(st.integers(0, 7), min_size=4, max_size=4),
    st.lists(st.sampled_from(["Kn", "Bw", "Ps"]), max_size=3),
)
def test_r8_whatever_any_trades_could_buy_is_found(amounts, troops):
    goods, cost = dict(zip((*KINDS, "gold"), amounts, strict=True)), cost_of(troops, usual_settings())
    possible = any(
        sum(max(0, cost[kind] - goods[kind] + n) for kind, n in zip(KINDS, sold, strict=True))
        <= sum(sold) // 3 + goods["gold"]
        for sold in product(*(range(goods[kind] + 1) for kind in KINDS))
    )
    assert (bill_for(troops, False, goods, usual_settings()) is not None) == possible


@given(
    st.lists(st.integers(0, 9), min_size=4, max_size=4),
    st.lists(st.sampled_from(["Kn", "Bw", "Ps"]), max_size=5),
    st.integers(0, 5),
)
def test_r3_each_wanted_element_is_taken_if_the_whole_bill_can_still_be_paid(amounts, wanted, room):
    goods, rules, taken = dict(zip((*KINDS, "gold"), amounts, strict=True)), usual_settings(), []
    for troop in wanted:
        if len(taken) < room and bill_for([*taken, troop], False, goods, rules):
            taken.append(troop)
    assert affordable(wanted, room, goods, rules) == taken


def levy():
    return Table().umpire("tributary Poles French; set gold Poles 8; kill Poles 1 Bw").until("levy")


def test_r6_an_overlord_takes_up_to_a_third_of_the_gold_rounded_down():
    table = levy()
    table.refuses("French", "levy 3 gold", "R6")
    table.order("French", "levy gold from Poles")
    assert (table.amount("gold", "French"), table.amount("gold", "Poles")) == (2, 6)


def test_r6_or_all_of_one_resource_of_which_half_arrives_before_rebuilding():
    table = levy()
    table.refuses("French", "levy 2 wood", "R6")
    table.order("French", "levy wood")
    assert (table.amount("wood", "French"), table.amount("wood", "Poles")) == (3 + 2, 0)
    assert table.asked() == [("Poles", "rebuild")]


def test_r6_no_gold_moves_until_the_levies_are_taken():
    levy().refuses("Poles", "give 8 gold to Teutons", "R6")


def test_r6_no_levy_in_a_year_in_which_a_contingent_was_ordered():
    table = Table().umpire("tributary Teutons French").open_year(French="start Saxony; war Poles")
    table.move("French", "march Mazovia").order("Poles", "give battle").order("French", "call Teutons")
    assert table.result("result 0-0; draw").until("levy").state.year == 1381


def test_r7_each_receives_half_of_what_the_other_gives():
    table = winter().order("Poles", "barter 4 wood for 2 iron with the French").order("French", "accept")
    assert (stock(table, "Poles"), stock(table, "French")) == ((3, 2, 1, 0), (2, 7, 5, 0))


def test_r7_amounts_are_even_and_must_be_there_when_the_offer_is_accepted():
    table = winter("kill Poles 2 Bw, 1 Kn")
    table.refuses("Poles", "barter French 3 wood for 2 iron", "R7")
    table.order("Poles", "barter French 4 wood for 2 iron").order("Poles", "rebuild 2 Bw")
    table.refuses("French", "accept", "R7")


def test_r8_any_three_resources_buy_one_gold_or_one_resource():
    table = (
        winter().order("Poles", "trade 2 wood and 1 grain for gold").order("Poles", "sell 3 wood for iron")
    )
    assert stock(table, "Poles") == (3, 1, 0, 1)
    table.refuses("Poles", "trade 2 iron for wood", "R8")


def test_r8_one_gold_buys_one_resource():
    table = winter("kill Poles 2 Bw; set gold Poles 2").order("Poles", "buy 2 iron")
    assert stock(table, "Poles") == (4, 2, 5, 0)
    table.refuses("Poles", "buy 1 iron", "R8")


def test_r8_gold_moves_freely_between_realms():
    table = (
        Table().umpire("set gold French 5").order("French", "give 3 gold to Poles").order("Poles", "accept")
    )
    assert (table.amount("gold", "French"), table.amount("gold", "Poles")) == (2, 3)
