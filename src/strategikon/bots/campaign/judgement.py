"""What a course of action is worth, in points of the final score, looking one move ahead."""

from functools import lru_cache

from strategikon.bots.campaign.sketch import Host, Sketch

HOLD, BESIEGE, MARCH, ATTACK = "hold", "besiege", "march", "attack"
FIGHT, STAND, WITHDRAW, SUBMIT = "give battle", "stand siege", "withdraw", "submit"
Deed = tuple[str, str]  # a verb, and its region

_SPITE = 0.25  # what a rival's point lost is worth
_LOYALTY = 2.5  # what it costs to have a new overlord
_KEPT_AT_HOME = 7  # elements that a realm of ordinary care lends to nobody
_LATER = 0.85  # what a gain is worth a season later
_RAID = 0.3  # what a season's pillage is worth


def city_worth(sketch: Sketch, host: Host) -> float:
    return (sketch.lands.settings.score_per_city + sketch.lands.outlook.growth) * host.temper.greed


def vassal_worth(sketch: Sketch, host: Host, vassal: Host) -> float:
    lands = sketch.lands
    return vassal.cities * lands.settings.score_per_tributary_city * lands.outlook.tribute * host.temper.greed


def prize(sketch: Sketch, host: Host, region: str) -> float:
    """A capital is given back, for tribute."""
    owner = sketch.holder(region)
    if owner and owner.realm.capital == region and owner.realm.seated:
        return vassal_worth(sketch, host, owner)
    return city_worth(sketch, host)


def bondage(sketch: Sketch, host: Host) -> float:
    """What it costs a realm to submit."""
    outlook = sketch.lands.outlook
    shame = _LOYALTY + (0 if host.overlord else outlook.freedom)
    return sketch.tribute(host) * outlook.tribute + host.temper.pride * shame


def contingent(sketch: Sketch, host: Host, side: Host, foe: Host) -> int:
    """C7: the elements that a realm would gladly send to one side."""
    if foe.name in host.friends or _goodwill(sketch, host, side) <= _goodwill(sketch, host, foe):
        return 0
    spare = round(host.size - _KEPT_AT_HOME * host.temper.care**0.5)
    return max(0, min(spare, sketch.lands.settings.contingent_size))


def _goodwill(sketch: Sketch, host: Host, other: Host) -> int:
    ties = (other.name in host.friends) + 2 * (other.overlord == host.name) - (other.name in host.enemies)
    return ties - 2 * (other.name == sketch.lands.leader)


def battle_worth(sketch: Sketch, host: Host, foe: Host, won: float = 0.0, lost: float = 0.0) -> float:
    """`won` and `lost` are what else hangs on it."""
    chance = sketch.lands.chance(host, foe)
    usual = sketch.lands.usual_battle
    victory = usual.prestige * host.temper.glory - usual.winner_loses * host.element + won
    defeat = min(host.size, usual.loser_loses) * host.element + _SPITE * usual.prestige + lost
    return chance * victory - (1 - chance) * defeat


def ways_in(sketch: Sketch, region: str, army_inside: bool) -> int:
    """Out of 6, on the next siege roll."""
    rules, siege = sketch.lands.settings, sketch.sieges.get(region)
    needed = rules.siege_needs_against_army if army_inside else rules.siege_needs
    return 7 - needed + sketch.lands.walls(region) + (siege.rolls * rules.siege_eases_by if siege else 0)


@lru_cache(maxsize=1024)
def _siege_course(ways: int, easing: int, rolls: int) -> tuple[float, float]:
    """The chance of taking the city, a late fall counting for less, and the failures to expect."""
    if not rolls:
        return 0.0, 0.0
    now = min(6, max(0, ways)) / 6
    later, failures = _siege_course(ways + easing, easing, rolls - 1)
    return now + (1 - now) * _LATER * later, (1 - now) * (1 + failures)


def siege_course(sketch: Sketch, region: str, army_inside: bool) -> tuple[float, float]:
    ways = ways_in(sketch, region, army_inside)
    return _siege_course(ways, sketch.lands.settings.siege_eases_by, sketch.seasons)


def siege_worth(sketch: Sketch, host: Host, region: str, army_inside: bool) -> float:
    chance, failures = siege_course(sketch, region, army_inside)
    losses = failures * sketch.lands.settings.lost_in_failed_siege
    # The last few elements are worth more, since a small army is anybody's prey.
    return chance * prize(sketch, host, region) - losses * host.element * (1 + 3 / host.size)


