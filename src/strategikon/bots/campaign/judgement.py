"""What each option is worth, in points of the final score, looking one move ahead."""

from collections.abc import Container
from functools import lru_cache

from strategikon.bots.campaign.sketch import SimArmy, SimRealm, Sketch
from strategikon.campaign.formulas import chances_in_six, has_storms, seems_ahead_by, siege_needs
from strategikon.campaign.written.instructions import GiveBattle

HOLD, BESIEGE, MARCH, ATTACK = "hold", "besiege", "march", "attack"
FIGHT, STAND, WITHDRAW, SUBMIT = "give battle", "stand siege", "withdraw", "submit"
ArmyMove = tuple[str, str]  # a verb, and its region

_RIVALS_LOSS = 0.25  # what a rival's point lost is worth
_NEW_OVERLORD = 2.5  # what it costs to have a new overlord
_KEPT_AT_HOME = 7  # elements that a realm of ordinary care lends to nobody
_LATER = 0.85  # what a gain is worth a season later
_RAID = 0.3  # what a season's pillage is worth
_RIVALS_GOAL = 0.5  # what it is worth to set a rival back by a point on the way to its goal
_RUIN = 15.0  # what it costs to be out of the game, beyond the cities lost
_KEPT_FROM_FELLOWS = 4  # elements that an army doesn't lend even to another of its realm
_TOGETHER = 0.5  # what it is worth for an army to end its move within reach of another of its realm
_STAGE = 0.01  # what a needless stage costs
_COVER = 0.25  # the chance that an enemy takes a capital that it can march on, if no army covers it


def city_worth(sketch: Sketch, realm: SimRealm) -> float:
    return (sketch.facts.settings.score_per_city + sketch.facts.outlook.growth) * realm.traits.greed


def vassal_worth(sketch: Sketch, realm: SimRealm, vassal: SimRealm) -> float:
    points = vassal.cities * sketch.facts.settings.score_per_tributary_city
    return points * sketch.facts.outlook.tribute * realm.traits.greed


def for_goals(sketch: Sketch, realm: SimRealm, region: str) -> float:
    goals = sketch.facts.goals
    return goals.of_city(realm.name, realm.land, not realm.overlord, region) if goals else 0.0


def _is_capital_of(realm: SimRealm, region: str) -> bool:
    return realm.actual.capital == region and realm.actual.seated


def prize(sketch: Sketch, realm: SimRealm, region: str) -> float:
    """What taking a region is worth. A capital is usually given back, in exchange for tribute."""
    owner, facts, worth = sketch.holder(region), sketch.facts, city_worth(sketch, realm)
    if owner and _is_capital_of(owner, region) and realm.actual.seated:
        if not facts.is_fatal(realm):
            return vassal_worth(sketch, realm, owner)
        worth *= owner.cities if facts.settings.capital_lost == "annexed" else 1
        worth += _RIVALS_LOSS * _RUIN
    if facts.goals:
        worth += for_goals(sketch, realm, region) + facts.goals.on_the_way(realm.name, region)
        worth += _RIVALS_GOAL * for_goals(sketch, owner, region) if owner else 0.0
    return worth


def harm(sketch: Sketch, owner: SimRealm, region: str, taker: SimRealm) -> float:
    """What it costs a realm if this enemy gets its way in a region."""
    if taker.actual.role == "raiders":
        return _RAID + sketch.facts.recruits[region] * owner.element
    if _is_capital_of(owner, region):
        if sketch.facts.is_fatal(taker):
            return _RUIN + owner.cities * city_worth(sketch, owner)
        if taker.actual.seated or taker.actual.role == "rebels":
            return submission_cost(sketch, owner)
    return city_worth(sketch, owner) + for_goals(sketch, owner, region)


def submission_cost(sketch: Sketch, realm: SimRealm) -> float:
    """What it costs a realm to submit."""
    outlook, goals = sketch.facts.outlook, sketch.facts.goals
    penalty = _NEW_OVERLORD + (0 if realm.overlord else outlook.freedom)
    spoilt = goals.of_freedom(realm.name, realm.land) if goals and not realm.overlord else 0.0
    return sketch.tribute(realm) * outlook.tribute + realm.traits.pride * penalty + spoilt


