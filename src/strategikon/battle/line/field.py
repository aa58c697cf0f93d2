"""The ground, the two armies on it, and how they deploy. Distances are in hundreds of paces."""

from collections.abc import Collection, Container
from dataclasses import field
from functools import cache, lru_cache
from operator import attrgetter

from strategikon.battle.combat_table import CombatTable, Support, Troop
from strategikon.battle.forces import Contingent, Force, Losses
from strategikon.battle.line.plans import Plan, PlanBonus
from strategikon.battle.line.record import Placed, Places, Troops, places_of
from strategikon.battle.roster import Stand, losses_of
from strategikon.battle.terrain import landscape_of
from strategikon.core.dice import Dice
from strategikon.core.frozen import dataclass
from strategikon.core.words import listed

LANES = 14  # each is one element wide
DEPTH = 14  # from one camp to the other
DEPLOYMENT = 3  # how far from its camp a line forms
CREST = DEPTH // 2 + 1  # the defender is uphill until it goes past this
_WINGS = 4  # this many elements deploy outside the general, so that it isn't overlapped at once
_HEAD_START = 3  # of a strong wing, at most: two of them must not begin in contact
_WIDEST = LANES - 2
_NARROWEST = 8  # a line gives up second ranks of +1 before it grows narrower than this


@dataclass(frozen=True, slots=True)
class Ground:
    """Lanes count from 0. The defender chose the field, and so holds the hills."""

    bad_going: tuple[int, ...] = ()
    hills: tuple[int, ...] = ()

    def words(self, defender: str) -> str:
        features = []
        if self.bad_going:
            features.append(f"bad going in {_lanes(self.bad_going)}")
        if self.hills:
            features.append(f"high ground for {defender} in {_lanes(self.hills)}")
        return "; ".join(features) or "level and open"


def _lanes(numbers: tuple[int, ...]) -> str:
    return f"lane{'s' if len(numbers) > 1 else ''} {listed(str(lane + 1) for lane in numbers)}"


LEVEL = Ground()
BESIDE = [[other for other in (lane - 1, lane + 1) if 0 <= other < LANES] for lane in range(LANES)]


@cache
def lanes_from(place: float) -> tuple[int, ...]:
    """Every lane, the nearest first."""
    return tuple(sorted(range(LANES), key=lambda lane: abs(lane - place)))


def roll_ground(dice: Dice, label: str, terrain: str = "") -> Ground:
    """The terrain says how many dice are rolled, and what each face places."""
    landscape = landscape_of(terrain)
    bad_going: set[int] = set()
    hills: set[int] = set()
    for number in range(1, landscape.dice + 1):
        face = dice.roll(f"{label}/ground/{number}")
        if face <= len(landscape.faces):
            feature = landscape.faces[face - 1]
            first = dice.roll(f"{label}/ground/{number}/lane", LANES + 1 - feature.lanes) - 1
            (hills if feature.is_hill else bad_going).update(range(first, first + feature.lanes))
    return Ground(tuple(sorted(bad_going)), tuple(sorted(hills)))


class Element:
    __slots__ = (
        "advance",
        "behind",
        "charged_in",
        "first_blow",
        "flanking",
        "general",
        "kind",
        "lane",
        "name",
        "places",
        "quality",
        "range",
        "realm",
        "speed",
        "troop",
    )
    places: Places  # from when it is put in a lane

    def __init__(
        self, troop: str, kind: Troop, general: bool = False, quality: int = 0, realm: str | None = None
    ) -> None:
        self.troop, self.kind, self.general = troop, kind, general
        self.name = f"{troop}G" if general else troop
        self.speed, self.range = kind.speed, kind.range // 100
        self.quality = quality  # used only in combat, so that no move can reveal it (Q3)
        self.realm = realm  # whose contingent it is in
        self.lane = 0
        self.advance = DEPLOYMENT  # from its own camp
        self.behind: Element | None = None
        self.flanking: Element | None = None
        self.charged_in = 0  # the last bound in which it moved into contact
        self.first_blow: PlanBonus | None = None  # what its plan may add to its first close combat


def _turned(element: Element, foe: Element) -> Placed:
    return element.places[element.advance]._replace(turned=foe.lane - element.lane)


def gap(element: Element, enemy: Element) -> int:
    """How far apart their fronts are; 0 if they are level."""
    return DEPTH - element.advance - enemy.advance


