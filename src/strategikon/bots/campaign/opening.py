"""The year's opening: where to start, whom to fight and whom to befriend."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, combinations
from random import Random
from typing import NamedTuple

from strategikon.bots.bot import Decision
from strategikon.bots.campaign import instructing, judgement, regrouping
from strategikon.bots.campaign.context import Context, decision
from strategikon.bots.campaign.playout import TrialDice, play_year, prospect, trust
from strategikon.bots.campaign.recruiting import mercenaries
from strategikon.bots.campaign.sketch import SIZE, SimArmy, SimRealm, Sketch
from strategikon.bots.racing import best_option
from strategikon.campaign.army_orders import ArmyOrder
from strategikon.campaign.commands import AskLeave, Declare, Start
from strategikon.core.words import counted, listed

_NOISE = 0.25
_EXPOSURE, _DELAY, _STAGE = 0.3, 2.0, 0.01  # in points: an unguarded capital, a season, a stage
_TOGETHER = 1.0  # in points, for starting within reach of the realm's largest army
_OPENING_WORK = 2  # times the work for a move, since a whole year depends on the opening
_MOST_FOES, _MOST_STARTS = 5, 3  # the most that a search considers
_MOST_POSTS = 4  # the same, for each army once the wars are chosen


class Aim(NamedTuple):
    worth: float
    region: str
    start: str


class Plan(NamedTuple):
    start: str | None  # of the largest army
    wars: tuple[str, ...]
    allies: tuple[str, ...]
    aim: str | None = None
    posts: tuple[tuple[str, str], ...] = ()  # each army's start, once a search has chosen them


Aims = Mapping[str | None, Aim]  # the best aim against each realm; the key None is for neutrals


def _all_aims(sketch: Sketch, army: SimArmy, seasons: int = 1) -> Iterator[Aim]:
    """The aims within so many seasons' march. Starts are secret, so every army is assumed near."""
    realm, stages, worths = army.realm, sketch.facts.settings.stages, dict[str, float]()
    spared = {
        name
        for name, other in sketch.realms.items()
        if (realm.name, name) in sketch.truces or not _may_fight(realm, other)
    }
    for start in _cities(sketch, realm) if army.size else ():
        near, capital = sketch.ways(army, start, stages), realm.actual.capital
        exposure = 0.0 if capital == start or capital in near else _EXPOSURE
        for region, way in (sketch.ways(army, start, stages * seasons) if seasons > 1 else near).items():
            if sketch.owners.get(region) in spared:
                continue
            if region not in worths:
                worths[region] = judgement.invasion_worth(sketch, army, region, anywhere=True)
            storms = judgement.storm_losses(sketch, way.seas) * realm.element if way.seas else 0.0
            delay = (_DELAY if way.halt != region else 0.0) + _STAGE * way.stages
            yield Aim(worths[region] - storms - exposure - delay, region, start)


def aims_of(sketch: Sketch, realm: SimRealm, seasons: int = 1) -> Aims:
    """The best aims of a realm's largest army."""
    aims: dict[str | None, Aim] = {}
    for aim in _all_aims(sketch, realm.main_army, seasons):
        foe = sketch.owners.get(aim.region)
        if foe not in aims or aim > aims[foe]:
            aims[foe] = aim
    return aims


def _guard_post(sketch: Sketch, army: SimArmy) -> str | None:
    """An army with no aim starts at home, or where it covers the most cities that invaders threaten."""
    position, realm, rules = sketch.facts.position, army.realm, sketch.facts.settings
    home, year = position.home(realm.name), position.state.year
    peoples = position.world.invaders.values()
    threatened = {r for p in peoples if not p.years or any(year in span for span in p.years) for r in p.lands}
    for foe in sketch.armies.values():
        if foe.region and foe.realm.actual.role == "settlers":
            threatened.update(sketch.ways(foe, foe.region, rules.stages))
    threatened = {region for region in threatened if sketch.owners.get(region) == realm.name}

    def cover(start: str) -> tuple[bool, int, bool]:
        covered = {start, *sketch.ways(army, start, rules.reach)}
        return home in covered, len(threatened & covered), start == home

    return max(_cities(sketch, realm), key=cover) if threatened else home


