"""K5: the battle by the program."""

from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from strategikon.battle.army_lists import read_army_list
from strategikon.battle.combat_table import standard_table
from strategikon.battle.forces import Contingent, Force, toward_defeat
from strategikon.battle.line import LEVEL, Ground, Report
from strategikon.battle.line.battle import fight
from strategikon.battle.line.report import Arrival, Blow, Rescue, Sack
from strategikon.core.dice import Dice
from strategikon.umpire.storage.packing import adapter

TABLE = standard_table()
FEUDAL = "KnG, 2 Kn, 1 LH, 3 Sp, 1 Bd, 3 Bw, 1 Ps"


def force(name, text, **more):
    army = read_army_list(text).pick()
    return Force(name, army.general, army.elements, **more)


def battles(attacker, defender, count, ground=LEVEL, **options):
    sides = [force(n, s) if isinstance(s, str) else s for n, s in (("Red", attacker), ("Blue", defender))]
    return [fight(*sides, Dice(str(seed)), "field", TABLE, ground=ground, **options) for seed in range(count)]


def wins(reports, side="Red"):
    return sum(report.result.winner == side for report in reports) / len(reports)


def incidents(reports, kind):
    return [incident for report in reports for incident in report.incidents if isinstance(incident, kind)]


def test_K5_identical_armies_win_equally_often_and_seldom_draw():
    """benchmarks/battle.py fights 4,000 of these battles for each army."""
    winners = Counter(report.result.winner for report in battles(FEUDAL, FEUDAL, 1500))
    assert 0.47 <= winners["Red"] / (winners["Red"] + winners["Blue"]) <= 0.53
    assert winners[None] < 150


@pytest.mark.parametrize("troop", ["Bd", "Pk", "El", "Hd", "Art"])
def test_K5_even_the_most_stubborn_armies_finish_by_nightfall(troop):
    assert wins(battles(f"12x{troop}", f"12x{troop}", 60, ground=None), side=None) < 0.1


def test_K5_knights_ride_down_auxilia_in_the_open_but_not_in_bad_going():
    assert wins(battles("12xKn", "12xAx", 40)) > 0.9
    assert wins(battles("12xKn", "12xAx", 40, ground=Ground(bad_going=tuple(range(14))))) < 0.1


def test_K5_hills_help_the_defender():
    assert wins(battles("12xAx", "12xAx", 100, ground=Ground(hills=tuple(range(14)))), "Blue") > 0.75


def test_K5_numbers_tell():
    assert wins(battles("12xSp", "7xSp", 60)) > 0.75


def test_K5_each_side_deploys_to_suit_its_troops():
    (report,) = battles("CvG, 1 Cv, 2 LH, 6 Pk, 2 Ps", FEUDAL, 1, ground=Ground(bad_going=(3, 4)))
    line = report.attacker.line
    assert line[3:5] == ("Ps", "Ps") and line.count("Pk+Pk") == 3 and line[6:8] == ("Pk+Pk", "Pk+Pk")
    assert report.attacker.reserve == ("Cv",)


def test_K5_every_tactical_factor_comes_into_play():
    reports = battles("CvG, 2 LH, 5 Wb, 4 Bw", "KnG, 2 Kn, 6 Sp, 2 Ps, 1 Art", 150, ground=None)
    blows = incidents(reports, Blow)
    terms = {name for blow in blows for score in blow.scores for name, _ in score.terms}
    assert terms >= {
        "general",
        "overlapped",
        "flanked",
        "rear support",
        "bad going",
        "uphill",
        "more shooters",
    }
    assert any(blow.second_rank for blow in blows) and any(blow.shooting for blow in blows)


def test_K5_horse_with_nothing_before_them_make_for_the_camp():
    guarded = battles("CvG, 4 Bd, 7 LH", "5xBd", 40)
    assert any(report.result.defender.camp for report in guarded)
    assert all(sack.scores for sack in incidents(guarded, Sack))
    empty = incidents(battles("CvG, 4 Bd, 7 LH", force("Blue", "5xBd", camp_followers=False), 40), Sack)
    assert empty and not any(sack.scores for sack in empty if sack.side == "Red")


def test_C7_a_contingent_arrives_on_a_six_and_its_losses_are_its_own():
    helped = force("Red", "8xSp", contingents=(Contingent("Green", ("Kn", "Kn", "Cv")),))
    lost = []
    for seed in range(40):
        dice = Dice(str(seed))
        report = fight(helped, force("Blue", FEUDAL), dice, "field", TABLE)
        rolls = [roll.value for roll in dice.rolls if "/arrival/" in roll.label]
        assert 6 not in rolls[:-1] and bool(incidents([report], Arrival)) == (rolls[-1] == 6)
        assert set(report.result.attacker.elements) <= {"Sp"}
        lost += report.result.attacker.contingents
    assert {contingent.realm for contingent in lost} == {"Green"}