@dataclass(slots=True, eq=False)
class Army:
    force: Force
    defending: bool
    awaited: list[Contingent]
    plan: Plan
    heights: Collection[int]  # the lanes in which it is uphill, as far as the crest
    line: list[Element | None] = field(default_factory=lambda: [None] * LANES)
    reserve: list[Element] = field(default_factory=list)
    raider: Element | None = None  # on its way to the enemy's camp, or holding it
    flankers: list[Element] = field(default_factory=list)  # those that have turned on an enemy's flank
    lost: list[Stand] = field(default_factory=list)
    general_lost: bool = False
    camp_lost: bool = False
    followers_lost: bool = False
    sub_generals: int = 0  # at the start
    shooters: bool = False  # whether it has had any
    rescuer: Element | None = None  # a reserve that attacks the enemy in its camp this bound

    def is_uphill(self, element: Element) -> bool:
        return element.lane in self.heights and element.advance <= CREST

    def reserve_names(self) -> tuple[str, ...]:
        """A big army's reserve may have second ranks too."""
        names: tuple[str, ...] = ()
        for front in self.reserve:
            names += (front.name, front.behind.name) if front.behind else (front.name,)
        return names

    def troops(self) -> Troops:
        """Where its elements stand, for the record."""
        line = [
            _turned(e, e.flanking) if e.flanking else e.places[e.advance] for e in filter(None, self.line)
        ]
        raider = self.raider.places[self.raider.advance] if self.raider else None
        return Troops(tuple(line), self.reserve_names(), raider, self.camp_lost)

    def fronts(self) -> list[Element]:
        return list(filter(None, self.line))

    def beside(self, lane: int) -> list[Element]:
        left, right = self.line[lane - 1] if lane else None, self.line[lane + 1] if lane + 1 < LANES else None
        if left and right:
            return [left, right]
        return [left] if left else [right] if right else []

    def place(self, element: Element, lane: int, advance: int) -> None:
        element.lane, element.advance = lane, advance
        element.places = places_of(element.name, lane, element.behind.name if element.behind else "")
        self.line[lane] = element

    def lose(self, element: Element) -> None:
        """Its second rank, if it has one left, becomes the front."""
        self.lost.append(Stand(element.name, element.troop, element.general, element.realm))
        self.general_lost |= element.general
        if element is self.raider:
            self.raider = None
        elif element in self.reserve:
            self.reserve.remove(element)
        elif element is self.line[element.lane]:
            self.line[element.lane] = None
            if element.behind:
                self.place(element.behind, element.lane, max(0, element.advance - 1))

    def losses(self) -> Losses:
        return losses_of(self.force, self.lost, self.camp_lost)