def _cities(sketch: Sketch, realm: SimRealm) -> list[str]:
    return [region for region in sketch.facts.regions if sketch.owners.get(region) == realm.name]


def _is_bound(realm: SimRealm, other: SimRealm) -> bool:
    return other is realm or other.name == realm.overlord or other.overlord == realm.name


def _may_fight(realm: SimRealm, other: SimRealm) -> bool:
    has_leave = not realm.overlord or other.name in realm.actual.leave or not other.actual.seated
    return has_leave and not _is_bound(realm, other)


def _neighbours(sketch: Sketch, realm: SimRealm) -> set[str | None]:
    regions = sketch.facts.regions
    return {sketch.owners.get(region) for city in _cities(sketch, realm) for region in regions[city].routes}


class OpeningPlanner:
    """Makes one realm's plans for the opening, without searching."""

    def __init__(self, sketch: Sketch, realm: SimRealm, seasons: int = 1) -> None:
        self.sketch, self.realm = sketch, realm
        armies = [army for army in realm.armies if army.region or not army.size]  # the others start at home
        self.main, *others = sorted(armies or realm.armies, key=SIZE, reverse=True)
        self.aims = aims_of(sketch, realm, seasons)
        self.post = _guard_post(sketch, self.main) if self.main.size else None
        self._lesser_aims = {army: list(_all_aims(sketch, army)) for army in others if army.size}
        self._starts: dict[Plan, dict[str, str]] = {}
        self.rivals = [r.name for r in sketch.realms.values() if r.actual.seated and not _is_bound(realm, r)]
        near = _neighbours(sketch, realm) if realm.traits.care <= 1 else set()
        # Distant realms make safe allies, and nobody helps the leader.
        safe = [name for name in self.rivals if name not in near or name in realm.friends]
        self.liked = [name for name in safe if name != sketch.facts.leader]

    def plan(self, chance: Random) -> Plan:
        noisy = {foe: aim.worth * (1 + chance.uniform(-_NOISE, _NOISE)) for foe, aim in self.aims.items()}
        war_for = self.realm.traits.war_for
        wanted = [foe for foe in noisy if noisy[foe] > (war_for if foe in self.rivals else 0)]
        if not wanted:
            return self.plan_for((), None)
        foe = max(wanted, key=noisy.__getitem__)
        return self.plan_for((foe,) if foe in self.rivals and foe else (), self.aims[foe])

    def plan_for(self, wars: tuple[str, ...], aim: Aim | None) -> Plan:
        allies = tuple(name for name in self.liked if name not in wars)
        return Plan(aim.start if aim else self.post, wars, allies, aim.region if aim else None)

    def worth(self, plan: Plan) -> float:
        """That of its aim, if it starts in the right place for it, less the price of its wars."""
        aims = (aim.worth for aim in self.aims.values() if (aim.region, aim.start) == (plan.aim, plan.start))
        return next(aims, 0.0) - self.realm.traits.war_for * len(plan.wars)

    def starts(self, plan: Plan) -> dict[str, str]:
        """Where each army starts. The lesser ones take other aims, near the largest if they can."""
        if plan.start is None:
            return {}
        if plan.posts:
            return dict(plan.posts)
        if plan not in self._starts:
            sketch, starts, taken = self.sketch, {self.main.name: plan.start}, {plan.aim}
            near = {plan.start, *sketch.ways(self.main, plan.start, sketch.facts.settings.reach)}
            for army, aims in self._lesser_aims.items():
                able = [
                    aim._replace(worth=aim.worth + (_TOGETHER if aim.start in near else 0))
                    for aim in aims
                    if aim.worth > 0 and aim.region not in taken
                    if (foe := sketch.owners.get(aim.region)) in plan.wars or foe not in self.rivals
                ]
                aim = max(able, default=None)
                starts[army.name] = aim.start if aim else self._beside(army, plan.start, near)
                taken.add(aim.region if aim else None)
            self._starts[plan] = starts
        return self._starts[plan]

    def _beside(self, army: SimArmy, start: str, near: set[str]) -> str:
        """The city near the largest army from which this one covers the capital and most of the realm."""
        sketch, cities = self.sketch, _cities(self.sketch, self.realm)

        def cover(city: str) -> tuple[bool, int]:
            covered = {city, *sketch.ways(army, city, sketch.facts.settings.reach)}
            return self.realm.actual.capital in covered, len(covered.intersection(cities))

        return max((city for city in cities if city in near), key=cover, default=start)

    def plans(self) -> Iterator[Plan]:
        """The plans worth searching: peace, war on one, two or all realms in reach, and other starts."""
        ranked = sorted(self.aims, key=self.aims.__getitem__, reverse=True)
        foes = [foe for foe in ranked if foe and foe in self.rivals][:_MOST_FOES]
        singles = [self.plan_for((foe,), self.aims[foe]) for foe in foes]
        quiet = [self.plan_for((), self.aims[foe]) for foe in ranked if foe not in self.rivals]
        yield from (*singles, *quiet, self.plan_for((), None))
        all_at_once = [tuple(foes)] if len(foes) > 2 else []
        for wars in (*combinations(foes[:3], 2), *all_at_once):
            yield self.plan_for(wars, self.aims[wars[0]])
        is_lone = self.main.size and not self._lesser_aims  # several armies have a search of their own
        for plan in (*singles, *quiet, self.plan_for((), None))[:2] if is_lone else ():
            starts = [city for city in _cities(self.sketch, self.realm) if city != plan.start]
            yield from (plan._replace(start=city) for city in starts[:_MOST_STARTS])

    def other_starts(self, plan: Plan, army: SimArmy) -> list[Plan]:
        """The plan with one army elsewhere: at home, or where its two best aims are worth most."""
        sketch, starts = self.sketch, self.starts(plan)
        worths: dict[str, list[float]] = {city: [] for city in _cities(sketch, self.realm)}
        for aim in _all_aims(sketch, army):
            if (foe := sketch.owners.get(aim.region)) in plan.wars or foe not in self.rivals:
                worths[aim.start].append(max(0.0, aim.worth))
        ranked = sorted(worths, key=lambda city: -sum(sorted(worths[city])[-2:]))
        cities = dict.fromkeys([starts[army.name], *ranked[:_MOST_POSTS], self.post or ranked[0]])
        return [plan._replace(posts=tuple((starts | {army.name: city}).items())) for city in cities]

    def other_wars(self, plan: Plan) -> list[Plan]:
        """The plan with one war more or less."""
        foes = [foe for foe in self.rivals if foe in self.aims]
        wars = [tuple(n for n in foes if (n in plan.wars) != (n == foe)) for foe in foes]
        return [plan, *(self.among_friends(plan._replace(wars=each)) for each in wars)]

    def among_friends(self, plan: Plan) -> Plan:
        """An ally opens its roads and sends no contingent against us, so a search seeks all allies."""
        return plan._replace(allies=tuple(name for name in self.rivals if name not in plan.wars))