def contingent(sketch: Sketch, army: SimArmy, side: SimRealm, foe: SimRealm) -> int:
    """C7, G3: how many elements an army is willing to send to one side."""
    realm = army.realm
    if side is realm:
        spare = round(army.size - _KEPT_FROM_FELLOWS)
    elif foe.name in realm.friends or _goodwill(sketch, realm, side) <= _goodwill(sketch, realm, foe):
        return 0
    else:
        spare = round(army.size - _KEPT_AT_HOME * realm.traits.care**0.5)
    return max(0, min(spare, sketch.facts.settings.contingent_size))


def _support(sketch: Sketch, army: SimArmy, foe: SimArmy, region: str) -> int:
    """G3: the elements that the other armies of its realm would send to a battle."""
    realm = army.realm
    fellows = sketch.in_reach(realm.armies, region) if len(realm.armies) > 1 else ()
    return sum([contingent(sketch, other, realm, foe.realm) for other in fellows if other is not army])


def _goodwill(sketch: Sketch, realm: SimRealm, other: SimRealm) -> int:
    ties = (1 if other.name in realm.friends else 0) - (1 if other.name in realm.enemies else 0)
    return ties + (2 if other.overlord == realm.name else 0) - (2 if other.name == sketch.facts.leader else 0)


def battle_worth(
    sketch: Sketch, army: SimArmy, foe: SimArmy, region: str, won: float = 0.0, lost: float = 0.0
) -> float:
    """`won` and `lost` are the further points that depend on the result."""
    realm, lent = army.realm, 0
    if len(realm.armies) + len(foe.realm.armies) > 2 and not sketch.facts.instructed:  # too slow for playouts
        lent = _support(sketch, army, foe, region) - _support(sketch, foe, army, region)
    chance = sketch.facts.chance(army, foe, lent)
    usual = sketch.facts.usual_battle
    victory = usual.prestige * realm.traits.glory - usual.winner_loses * realm.element + won
    defeat = min(army.size, usual.loser_loses) * realm.element + _RIVALS_LOSS * usual.prestige + lost
    return chance * victory - (1 - chance) * defeat


def lowest_siege_roll(sketch: Sketch, region: str, army_inside: bool) -> int:
    """The lowest roll that would take a city now."""
    siege, facts = sketch.sieges.get(region), sketch.facts
    return siege_needs(facts.settings, army_inside, siege.rolls if siege else 0) - facts.walls(region)


@lru_cache(maxsize=1024)
def _siege_forecast(lowest_roll: int, easing: int, rolls: int) -> tuple[float, float]:
    if not rolls:
        return 0.0, 0.0
    now = chances_in_six(lowest_roll) / 6
    later, failures = _siege_forecast(lowest_roll - easing, easing, rolls - 1)
    return now + (1 - now) * _LATER * later, (1 - now) * (1 + failures)


def siege_forecast(sketch: Sketch, region: str, army_inside: bool) -> tuple[float, float]:
    """The chance of taking a city this year (a late fall counts for less), and the expected failed rolls."""
    lowest = lowest_siege_roll(sketch, region, army_inside)
    return _siege_forecast(lowest, sketch.facts.settings.siege_eases_by, sketch.seasons)


def siege_worth(sketch: Sketch, army: SimArmy, region: str, army_inside: bool) -> float:
    chance, failures = siege_forecast(sketch, region, army_inside)
    losses = failures * sketch.facts.settings.lost_in_failed_siege
    # The last few elements are worth more, since anybody can beat a small army.
    return chance * prize(sketch, army.realm, region) - losses * army.realm.element * (1 + 3 / army.size)


def _chance_to_lose(sketch: Sketch, region: str, army_inside: bool, invader: SimArmy) -> float:
    """The chance that an invader gets its way if nobody fights it. Raiders need no siege."""
    return 1.0 if invader.realm.actual.role == "raiders" else siege_forecast(sketch, region, army_inside)[0]


