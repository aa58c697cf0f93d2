"""A simplified campaign that is cheap to copy and play on. test_sketch.py holds it to the real rules."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from functools import cached_property, lru_cache, partial
from operator import attrgetter

from strategikon.battle.line import LINE
from strategikon.bots.campaign.goals import Goals
from strategikon.bots.campaign.reach import Reach, Way
from strategikon.bots.campaign.recruiting import recruits
from strategikon.bots.campaign.weights import STEADY, Traits, UsualBattle, outlook_with, usual_battle
from strategikon.bots.matchups import advantage, chance_to_win, trial_correction
from strategikon.campaign.club.garrisons import garrison_name
from strategikon.campaign.kept import for_each, kept
from strategikon.campaign.module import Economy
from strategikon.campaign.position import Position
from strategikon.campaign.roads import refuges_from
from strategikon.campaign.state import Army, Realm, Siege
from strategikon.campaign.steps.battles import plan_of
from strategikon.campaign.steps.calendar import leaders, score_of
from strategikon.campaign.steps.sieges import modifiers
from strategikon.campaign.tasks import MovesTask
from strategikon.campaign.ties import Ties, ties_in

_ELEMENT = 0.5  # an element's worth in points, if a winter rebuilds _USUAL_RECRUITS
_USUAL_RECRUITS = 3
_IN_THE_LAST_YEAR = 0.3
_TRIAL_BATTLES = 56  # against each army that it may meet
_LIKE_ITS_LIST = 0.6  # how much of what trials show of a list holds for the army as it stands
_FOR_A_FITTING_PLAN = 1.2  # multiplies the odds of an advance in line

# A realm's number of cities, their bits, and the elements that they pay for in a winter.
Lands = tuple[int, int, float]
_NO_LAND = (0, 0, 0.0)
Truces = Collection[tuple[str, str]]  # each realm that won't declare war on another, by a pact


@dataclass(slots=True, eq=False)
class SimRealm:
    """A simulated realm."""

    actual: Realm  # the real realm, for whatever a playout doesn't change
    name: str
    prestige: float
    cities: int
    land: int  # its regions, as the bits of Reach
    overlord: str | None
    enemies: frozenset[str]
    friends: frozenset[str]  # including itself
    element: float  # what an element is worth to it, in points
    traits: Traits
    armies: list["SimArmy"]

    def copy(self) -> "SimRealm":
        copy = SimRealm(*_ALL_FIELDS(self))  # several times quicker than dataclasses.replace
        copy.armies = [SimArmy(army.actual, army.name, copy, army.region, army.size) for army in self.armies]
        return copy

    @property
    def main_army(self) -> "SimArmy":
        return max(self.armies, key=SIZE) if len(self.armies) > 1 else self.armies[0]


@dataclass(slots=True, eq=False)
class SimArmy:
    """A simulated army, whose elements are only a number."""

    actual: Army
    name: str
    realm: SimRealm
    region: str | None
    size: float


SIZE = attrgetter("size")
_ALL_FIELDS = attrgetter(*(each.name for each in fields(SimRealm)))


@lru_cache(maxsize=8)
def _constants(economy: Economy) -> tuple[Reach, set[int], UsualBattle]:
    """All the decisions in a campaign share these.

    A sketch knows its season only by how many are left, so the summer is given in that way.
    """
    world = economy.world
    summer = {len(world.seasons) - world.seasons.index(season) for season in world.summer}
    return Reach(world), summer, usual_battle(world.settings)


class Facts:
    """The facts that no playout changes. Most decisions need few of them, so they are worked out lazily."""

    def __init__(self, position: Position, searcher: str | None) -> None:
        world = position.world
        self.position = position
        self.searcher = searcher  # the seat that knows its odds from trial battles, if one does
        self.settings = world.settings
        # W4: a search knows that instructions answer an invasion, and not a judgement on the spot.
        self.instructed = bool(searcher) and world.settings.written
        self.regions = world.regions
        self.reach, self.summer, self.usual_battle = _constants(position.house.economy)
        self.barren = position.house.regions_not_raising(position)
        self.years_after = world.years_after(position.state.year)
        self.outlook = outlook_with(self.years_after)
        self.pillage = "pillage" in position.house.field_verbs
        self.goals = Goals(position, self.reach.bit) if world.victory or world.goals else None
        self._walls: dict[str, int] = {}
        self._advantages: dict[tuple[str, str], float] = {}
        self._sails: dict[str, bool] = {}
        self.ways: dict[object, dict[str, Way]] = {}  # kept by `Sketch.ways`
        self.invasions: dict[object, tuple[str, float]] = {}  # kept by `judgement.expected_invasion`

    @cached_property
    def recruits(self) -> Mapping[str, float]:
        """The elements that each region pays for in a winter."""
        return recruits(self.position, self.barren)

    @cached_property
    def leader(self) -> str | None:
        """The realm that is ahead of all others, if one is."""
        first = leaders(self.position)
        if self.goals and first:
            position, goals = self.position, self.goals
            scores = {
                r.name: score_of(position, r.name).total + goals.now(r.name) for r in position.playing()
            }
            first = tuple(name for name in scores if scores[name] == max(scores.values()))
        return first[0] if len(first) == 1 else None

    @cached_property
    def figures(self) -> dict[str, int]:
        """X1: what a club's own figures add to each realm's score."""
        return {name: score_of(self.position, name).for_figures for name in self.position.world.realms}

    def walls(self, region: str) -> int:
        if region not in self._walls:
            self._walls[region] = sum(amount for _, amount in modifiers(self.position, region))
        return self._walls[region]

    def sails(self, army: SimArmy) -> bool:
        if army.name not in self._sails:
            self._sails[army.name] = self.position.house.bars_march(self.position, army.actual, 1) is None
        return self._sails[army.name]

    def chance(self, army: SimArmy, foe: SimArmy, lent: int = 0) -> float:
        """The first army's estimate of its chance to win. `lent` is its lead in lent elements."""
        pair = army.name, foe.name
        if pair not in self._advantages:
            table = self.position.world.combat_table
            ours, theirs = army.actual.elements, foe.actual.elements
            self._advantages[pair] = advantage(table, ours, theirs)
            if army.realm.name == self.searcher and ours and theirs:
                self._advantages[pair] *= self._by_trials(army, foe)
        return chance_to_win(army.size, foe.size, self._advantages[pair], lent)

    def _by_trials(self, army: SimArmy, foe: SimArmy) -> float:
        table, enemy = self.position.world.combat_table, foe.realm.actual
        home = self.regions[enemy.capital].terrain if enemy.role == "garrison" else None
        battles = _TRIAL_BATTLES if home is None else _TRIAL_BATTLES // 2  # there may be many garrisons
        ours, theirs = self._for_trials(army), self._for_trials(foe)
        # The plan may be chosen afresh: in each season of written orders, or for each table battle.
        is_afresh = self.instructed or self.settings.battles == "table"
        plan = LINE if is_afresh else plan_of(self.position, army.realm.name)
        found = trial_correction(table, ours, theirs, battles, plan, home)
        found **= _LIKE_ITS_LIST if self.position.world.has_several_armies else 1
        return found * (_FOR_A_FITTING_PLAN if is_afresh else 1)

    def _for_trials(self, army: SimArmy) -> tuple[str, ...]:
        """Trial battles are slow, so where there are many armies each one's list stands for it."""
        world = self.position.world
        setup = world.realms.get(army.realm.name) if world.has_several_armies else None
        if setup is None:
            return army.actual.elements
        army_list = next((each.army_list for each in setup.armies if each.name == army.name), setup.army_list)
        return army_list.pick().with_general

    def is_fatal(self, taker: SimRealm) -> bool:
        """O4: whether a realm that loses its capital to this one is out of the game."""
        rules = self.settings
        return rules.capital_lost != "choice" or (taker.actual.seated and not rules.tribute)


