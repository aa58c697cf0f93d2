"""K7: how a realm gives its plan for a battle by the program."""

from dataclasses import replace
from random import Random

from strategikon.battle.line.battle import fight
from strategikon.bots.campaign import steady, strong
from strategikon.bots.playing import decide, next_moves
from strategikon.core.view import view_of
from tests.campaign.table import Table
from tests.campaign.test_battles import IRELAND, battle
from tests.campaign.test_invasion import invasion
from tests.club.maps import ENGLAND

PROGRAM, ASKED = "rules.battles=program", "rules.plans=asked"


def plans(table):
    report = table.told("BattleFought")[-1].report
    return report.attacker.plan, report.defender.plan


def test_k7_a_plan_that_is_set_beforehand_is_secret_and_holds_up_nothing():
    table = invasion("start Mazovia", PROGRAM).order("Poles", "plan hold")
    assert table.told("PlanChosen")[0].audience == ("Poles",)
    assert table.rules.visible(table.state, "French").instructions == {}
    assert plans(table.order("Poles", "give battle").without_help()) == ("line", "hold")
    assert "The plan of Poles: hold your ground." in table.told("BattleFought")[0].details()


def test_k7_both_sides_are_asked_once_they_know_the_ground():
    table = battle(PROGRAM, ASKED)
    assert table.asked() == [("French", "battle plan"), ("Poles", "battle plan")]
    ground = table.state.battles["Mazovia"].ground
    assert ground.words("Poles") in table.prompt("French").question
    assert plans(table.order("French", "plan wing").order("Poles", "plan reserve")) == ("wing", "reserve")
    assert table.told("BattleFought")[0].report.ground == ground


def test_k7_a_table_battle_that_is_left_to_the_program_follows_the_plans():
    assert plans(battle().order("French", "plan charge").umpire("program")) == ("charge", "line")


def test_k7_leaving_a_battle_to_the_program_names_the_plan_that_it_will_use():
    table = battle().order("French", "plan charge")
    notes = {seat: table.prompt(seat).menus[0].choices[0].note for seat in ("French", "Poles")}
    assert notes["French"].endswith("your plan is to charge")
    assert notes["Poles"].endswith("your plan is to advance in line")


def test_k7_the_companion_knows_each_plan_and_tells_only_its_owner():
    table = battle().order("French", "plan charge")
    state = table.rules.side_games(table.state)[0].opening.state
    assert state.seen_by("French").plans == {"French": "charge"}
    assert state.seen_by("Poles").plans == {"Poles": "line"}


def test_k7_under_written_orders_the_plan_is_an_instruction():
    table = Table(IRELAND, PROGRAM, ASKED, "rules.turns=written")
    table.order("Irish", "instruct plan reserve; instruct battle always")
    table.order("Welsh", "war Irish").advance().order("Welsh", "march Dublin").advance()
    assert plans(table) == ("line", "reserve")


def test_k7_a_bot_charges_blades_with_its_warband():
    table = Table(IRELAND.replace("5x3Ax, 2x4Bd, 4x2Ps", "11x4Bd"), PROGRAM, ASKED)
    table.open_year(Welsh="war Irish").move("Welsh", "march Dublin").order("Irish", "fight")
    decided = steady(view_of(table.game, "Welsh"), table.prompt("Welsh"), Random(1))
    assert decided.orders == ("plan charge",)
    assert "trial battles" in decided.why


def test_k7_a_strong_bot_keeps_a_standing_plan_and_a_steady_one_advances_in_line():
    against_warband = ENGLAND.replace(
        'Mercia = { army = "1x4Bd (Gen), 9x4Sp', 'Mercia = { army = "1x4Wb (Gen), 9x4Wb'
    )
    table = Table(against_warband, PROGRAM).until("move", "Wessex")

    def plans_given(bot):
        decision = decide(table.game, table.prompt("Wessex"), bot)
        return [each for each in decision.beforehand if each.startswith("plan ")]

    quick = replace(strong, work=1600)
    (given,) = plans_given(quick)
    assert given == "plan hold"
    assert plans_given(steady) == []
    table.order("Wessex", given)
    assert plans_given(quick) == []


def test_k7_a_strong_bot_chooses_a_plan_before_it_leaves_a_table_battle_to_the_program():
    table = Table(IRELAND.replace("5x3Ax, 2x4Bd, 4x2Ps", "11x4Bd"), "rules.battles=table")
    table.open_year(Welsh="war Irish").move("Welsh", "march Dublin").order("Irish", "fight")
    given = [(move.prompt.seat, *move.orders) for move in next_moves(table.game, {"Welsh": strong})]
    assert given == [("Welsh", "plan charge"), ("Welsh", "program Dublin")]
    assert [move.orders for move in next_moves(table.game, {"Irish": steady})] == [("program Dublin",)]

    table.order("Irish", "result Dublin: Irish 4-0")
    assert decide(table.game, table.prompt("Welsh"), strong).beforehand == ()


TWO_FRONTS = """
game = "campaign"
realms.Irish.army = "BdG, 11 Bd"
realms.Norse.army = "KnG, 11 Kn"
realms.Welsh.armies = { North = "CvG, 9 Wb, 2 Ps", South = "BwG, 11 Bw" }
[regions]
Gwynedd = { realm = "Welsh", capital = true, land = ["Dublin", "Man"] }
Dublin = { realm = "Irish", capital = true }
Man = { realm = "Norse", capital = true }
"""


def test_k7_a_strong_bot_with_two_battles_waiting_tries_each_plan_in_both(monkeypatch):
    table = Table(TWO_FRONTS).open_year(Welsh="war Irish; war Norse")
    table.until("moves", "Welsh").order("Welsh", "North march Dublin")
    table.order("Irish", "give battle").without_help()
    table.move("Welsh", "march Man").order("Norse", "give battle").without_help()
    enemies = set()

    def trial_fight(attacker, defender, *rest, **named):
        enemies.add(defender.name)
        return fight(attacker, defender, *rest, **named)

    monkeypatch.setattr("strategikon.bots.campaign.planning.fight", trial_fight)
    decide(table.game, table.prompt("Welsh"), strong)
    assert enemies == {"Irish", "Norse"}


def test_w4_a_strong_bot_lends_to_no_ally_that_has_no_pact_with_it():
    table = Table(ENGLAND, "rules.turns=written").until("orders", "Wessex")
    decisions = (
        decide(table.game, table.prompt("Wessex"), bot) for bot in (replace(strong, work=80), steady)
    )
    assert ["instruct lend nobody" in each.beforehand for each in decisions] == [True, False]