def _expected_loss(sketch: Sketch, owner: SimRealm, invader: SimArmy, region: str) -> float:
    """What a realm can expect to lose by leaving an invader alone, with any armies inside the walls."""
    inside = sum([army.size for army in owner.armies if army.region == region])
    at_stake = harm(sketch, owner, region, invader.realm)
    if inside and invader.realm.actual.role != "raiders":
        at_stake += inside * owner.element
    return _chance_to_lose(sketch, region, bool(inside), invader) * at_stake


def _riddance(sketch: Sketch, realm: SimRealm, foe: SimArmy) -> float:
    """N2: what it is worth to beat invaders before they do more harm."""
    role = foe.realm.actual.role
    if role == "raiders":
        return (_RAID + realm.element) * (sketch.seasons - 1)
    return city_worth(sketch, realm) / 2 if role == "settlers" else 0.0


def defences(
    sketch: Sketch, owner: SimRealm, invader: SimArmy, region: str, army: SimArmy | None
) -> dict[str, float]:
    """C6: each answer to an invasion. `army` is the one that would give battle, if any can."""
    worths = {STAND: -_expected_loss(sketch, owner, invader, region)}
    if sketch.facts.settings.tribute and invader.realm.actual.seated:
        worths[SUBMIT] = -submission_cost(sketch, owner)
    if army:
        at_stake = harm(sketch, owner, region, invader.realm)
        lost = at_stake if sketch.facts.settings.city_falls_with_battle else 0.0
        worths[FIGHT] = battle_worth(sketch, army, invader, region, _riddance(sketch, owner, invader), lost)
        if (inside := sketch.inside(region)) and sketch.refuge(inside[0]):
            worths[WITHDRAW] = -_chance_to_lose(sketch, region, False, invader) * at_stake
    return worths


def defence(sketch: Sketch, owner: SimRealm, invader: SimArmy, region: str, army: SimArmy | None) -> str:
    if not owner.actual.seated:
        return FIGHT if army else STAND
    if sketch.facts.instructed:
        return _by_instructions(sketch, owner, invader, region, army)
    worths = defences(sketch, owner, invader, region, army)
    return max(worths, key=worths.__getitem__)


def gives_battle(sketch: Sketch, army: SimArmy, comer: SimArmy) -> bool:
    """W4: by the instruction that every realm starts with, and that most keep."""
    return GiveBattle.fights(
        "equal", seems_ahead_by(sketch.facts.settings, round(army.size), round(comer.size))
    )


def _by_instructions(
    sketch: Sketch, owner: SimRealm, invader: SimArmy, region: str, army: SimArmy | None
) -> str:
    if army and gives_battle(sketch, army, invader):
        return FIGHT
    if owner.name in sketch.yielding and invader.realm.actual.seated:
        return SUBMIT
    return WITHDRAW if (inside := sketch.inside(region)) and sketch.refuge(inside[0]) else STAND


def invasion_worth(sketch: Sketch, army: SimArmy, region: str, anywhere: bool = False) -> float:
    """What invading is worth, given the answer that the owner is expected to give.

    With `anywhere`, nobody knows where the owner's armies will be, so its largest is taken to be near.
    """
    owner = sketch.holder(region)
    if owner is None:
        foe = sketch.garrison(region)
        return _worth_against(sketch, army, region, foe, FIGHT if foe else STAND)
    foe = owner.main_army if anywhere else sketch.defender(owner, region)
    return expected_invasion(sketch, owner, army, region, foe if foe and foe.size else None)[1]


def expected_invasion(
    sketch: Sketch, owner: SimRealm, army: SimArmy, region: str, foe: SimArmy | None
) -> tuple[str, float]:
    """The owner's answer, and the invasion's worth. Playouts meet the same cases often, so they are kept."""
    is_slow = sketch.facts.searcher and not sketch.facts.instructed
    case = _case(sketch, owner, army, region, foe) if is_slow else None
    if (known := sketch.facts.invasions.get(case)) is None:
        answer = defence(sketch, owner, army, region, foe)
        known = answer, _worth_against(sketch, army, region, foe, answer)
        if case:
            sketch.facts.invasions[case] = known
    return known