@dataclass(slots=True)
class Sketch:
    facts: Facts
    realms: dict[str, SimRealm]
    owners: dict[str, str]
    sieges: dict[str, Siege]
    seasons: int  # the seasons of marching left this year, including this one
    truces: Truces = ()
    yielding: frozenset[str] = frozenset()  # W4: the realms that would submit rather than stand a siege
    fought: list[tuple[str, str, str]] = field(default_factory=list)  # each attacker, defender and region
    armies: dict[str, SimArmy] = field(init=False)

    def __post_init__(self) -> None:
        self.armies = {army.name: army for realm in self.realms.values() for army in realm.armies}

    def copy(self) -> "Sketch":
        realms = {name: realm.copy() for name, realm in self.realms.items()}
        owners, sieges = dict(self.owners), dict(self.sieges)
        return Sketch(self.facts, realms, owners, sieges, self.seasons, self.truces, self.yielding)

    def holder(self, region: str) -> SimRealm | None:
        return self.realms.get(self.owners.get(region, ""))

    def is_hostile(self, realm: SimRealm, region: str) -> bool:
        owner = self.owners.get(region)
        return owner is None or owner in realm.enemies

    def inside(self, region: str) -> list[SimArmy]:
        """The armies there that belong to its owner."""
        owner = self.holder(region)
        return [army for army in owner.armies if army.region == region] if owner else []

    def is_besieged(self, army: SimArmy) -> bool:
        return army.region in self.sieges and self.owners.get(army.region or "") == army.realm.name

    def enemy_in(self, realm: SimRealm, region: str) -> SimArmy | None:
        """A hostile army that is not the region's own. Of one realm's, it is the largest."""
        for army in self.armies.values():
            if (
                army.region == region
                and army.realm.name in realm.enemies
                and army.realm is not self.holder(region)
            ):
                return max([each for each in army.realm.armies if each.region == region], key=SIZE)
        return None

    def garrison(self, region: str) -> SimArmy | None:
        army = self.armies.get(garrison_name(region)) if self.facts.regions[region].garrison else None
        return army if army and army.region else None

    def refuge(self, army: SimArmy) -> str | None:
        def is_friendly(region: str) -> bool:
            return self.owners.get(region) in army.realm.friends

        world, has_enemy = self.facts.position.world, partial(self.enemy_in, army.realm)
        return next(refuges_from(world, army.region or "", is_friendly, has_enemy), None)

    def tribute(self, realm: SimRealm) -> int:
        """The points that a realm scores for its tributaries."""
        cities = 0
        for other in self.realms.values():
            if other.overlord == realm.name:
                cities += other.cities
        return cities * self.facts.settings.score_per_tributary_city

    def in_reach(self, armies: Iterable[SimArmy], region: str) -> list[SimArmy]:
        """C6, C7: those of the armies that could give battle there, or send a contingent."""
        stages = self.facts.settings.reach
        near = self.facts.reach.within(region, stages)
        return [
            army
            for army in armies
            if army.region in near
            and not self.is_besieged(army)
            and (army.region == region or region in self.ways(army, army.region, stages))
        ]

    def defender(self, realm: SimRealm, region: str) -> SimArmy | None:
        """The largest of a realm's armies that could give battle there."""
        armies = self.in_reach(realm.armies, region)
        return max(armies, key=SIZE) if len(armies) > 1 else armies[0] if armies else None

    def ways(self, army: SimArmy, start: str, stages: int) -> dict[str, Way]:
        friendly = 0
        for name in army.realm.friends:
            friendly |= self.realms[name].land
        facts, case = self.facts, (army.name, start, stages, friendly)
        if (ways := facts.ways.get(case)) is None:
            ways = facts.ways[case] = facts.reach.starting(start, stages, friendly, facts.sails(army))
        return ways