def opening(context: Context) -> Decision:
    if context.work and context.position.settings.written:
        context = regrouping.with_recruits(context)
    # Only a playout can tell whether a war that is two seasons' march away will pay.
    planner = OpeningPlanner(context.sketch, context.own, seasons=2 if context.work else 1)
    plan = _searched(context, planner) if context.work else planner.plan(context.chance)
    stances = {name: "ally" if name in plan.allies else "peace" for name in planner.rivals}
    stances |= dict.fromkeys(plan.wars, "war")
    several = len(context.realm.armies) > 1
    starts = [
        ArmyOrder(a, Start(city)) if several else Start(city) for a, city in planner.starts(plan).items()
    ]
    orders = [*starts, *(Declare(stance, name) for name, stance in stances.items())]
    offered = context.prompt.offered()
    legal = [order for order in map(str, orders) if order in offered]
    return decision(legal, _why(context, plan), _ask_leave(context))


def _ask_leave(context: Context) -> tuple[AskLeave, ...]:
    """A tributary asks for the war that would pay best, among those that its overlord might allow."""
    sketch, lord = context.sketch, context.sketch.realms.get(context.own.overlord or "")
    if not lord or context.realm.leave or any(offer.by == context.seat for offer in context.state.proposals):
        return ()
    targets = [n for n, other in sketch.realms.items() if other.actual.seated and n not in lord.friends]
    unbound = context.own.copy()
    unbound.actual = replace(context.realm, leave=tuple(targets))
    aims = {foe: aim for foe, aim in aims_of(sketch, unbound).items() if foe in targets and aim.worth > 0}
    return (AskLeave(max(aims, key=aims.__getitem__) or ""),) if aims else ()