def _case(sketch: Sketch, owner: SimRealm, army: SimArmy, region: str, foe: SimArmy | None) -> object:
    """All that a playout can change and that an invasion depends on, if each side has one army."""
    realm, own, siege = army.realm, owner.armies[0], sketch.sieges.get(region)
    if len(realm.armies) + len(owner.armies) > 2:
        return None
    inside = own.region == region
    return (
        (sketch.seasons, region, siege and siege.rolls, army.name, army.size),
        (own.name, (inside or foe) and own.size, not foe, inside, inside and not sketch.refuge(own)),
        (owner.cities, not owner.overlord, sketch.tribute(owner)),
        sketch.facts.goals and (owner.land, realm.land, not realm.overlord),
    )


def _worth_against(sketch: Sketch, army: SimArmy, region: str, foe: SimArmy | None, answer: str) -> float:
    realm, owner = army.realm, sketch.holder(region)
    if foe and answer == FIGHT:
        if sketch.facts.settings.city_falls_with_battle:
            won = prize(sketch, realm, region)
        else:
            won = 0.0 if owner else max(0.0, _LATER * siege_worth(sketch, army, region, False))
        return battle_worth(sketch, army, foe, region, won + _riddance(sketch, realm, foe))
    if owner and answer == SUBMIT:
        return vassal_worth(sketch, realm, owner)
    return siege_worth(sketch, army, region, answer == STAND and bool(sketch.inside(region)))


def attack_worth(sketch: Sketch, army: SimArmy, foe: SimArmy, region: str) -> float:
    """What it is worth to attack an enemy in a friendly region, which it may be about to take."""
    realm, saved = army.realm, 0.0
    if sketch.owners.get(region) == realm.name and foe.realm.actual.role != "raiders":
        saved = _expected_loss(sketch, realm, foe, region) * _LATER
    return battle_worth(sketch, army, foe, region, won=saved + _riddance(sketch, realm, foe))


def raid_worth(sketch: Sketch, realm: SimRealm, region: str) -> float:
    """R4: what it is worth to stay in a region and pillage it."""
    facts = sketch.facts
    worthwhile = facts.pillage and facts.years_after and sketch.owners.get(region) in realm.enemies
    return _RAID * realm.traits.greed**2 if worthwhile else 0.0


def storm_losses(sketch: Sketch, seas: int) -> float:
    """The mean number of elements lost on so many sea stages."""
    rules, in_summer = sketch.facts.settings, sketch.seasons in sketch.facts.summer
    return seas * rules.storm_on / 6 * (rules.storm_die + 1) / 2 if has_storms(rules, in_summer) else 0.0


def move_worths(sketch: Sketch, army: SimArmy) -> dict[ArmyMove, float]:
    """Each move that may be worth making."""
    worths = worths_alone(sketch, army)
    cares = len(army.realm.armies) > 1 or sketch.facts.goals or sketch.facts.is_fatal(army.realm)
    if cares and not sketch.is_besieged(army):
        _weigh_places(sketch, army, worths)
    return worths


def worths_alone(sketch: Sketch, army: SimArmy) -> dict[ArmyMove, float]:
    realm, here = army.realm, army.region or ""
    worths = {(HOLD, here): raid_worth(sketch, realm, here)}
    if sketch.is_hostile(realm, here):
        if (siege := sketch.sieges.get(here)) is None or siege.besieger == army.name:
            worths[BESIEGE, here] = siege_worth(sketch, army, here, bool(sketch.inside(here)))
    elif realm.enemies and (foe := sketch.enemy_in(realm, here)):
        worths[ATTACK, here] = attack_worth(sketch, army, foe, here)
    if sketch.is_besieged(army):
        return worths
    if not realm.enemies and len(sketch.owners) == len(sketch.facts.regions):  # nowhere is hostile
        return worths
    camps = {other.region for name in realm.enemies for other in sketch.realms[name].armies}
    for region, way in sketch.ways(army, here, sketch.facts.settings.stages).items():
        storms = storm_losses(sketch, way.seas) * realm.element if way.seas else 0.0
        owner_name = sketch.owners.get(region)
        if owner_name is None or owner_name in realm.enemies:
            worths[MARCH, region] = _entry_worth(sketch, army, region, camps) - storms
        elif region in camps and owner_name in realm.friends and (foe := sketch.enemy_in(realm, region)):
            worths[ATTACK, region] = attack_worth(sketch, army, foe, region) - storms
    if len(worths) == 1 and sketch.seasons > 1:
        worths |= _approaches(sketch, army, here, camps)
    return worths