def deploy(
    force: Force, enemy: Force, ground: Ground, table: CombatTable, lean: int, facing: Army | None, plan: Plan
) -> Army:
    """The attacker sees the army `facing` it, and matches its frontage. `lean` is the wing filled first."""
    defending = facing is None
    army = Army(force, defending, list(force.contingents), plan, _heights(ground, plan) if defending else ())
    quality, *qualities = force.quality or (0,) * (1 + len(force.elements))
    elements = [
        Element(troop, table.troops[troop], False, grade)
        for troop, grade in zip(force.elements, qualities, strict=True)
    ]
    army.sub_generals = sum(map(attrgetter("kind.sub_general"), elements))
    elements.insert(0, Element(force.general, table.troops[force.general], True, quality))
    army.shooters = any(map(attrgetter("range"), elements))
    needed = _strong_wing(elements) if plan.strong_wing else []
    _hold_back(army, elements, len(elements) // plan.one_reserve_in if plan.one_reserve_in else 0, needed)
    if plan.general_in_reserve and army.reserve:
        army.reserve.append(elements.pop(0))
    frontage = max(_NARROWEST, len(facing.fronts()) if facing else 0)
    _form_second_ranks(elements, (enemy.general, *enemy.elements), table, frontage)
    _hold_back(army, elements, len(elements) - _WIDEST)
    wing = _strong_wing(elements) if plan.strong_wing else []
    _form_line(army, [each for each in elements if each not in wing] if wing else elements, ground, lean)
    _form_wing(army, wing, ground, lean)
    if plan.reckless:
        for element in elements:
            element.first_blow = "impetus"
    return army


def _heights(ground: Ground, plan: Plan) -> Collection[int]:
    """K7: a defender that holds its ground has the slopes too, which are the lanes beside a hill."""
    if plan.holds_until:
        return {lane for hill in ground.hills for lane in (hill, *BESIDE[hill])}
    return ground.hills


def _hold_back(army: Army, elements: list[Element], count: int, needed: Container[Element] = ()) -> None:
    if count <= 0:
        return
    spare = [element for element in elements if not element.general and element not in needed]
    for element in sorted(spare, key=attrgetter("kind.reserve_first"))[:count]:
        elements.remove(element)
        army.reserve.append(element)


def _form_second_ranks(
    elements: list[Element], enemy: tuple[str, ...], table: CombatTable, frontage: int
) -> None:
    """Form those that count against a third of the enemy, and take them out of `elements`."""
    troops = frozenset(map(attrgetter("troop"), elements))
    for front, behind, support in _supports(table, troops):
        if 3 * sum(map(support.against.__contains__, enemy)) < len(enemy):
            continue
        seconds = [e for e in elements if e.troop == behind and not e.behind and not e.general]
        for first in [e for e in elements if e.troop == front and not e.behind]:
            if support.bonus < 1 or (support.bonus == 1 and len(elements) <= frontage):
                break
            if first in seconds:
                seconds.remove(first)
            if seconds and first in elements:
                first.behind = seconds.pop(0)
                elements.remove(first.behind)


@lru_cache(maxsize=1024)
def _supports(table: CombatTable, troops: frozenset[str]) -> list[tuple[str, str, Support]]:
    """The second ranks that these troops could form, the strongest first."""
    pairs = filter(troops.issuperset, table.support)
    supports = [(*pair, support) for pair in pairs for support in table.support[pair]]
    return sorted(supports, key=lambda each: -each[2].bonus)


def _strong_wing(elements: list[Element]) -> list[Element]:
    """The fastest third of the line. The general stays with the main body."""
    fastest = sorted((element for element in elements if not element.general), key=lambda e: -e.speed)
    return fastest[: len(elements) // 3]


def _form_wing(army: Army, wing: list[Element], ground: Ground, lean: int) -> None:
    """It forms outward from the end of the line that has more good going beyond it, the fastest last."""
    if not wing:
        return
    taken = [element.lane for element in army.fronts()]
    sides = (range(taken[-1] + 1, LANES), range(taken[0] - 1, -1, -1))[::lean]
    outer, other = sorted(
        sides, key=lambda side: -sum(lane not in ground.bad_going for lane in side[: len(wing)])
    )
    gaps = [lane for lane in range(taken[0], taken[-1]) if not army.line[lane]]
    for element, lane in zip(reversed(wing[: len(outer)]), outer, strict=False):
        army.place(element, lane, DEPLOYMENT + min(element.speed, _HEAD_START))
    # The slowest of it stay in the line if the flank has no room for them.
    for element, lane in zip(wing[len(outer) :], (*other, *gaps), strict=False):
        army.place(element, lane, DEPLOYMENT)


def _middle(army: Army, ground: Ground, width: int) -> float:
    """The line's centre. A defender that holds moves it up to two lanes, to stand on the hills."""
    middle = (LANES - 1) / 2
    if not (army.plan.holds_until and army.defending):
        return middle

    def hills_held(shift: int) -> int:
        return sum(abs(lane - middle - shift) < width / 2 for lane in ground.hills)

    return middle + max((0, -1, 1, -2, 2), key=hills_held)


def _form_line(army: Army, elements: list[Element], ground: Ground, lean: int) -> None:
    """Heavy troops go in the centre, and light ones on the wings and in bad going."""
    waiting = sorted(elements, key=attrgetter("kind.centre_first"))
    for general in [element for element in waiting[-_WINGS:] if element.general]:
        waiting.remove(general)
        waiting.insert(max(0, len(waiting) - _WINGS), general)
    for taken, lane in enumerate(lanes_from(_middle(army, ground, len(waiting)) + lean / 4)):
        if not waiting:
            return
        if lane in ground.bad_going:
            unhindered = [e for e in waiting if e.kind.ignores_bad_going]
            if not unhindered and LANES - taken > len(waiting):
                continue
            element = (unhindered or waiting)[-1]
            waiting.remove(element)
        else:
            element = waiting.pop(0)
        army.place(element, lane, DEPLOYMENT)