def sketch_of(position: Position, seat: str, traits: Traits, searching: bool, truces: Truces = ()) -> Sketch:
    """The campaign as one seat sees it. The seat assumes that all the others play steady.

    Other sketches share its realms, so only a copy may be played on.
    """
    state, facts = position.state, Facts(position, seat if searching else None)
    lands, ties, goes_on = _lands(position, facts.barren), ties_in(position), facts.years_after != 0
    arguments = {
        name: (realm, ties[name], lands.get(name, _NO_LAND), traits if name == seat else STEADY, goes_on)
        for name, realm in state.realms.items()
        if not realm.out
    }
    realms, seasons = for_each(position, _sketched, arguments), list(map(type, state.plan)).count(MovesTask)
    return Sketch(facts, realms, dict(state.owners), dict(state.sieges), seasons, truces)


def _sketched(realm: Realm, ties: Ties, lands: Lands, traits: Traits, goes_on: bool) -> SimRealm:
    """`goes_on` is false in the campaign's last year."""
    (cities, land, raised), (friends, enemies) = lands, ties
    scarcity = 2 * _USUAL_RECRUITS / (_USUAL_RECRUITS + raised / len(realm.armies))
    element = _ELEMENT * (scarcity if goes_on else _IN_THE_LAST_YEAR) * traits.care
    sketched = SimRealm(
        realm, realm.name, realm.prestige, cities, land, realm.overlord, enemies, friends, element, traits, []
    )
    sketched.armies = [SimArmy(army, army.name, sketched, army.region, army.size) for army in realm.armies]
    return sketched


@kept("owners", "books")
def _lands(position: Position, barren: frozenset[str]) -> Mapping[str | None, Lands]:
    reach, raised = _constants(position.house.economy)[0], recruits(position, barren)
    return {
        name: (len(cities), reach.bits(cities), sum(map(raised.__getitem__, cities)))
        for name, cities in position.cities_by_owner().items()
    }