def _why(context: Context, plan: Plan) -> str:
    if plan.wars:
        return f"{plan.aim} looks within our grasp, so it is war with {listed(plan.wars)}."
    if plan.aim:
        return f"{plan.aim} can be had without declaring war."
    if context.realm.overlord and not context.realm.leave:
        return "A tributary without leave keeps the peace."
    return f"No war would pay this year, with {counted(len(context.realm.elements), 'element')}."


def _searched(context: Context, own: OpeningPlanner) -> Plan:
    sketch, seat = context.sketch, context.seat
    plans = list(dict.fromkeys(map(own.among_friends, own.plans())))
    if len(plans) == 1:
        return plans[0]
    names = [realm.name for realm in sketch.realms.values() if realm.actual.seated]
    others = {name: OpeningPlanner(sketch, sketch.realms[name]) for name in names if name != seat}
    hired = {name: mercenaries(context.position, name) for name in names}
    dice, guesses = TrialDice(sketch, context.chance), list[dict[str, Plan]]()
    invaders = [army.name for army in sketch.armies.values() if army.realm.actual.role == "settlers"]
    movers = [[army.name for army in sketch.realms[name].armies] for name in names]
    trials = _OPENING_WORK * context.work // (sum(map(len, movers)) * (sketch.seasons + 1))
    trusted = {plan: trust(sketch, trials // len(plans)) * own.worth(plan) for plan in plans}

    def trial(plan: Plan, number: int) -> float:
        while len(guesses) <= number:
            guesses.append({name: other.plan(context.chance) for name, other in others.items()})
        copy = _opened(sketch, guesses[number] | {seat: plan}, others | {seat: own}, hired)
        if sketch.facts.instructed and instructing.is_foreseen(number):
            copy.yielding = instructing.yielding(copy, seat)
        first = number % len(names)
        order = [*invaders, *chain(*movers[first:], *movers[:first])]
        play_year(copy, [order] * sketch.seasons, dice.luck(number))
        return prospect(copy, seat)

    best = best_option(plans, lambda plan, number: trial(plan, number) + trusted[plan], trials)
    if len(own.starts(best)) < 2:
        return best
    # Several armies have too many plans to try them all, so the best is improved one part at a time.
    share = trials // len(own.starts(best))
    for name in reversed(own.starts(best)):
        best = best_option(own.other_starts(best, sketch.armies[name]), trial, share)
    return best_option(own.other_wars(best), trial, share)


def _opened(
    sketch: Sketch,
    plans: Mapping[str, Plan],
    planners: Mapping[str, OpeningPlanner],
    hired: Mapping[str, int],
) -> Sketch:
    opened = sketch.copy()
    for name, plan in plans.items():
        realm, starts = opened.realms[name], planners[name].starts(plan)
        for army in realm.armies:
            army.region = starts.get(army.name, sketch.facts.position.home(name)) if army.size else None
        realm.enemies |= {other for other in plans if other in plan.wars or name in plans[other].wars}
        if starts and realm.enemies:
            realm.main_army.size += hired[name]
        allies = {other for other in plan.allies if name in plans[other].allies}
        realm.friends = realm.friends.difference(realm.actual.allies) | allies
    return opened