def _entry_worth(sketch: Sketch, army: SimArmy, region: str, camps: Container[str | None]) -> float:
    """`camps` are the regions that have an enemy army in them."""
    rival = sketch.enemy_in(army.realm, region) if region in camps else None
    if rival and rival.realm.actual.role != "garrison":
        return battle_worth(sketch, army, rival, region)
    return -0.1 if region in sketch.sieges else invasion_worth(sketch, army, region)


def _approaches(
    sketch: Sketch, army: SimArmy, here: str, camps: Container[str | None]
) -> dict[ArmyMove, float]:
    """Marches towards what is more than a season away."""
    realm, worths = army.realm, dict[ArmyMove, float]()
    for region, way in sketch.ways(army, here, sketch.facts.settings.stages * 2).items():
        if way.halt != region and sketch.is_hostile(realm, region):
            storms = storm_losses(sketch, way.seas) * realm.element
            worth = _entry_worth(sketch, army, region, camps) / 2 - storms
            worths[MARCH, way.halt] = max(worth, worths.get((MARCH, way.halt), worth))
    return worths


def _weigh_places(sketch: Sketch, army: SimArmy, worths: dict[ArmyMove, float]) -> None:
    """Add what it is worth to end near the realm's other armies, and near a capital that is in danger."""
    realm, rules, here = army.realm, sketch.facts.settings, army.region or ""
    fellows = [other for other in realm.armies if other is not army and other.region]
    danger = _danger_to_capital(sketch, army, fellows)
    if not fellows and not danger:
        return
    near = {r for f in fellows if f.region for r in (f.region, *sketch.ways(f, f.region, rules.reach))}
    capital = realm.actual.capital
    covering = {capital, *sketch.ways(army, capital, rules.reach)} if danger else set()
    if (fellows and here not in near) or (danger and here not in covering):
        _add_quiet_marches(sketch, army, near | covering, worths)
    for move in worths:
        worths[move] += (_TOGETHER if move[1] in near else 0.0) + (danger if move[1] in covering else 0.0)


def _danger_to_capital(sketch: Sketch, army: SimArmy, fellows: list[SimArmy]) -> float:
    """O3, O4: what is at risk if this army doesn't cover a capital on which the whole game depends."""
    realm, facts = army.realm, sketch.facts
    capital = realm.actual.capital
    if not (facts.goals or facts.is_fatal(realm)) or sketch.owners.get(capital) != realm.name:
        return 0.0
    if any(other.size >= army.size / 2 for other in sketch.in_reach(fellows, capital)):
        return 0.0
    near = facts.reach.within(capital, facts.settings.stages)
    harms = [
        harm(sketch, realm, capital, foe.realm)
        for foe in sketch.armies.values()
        if foe.region in near
        and foe.realm.name in realm.enemies
        and foe.realm.actual.role in ("player", "settlers")
        and (foe.region == capital or capital in sketch.ways(foe, foe.region, facts.settings.stages))
    ]
    return _COVER * max(harms, default=0.0)


def _add_quiet_marches(
    sketch: Sketch, army: SimArmy, goals: Container[str], worths: dict[ArmyMove, float]
) -> None:
    """Marches through friendly land to these regions, or towards them."""
    realm = army.realm
    for region, way in sketch.ways(army, army.region or "", sketch.facts.settings.stages * 2).items():
        is_quiet = sketch.owners.get(way.halt) in realm.friends and (ATTACK, way.halt) not in worths
        if region in goals and is_quiet:
            progress = 0.0 if way.halt in goals else _TOGETHER / 2
            worth = progress - _STAGE * way.stages - storm_losses(sketch, way.seas) * realm.element
            worths[MARCH, way.halt] = max(worth, worths.get((MARCH, way.halt), worth))
