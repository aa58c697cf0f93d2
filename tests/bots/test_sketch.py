"""The campaign bots judge on a sketch, so it is held to the real rules, in positions from real games.

The sketch simplifies these things on purpose, and the tests say where they allow for them:

- FIRST REFUGE: an army falls back to the first refuge on the map. The rules list its own regions first.
- MEAN STORM: a sea stage costs the mean loss, with no die.
- SHORT RINGS: on submission, only the new overlord goes free. The rules also free that realm's own lords.
- NO LOCKS: battles are decided at once, so no region is locked. Positions with a battle are left out.
- NO ALLY'S RETREAT: when an army falls back, only those of its own realm go with it.
- ALWAYS SUBMITS: a realm that loses its capital never resigns.
"""

from dataclasses import replace
from functools import cache
from itertools import permutations, product
from statistics import fmean

import pytest

from strategikon.bots.campaign import judgement, playout, rash
from strategikon.bots.campaign.sketch import sketch_of
from strategikon.bots.campaign.weights import STEADY
from strategikon.bots.playing import play
from strategikon.campaign.commands import Tribute
from strategikon.campaign.roads import Road, refuges
from strategikon.campaign.steps import sieges
from strategikon.campaign.steps.calendar import progress, score_of
from strategikon.campaign.steps.losses import Storm, storms
from strategikon.campaign.steps.marching import marches
from strategikon.campaign.steps.tribute import CapitalLost, lords_of, submit
from strategikon.campaign.tasks import LossTask, MovesTask, PlainTask
from strategikon.campaign.turn import Turn
from strategikon.core.game import Game
from strategikon.core.words import counted
from strategikon.scenarios.loading import from_text, load
from tests.campaign.table import Table
from tests.club.maps import CROWDED, EMPIRE

OTHER_NUMBERS = (
    "stages=3 storm_on=2 storm_die=4 storm_in_summer=true siege_needs=6 siege_needs_against_army=8 "
    "siege_eases_by=2 lost_in_failed_siege=2 score_per_tributary_city=1"
)
GAMES = [("baltic-1380", ""), ("baltic-1380", OTHER_NUMBERS), ("justinian-533", ""), ("solo-kingdoms", "")]
CLUB = ["years=3", "rules.battles=program", "victory={ cities = 6, hold = ['Rome', 'Arabia'], score = 60 }"]


class LoadedDice:
    def __init__(self, *faces):
        self.faces, self.sides = list(faces), []

    def roll(self, label, sides=6, **_):
        self.sides.append(sides)
        return self.faces.pop(0)


@cache
def positions():
    """Each position in which an army is about to move."""
    found, scenarios = [], [from_text(CROWDED, "ours", settings=CLUB)]
    for name, numbers in GAMES:
        changes = (f"rules.{each}" for each in ("battles=program", *numbers.split()))
        scenarios.append(load(name, settings=["years=6", *changes]))
    for rules in (scenario.rules for scenario in scenarios):
        for record in play(Game.begin(rules, "sketch"), dict.fromkeys(rules.seats, rash)):
            state = record.state
            moving = state.plan and isinstance(state.plan[0], MovesTask) and not state.tasks
            if moving and not state.battles:  # NO LOCKS
                found.append(rules.position(state))
    return found


def armies(every=1):
    """Each army on the map, with its position, a sketch of that, and the same army in the sketch."""
    for position in positions()[::every]:
        sketch = sketched(position)
        for army in (army for realm in position.playing() for army in realm.armies if army.region):
            yield position, army, sketch, sketch.armies[army.name]


def sketched(position):
    return sketch_of(position, "", STEADY, searching=False).copy()


def turn_of(position, *faces):
    return Turn(position.world, position.house, position.state, LoadedDice(*faces))


def losses(turn):
    return sum(task.count for task in turn.state.tasks if isinstance(task, LossTask))


def politics(sketch):
    return sketch.owners, {
        name: (realm.cities, realm.land, realm.overlord, realm.friends, realm.enemies, sketch.tribute(realm))
        for name, realm in sketch.realms.items()
    }


def test_c4_the_sketch_has_the_legal_marches_with_the_same_stages_and_seas():
    by_sea = invasions = besieged = 0
    for position, army, sketch, own in armies():
        stages = position.settings.stages
        legal = marches(position, army, stages, may_fight=True)
        moves = judgement.move_worths(sketch, own)
        planned = {(region, verb == "attack") for verb, region in moves if verb in ("march", "attack")}
        planned -= {(army.region, True)}
        offered = {(march.region, march.attack) for march in legal}
        fights = {(r, attack) for r, attack in offered if attack or position.is_hostile(army.realm, r)}
        assert sketch.is_besieged(own) == position.is_besieged(army)
        assert fights <= planned
        # A lone army with no goal marches quietly only if it can't reach a fight.
        assert planned == fights or not fights or sketch.facts.goals
        assert planned <= offered
        if position.is_besieged(army):
            besieged += 1
            assert not planned
            continue
        ways = sketch.ways(own, army.region, stages)
        assert {
            region: (way.stages, way.seas)
            for region, way in ways.items()
            if not position.is_closed(army.realm, region)
        } == {road.end: (road.stages, road.sea_stages) for march, road in legal.items() if not march.by_sea}
        by_sea += any(way.seas for way in ways.values())
        invasions += len(fights)
    assert by_sea and invasions and besieged