def defences(sketch: Sketch, owner: Host, invader: Host, region: str, near: bool) -> dict[str, float]:
    """C6: each answer to an invasion. `near` is whether the owner's army can come."""
    there, submitting = owner.region == region, bondage(sketch, owner)
    harm = submitting if region == owner.realm.capital else city_worth(sketch, owner)
    at_stake = harm + there * owner.size * owner.element
    worths = {STAND: -siege_course(sketch, region, there)[0] * at_stake, SUBMIT: -submitting}
    if near:
        worths[FIGHT] = battle_worth(
            sketch, owner, invader, lost=harm * sketch.lands.settings.city_falls_with_battle
        )
        if there and sketch.refuge(owner):
            worths[WITHDRAW] = -siege_course(sketch, region, False)[0] * harm
    return worths


def defence(sketch: Sketch, owner: Host, invader: Host, region: str, near: bool) -> str:
    if not owner.realm.seated:
        return FIGHT if near else STAND
    worths = defences(sketch, owner, invader, region, near)
    return max(worths, key=worths.__getitem__)


def invasion_worth(sketch: Sketch, host: Host, region: str, near: bool | None = None) -> float:
    """By the answer that the owner is expected to give."""
    owner = sketch.holder(region)
    if owner is None:
        return siege_worth(sketch, host, region, False)
    answer = defence(sketch, owner, host, region, sketch.can_defend(owner, region) if near is None else near)
    if answer == FIGHT:
        return battle_worth(
            sketch,
            host,
            owner,
            won=prize(sketch, host, region) * sketch.lands.settings.city_falls_with_battle,
        )
    if answer == SUBMIT:
        return vassal_worth(sketch, host, owner)
    return siege_worth(sketch, host, region, answer == STAND and owner.region == region)


def attack_worth(sketch: Sketch, host: Host, foe: Host, region: str) -> float:
    """Against an army in a friendly region, which may be about to take it."""
    saved = 0.0
    if sketch.owners.get(region) == host.name:
        harm = bondage(sketch, host) if region == host.realm.capital else city_worth(sketch, host)
        inside = host.region == region
        saved = siege_course(sketch, region, inside)[0] * (harm + inside * host.size * host.element) * _LATER
    return battle_worth(sketch, host, foe, won=saved)


def raid_worth(sketch: Sketch, host: Host, region: str) -> float:
    """R4: of standing in a region to pillage it."""
    lands = sketch.lands
    worthwhile = lands.pillage and lands.years_after and sketch.owners.get(region) in host.enemies
    return _RAID * host.temper.greed**2 if worthwhile else 0.0


def storm_losses(sketch: Sketch, seas: int) -> float:
    rules = sketch.lands.settings
    calm = sketch.seasons == 2 and not rules.storm_in_summer
    return 0.0 if calm else seas * rules.storm_on / 6 * (rules.storm_die + 1) / 2


def deeds(sketch: Sketch, host: Host) -> dict[Deed, float]:
    """Each move that may be worth making."""
    here = host.region or ""
    worths = {(HOLD, here): raid_worth(sketch, host, here)}
    if sketch.is_hostile(host, here):
        siege, owner = sketch.sieges.get(here), sketch.holder(here)
        if siege is None or siege.besieger == host.name:
            worths[BESIEGE, here] = siege_worth(sketch, host, here, bool(owner and owner.region == here))
    elif host.enemies and (foe := sketch.enemy_in(host, here)):
        worths[ATTACK, here] = attack_worth(sketch, host, foe, here)
    if sketch.is_besieged(host):
        return worths
    if not host.enemies and len(sketch.owners) == len(sketch.lands.regions):  # nowhere is hostile
        return worths
    camps = [sketch.hosts[name].region for name in host.enemies]
    for region, way in sketch.ways(host, here, sketch.lands.settings.stages).items():
        storms = storm_losses(sketch, way.seas) * host.element if way.seas else 0.0
        owner_name = sketch.owners.get(region)
        if owner_name is None or owner_name in host.enemies:
            worths[MARCH, region] = _entry_worth(sketch, host, region) - storms
        elif region in camps and owner_name in host.friends and (foe := sketch.enemy_in(host, region)):
            worths[ATTACK, region] = attack_worth(sketch, host, foe, region) - storms
    if len(worths) == 1 and sketch.seasons > 1:
        worths |= _approaches(sketch, host, here)
    return worths


def _entry_worth(sketch: Sketch, host: Host, region: str) -> float:
    if rival := sketch.enemy_in(host, region):
        return battle_worth(sketch, host, rival)
    return -0.1 if region in sketch.sieges else invasion_worth(sketch, host, region)


def _approaches(sketch: Sketch, host: Host, here: str) -> dict[Deed, float]:
    """Marches towards what is more than a season away."""
    worths: dict[Deed, float] = {}
    for region, way in sketch.ways(host, here, sketch.lands.settings.stages * 2).items():
        if way.halt != region and sketch.is_hostile(host, region):
            worth = _entry_worth(sketch, host, region) / 2 - storm_losses(sketch, way.seas) * host.element
            worths[MARCH, way.halt] = max(worth, worths.get((MARCH, way.halt), worth))
    return worths
