"""What `strong` knows of written orders: who answers an invasion, and what the same wait will bring."""

from dataclasses import replace
from random import Random

import pytest

from strategikon.bots.campaign import instructing, judgement, playout, steady, strong
from strategikon.bots.campaign.sketch import sketch_of
from strategikon.bots.campaign.weights import STEADY
from strategikon.bots.playing import decide
from tests.club.maps import EMPIRE, ENGLAND
from tests.written.writing import at_war, carry_out, written

quick = replace(strong, work=400)


@pytest.fixture(autouse=True)
def few_trial_battles(monkeypatch):
    monkeypatch.setattr("strategikon.bots.campaign.sketch._TRIAL_BATTLES", 2)


def sketched(table, seat):
    return sketch_of(table.position, seat, STEADY, searching=True).copy()


def asked(table, seat, bot=quick):
    return decide(table.game, table.prompt(seat), bot)


@pytest.mark.parametrize("lost", [0, 1])
def test_w4_a_search_expects_the_answer_that_the_first_instructions_give(lost):
    table = at_war(Wessex="start Kent", Mercia="start Mercia")
    with table.arranging() as turn:
        turn.to_reserve("Mercia", ["Sp"] * lost)
    sketch = sketched(table, "Wessex")
    invader, defender = sketch.armies["Wessex"], sketch.armies["Mercia"]
    expected = judgement.defence(sketch, defender.realm, invader, "Essex", defender)
    carry_out(table, first="Wessex", Wessex="march Essex")
    assert (expected == judgement.FIGHT) == bool(table.state.battles) == (not lost)


@pytest.mark.parametrize(("lost", "submits"), [(0, False), (9, True)])
def test_w4_a_search_foresees_that_a_beaten_realm_will_submit_but_never_does_so_itself(lost, submits):
    table = at_war("years=1", "victory.cities=6", Wessex="start Kent", Mercia="start York")
    with table.arranging() as turn:
        turn.to_reserve("Mercia", ["Sp"] * lost)
    assert ("Mercia" in instructing.yielding(sketched(table, "Wessex"), "Wessex")) == submits
    assert ("submit always" in " ".join(asked(table, "Mercia", steady).beforehand)) == submits
    assert "submit always" not in " ".join(asked(table, "Mercia").beforehand)


def test_k7_it_instructs_a_plan_only_when_it_expects_a_battle():
    knights = ENGLAND.replace(
        'Wessex = { army = "1x4Bd (Gen), 9x4Sp', 'Wessex = { army = "1x3Kn (Gen), 9x3Kn'
    )

    def plans(opening):
        table = carry_out(written(knights), Wessex=opening, Mercia="start Essex")
        given = asked(table, "Wessex", replace(strong, work=1600)).beforehand
        return [each for each in given if each.startswith("instruct plan")]

    assert len(plans("start Kent; war Mercia")) == 1
    assert plans("start Kent") == []


def test_g3_it_does_not_weaken_one_army_to_help_another():
    table = written(EMPIRE).until("orders", "Rome")
    assert "instruct lend nobody" in asked(table, "Rome").beforehand


def test_w1_its_opening_counts_the_recruits_that_it_assigns_in_the_same_wait(monkeypatch):
    table = written(EMPIRE, "basic.per_capital=6").until("orders", "Rome")
    whole = len(table["Rome"].elements)
    with table.arranging() as turn:
        turn.to_reserve("West", turn.army("West").troops[:4])
    table.until("wait", "Rome")
    assert len(table["Rome"].recruits) == 4
    sizes = set()

    def noting(sketch, *_):
        sizes.add(sum(army.size for army in sketch.realms["Rome"].armies))

    monkeypatch.setattr("strategikon.bots.campaign.opening.play_year", noting)
    asked(table, "Rome")
    assert sizes == {whole}


def test_o3_a_goal_that_is_half_met_is_worth_less_as_the_years_run_out():
    def worth(years):
        sketch = sketched(written(ENGLAND, "victory.cities=6", f"years={years}").until("opening"), "Wessex")
        return sketch.facts.goals.in_winter("Wessex", sketch.realms["Wessex"].land, True, 9)

    assert 0 < worth(1) < worth(2) < worth(3) == worth(4)


def test_w3_in_a_playout_an_army_does_not_follow_an_order_into_a_region_that_has_closed():
    table = carry_out(written(EMPIRE), Rome="East: start Greece")
    sketch = sketched(table, "Rome")
    luck = playout.TrialDice(sketch, Random(1)).luck(0)
    playout.carry_out(sketch, {"East": (judgement.MARCH, "Syria")}, sketch.armies.values(), luck)
    assert sketch.armies["East"].region == "Greece"