def test_c5_a_sea_stage_costs_the_mean_of_what_the_dice_would_take():  # MEAN STORM
    costs = set()
    for position, army, sketch, _ in armies(every=11):
        expected = 0.0
        for task in storms(position, army, Road((army.region,) * 3, sea_stages=2)):
            probe = turn_of(position, 1, 1)
            Storm().run(probe, task, {})
            turns = [
                turn_of(position, *dice) for dice in product(*(range(1, n + 1) for n in probe.dice.sides))
            ]
            for turn in turns:
                Storm().run(turn, task, {})
            expected += fmean(map(losses, turns))
        assert judgement.storm_losses(sketch, 2) == pytest.approx(expected)
        costs.add(expected)
    assert len(costs) == 3  # calm, and the storms of two sets of numbers


def test_c8_an_army_falls_back_to_a_legal_refuge_if_it_has_one():
    trapped = set()
    for position, army, sketch, own in armies():
        legal = refuges(position, army)
        first = next(
            (region for region in position.world.regions[army.region].routes if region in legal), None
        )
        assert sketch.refuge(own) == first  # FIRST REFUGE
        trapped.add(first is None)
    assert trapped == {True, False}


def sieges_to_try():
    """Every siege that could be rolled, and for some positions a siege of each enemy capital too."""
    for position, army, sketch, own in armies():
        if ("besiege", army.region) in judgement.move_worths(sketch, own):
            yield position, army, army.region
    for position, army, _, _ in armies(every=9):
        for enemy in position.realm(army.realm).enemies:
            capital = position.realm(enemy).capital
            if position.owner(capital) == enemy and capital not in position.state.sieges:
                turn = turn_of(position)
                turn.change_army(army.name, region=capital)
                sieges.lift_abandoned(turn)
                yield turn, turn.army(army.name), capital


def makes_a_long_ring(position, name, overlord):
    return name in list(lords_of(position, overlord))[1:]


def test_c10_every_face_of_a_siege_roll_ends_as_it_does_by_the_rules():
    seen = set()
    for position, army, region in sieges_to_try():
        before, wins = sketched(position), 0
        for face in range(1, 7):
            turn, sketch = turn_of(position, face), before.copy()
            sieges.besiege(turn, army, region)
            wins += turn.events[0].taken
            for loser in [realm.name for realm in turn.playing() if realm.capital_lost]:
                CapitalLost().run(
                    turn, PlainTask("capital", loser), {loser: (Tribute.SUBMIT,)}
                )  # ALWAYS SUBMITS
                seen.add("capital")
            playout.make_move(sketch, sketch.armies[army.name], ("besiege", region), die=(6.5 - face) / 6)
            after = sketched(turn)
            after.armies[army.name].size = max(0, army.size - losses(turn))
            assert politics(sketch) == politics(after)
            assert all(sketch.armies[name].size == each.size for name, each in after.armies.items())
            if sketch.armies[army.name].size:
                assert sketch.sieges.get(region) == after.sieges.get(region)
        inside = bool(position.defenders(region))
        assert judgement.siege_forecast(replace(before, seasons=1), region, inside)[0] == wins / 6
        assert sieges.odds(position, region).startswith(f"{counted(wins, 'chance')} in 6")
        seen |= {("inside", inside), ("kept up", region in position.state.sieges)}
    assert seen == {"capital", *product(("inside", "kept up"), (True, False))}


def test_c11_submission_leaves_the_same_overlords_friends_and_enemies():
    seen = set()
    for position in positions()[::9]:
        before = sketched(position)
        for name, lord in permutations([realm.name for realm in position.playing()], 2):
            if makes_a_long_ring(position, name, lord):  # SHORT RINGS
                continue
            turn, sketch = turn_of(position), before.copy()
            submit(turn, name, lord)
            playout.submit(sketch, sketch.realms[name], sketch.realms[lord])
            assert politics(sketch) == politics(sketched(turn))
            seen.add((bool(turn.events[-1].handed_over), position.realm(lord).overlord == name))
    assert {(False, False), (True, False), (False, True)} <= seen


def test_c13_tribute_scores_as_it_does_by_the_rules():
    paid = 0
    for position, army, sketch, own in armies():
        realm = own.realm
        points = realm.prestige + realm.cities * position.settings.score_per_city
        assert points + sketch.tribute(realm) == score_of(position, army.realm).total
        paid += sketch.tribute(realm)
    assert paid


def test_c3_the_sketch_has_the_same_friends_and_enemies():
    for position in positions()[::5]:
        realms = sketched(position).realms
        for one, other in permutations(realms, 2):
            assert (other in realms[one].enemies) == position.at_war(one, other)
            assert (other in realms[one].friends) == position.allied(one, other)


def test_o3_the_sketch_knows_how_near_each_realm_is_to_victory():
    shares = set()
    for position in (each for each in positions() if each.world.victory):
        sketch = sketched(position)
        for each in (each for each in progress(position) if each.seat in sketch.realms):
            land = sketch.realms[each.seat].land
            assert sketch.facts.goals.share(each.seat, position.world.victory, land, True) == each.share
            shares.add(each.share)
    assert len(shares) > 3


@pytest.mark.parametrize("fate", ["out", "annexed"])
def test_o4_a_lost_capital_ends_a_realm_as_it_does_by_the_rules(fate):
    table = Table(EMPIRE, f"rules.capital_lost={fate}").open_year(Rome="war Persia")
    with table.arranging() as turn:
        turn.change_army("East", region="Persia")
    turn, sketch = turn_of(table.position, 6), sketched(table.position)
    sieges.besiege(turn, turn.army("East"), "Persia")
    CapitalLost().run(turn, PlainTask("capital", "Persia"), {})
    playout.make_move(sketch, sketch.armies["East"], ("besiege", "Persia"), die=0)
    assert "Persia" not in sketch.realms
    assert politics(sketch) == politics(sketched(turn))