def test_C8_the_breaking_point_is_a_setting():
    results = [report.result for report in battles(FEUDAL, FEUDAL, 30, breaking_point=7)]
    losers = [r.attacker if r.winner == "Blue" else r.defender for r in results]
    assert all(lost.general or lost.count + 2 * lost.camp >= 7 for lost in losers)


def test_Q1_superior_troops_win_more_often():
    assert wins(battles(force("Red", "12xSp", quality=(1,) * 12), "12xSp", 60)) > 0.8


def test_Q3_quality_changes_nothing_until_it_is_applied():
    """Bows that only shoot fight the same battle, whatever their quality."""
    compared = 0
    for seed in range(40):
        plain, dice = force("Red", "3xBw"), [Dice(str(seed)), Dice(str(seed))]
        reports = [
            fight(red, force("Blue", "3xBw"), own, "field", TABLE)
            for red, own in zip((plain, replace(plain, quality=(1, -1, 1))), dice, strict=True)
        ]
        if reports[0].bounds < 6 and all(blow.shooting for blow in incidents(reports[:1], Blow)):
            assert reports[0] == reports[1] and dice[0].rolls == dice[1].rolls
            compared += 1
    assert compared > 5


TROOPS = st.sampled_from(standard_table().types.main)


def forces(name):
    lent = st.lists(TROOPS, min_size=1, max_size=3).map(
        lambda t: (Contingent(f"friend of {name}", tuple(t)),)
    )
    return st.builds(
        Force, st.just(name), TROOPS, st.lists(TROOPS, max_size=18).map(tuple), st.just(()) | lent
    )


@given(forces("Red"), forces("Blue"), st.integers())
def test_any_two_forces_fight_a_lawful_battle(red, blue, seed):
    dice = Dice(str(seed))
    report = fight(red, blue, dice, "field", TABLE)
    result = report.result
    for side, lost, other in (
        (red, result.attacker, result.defender),
        (blue, result.defender, result.attacker),
    ):
        assert not Counter(lost.elements) - Counter(side.elements)
        if result.winner not in (None, side.name):
            own, enemy = (
                toward_defeat(standard_table(), side, lost),
                toward_defeat(standard_table(), blue if side is red else red, other),
            )
            assert lost.count == side.size or ((lost.general or own >= 4) and own > enemy)
    blows = incidents([report], Blow)
    assert sum(1 + bool(blow.second_rank) for blow in blows) == result.attacker.count + result.defender.count
    assert len({roll.label for roll in dice.rolls}) == len(dice.rolls)
    assert report == fight(red, blue, Dice(str(seed)), "field", TABLE)
    assert len(report.lines()) == 4 + len(report.incidents) and adapter(Report).dump_json(report)


@pytest.mark.parametrize(("red", "blue"), [("1xKn", "1xAx"), ("1xCv", "1xPs"), ("2xSp", "1xWb")])
def test_K5_remnants_find_each_other(red, blue):
    assert wins(battles(red, blue, 100, ground=None), side=None) < 0.1


def test_K5_an_undefended_camp_draws_raiders():
    guarded, undefended = (
        len(incidents(battles("CvG, 5 Sp, 6 Cv", force("Blue", FEUDAL, camp_followers=followers), 100), Sack))
        for followers in (True, False)
    )
    assert undefended > 2 * guarded


def test_K6_a_camp_that_is_held_ends_a_battle_sooner_and_can_be_retaken():
    help_arrives = (Contingent("Green", ("Bd",) * 3),)  # late, so that there is a reserve to send
    blue = force("Blue", FEUDAL, camp_followers=False, contingents=help_arrives)
    reports = battles("CvG, 5 Sp, 6 Cv", blue, 100)
    beaten = [report.result.defender for report in reports if report.result.winner == "Red"]
    assert any(lost.camp and lost.count < 4 and not lost.general for lost in beaten)
    assert incidents(reports, Rescue)
    for report in reports:
        sacks = [each for each in incidents([report], Sack) if each.side == "Red"]
        rescues = [each for each in incidents([report], Rescue) if each.side == "Blue"]
        assert len(sacks) - len(rescues) == report.result.defender.camp


def test_K6_scythed_chariots_never_break_an_army():
    for report in battles("CvG, 6 SCh, 5 Cv", FEUDAL, 50):
        lost = report.result.attacker
        if report.result.winner == "Blue":
            assert lost.general or lost.elements.count("Cv") + 2 * lost.camp >= 4
