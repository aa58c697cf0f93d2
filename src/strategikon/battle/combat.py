"""K1 to K4: one close combat or one shot, and its exact odds."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from strategikon.battle.combat_table import FATES, CombatTable, Fate, Support, Verdict, situation
from strategikon.core.errors import Illegal
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import Table

WAYS = 36  # that two dice can fall
QUALITY_NAMES = {1: "superior", 0: "ordinary", -1: "inferior"}

Term = tuple[str, int]  # the name and value of a factor or modifier


class Fighter(NamedTuple):
    """An element and its situation."""

    troop: str
    general: bool = False
    quality: int = 0
    bad_going: bool = False
    behind: str | None = None  # the type of its second rank
    overlaps: int = 0  # against it at a corner, not counting a flank contact
    flanked: bool = False  # an enemy is on its flank or rear
    charging: bool = False  # it moved into contact this bound
    uphill: bool = False
    in_camp: bool = False
    in_city: bool = False  # or in a fort
    beside: str | None = None  # the troop of a friend that is level with it
    side_overlaps: int = 0  # overlaps by enemies along its side
    free: tuple[Term, ...] = ()  # modifiers that the players name themselves

    @property
    def name(self) -> str:
        return f"{self.troop}G" if self.general else self.troop


Kinds = dict[str, Fighter]  # one fighter for each kind of element in an army, by name


class Combat(NamedTuple):
    """In shooting, the first shoots at the second."""

    first: Fighter
    second: Fighter
    shooting: bool = False
    shot_back: bool = False
    extra_shooters: int = 0


@dataclass(frozen=True, slots=True)
class Score:
    """One element's die, and what it adds."""

    die: int
    terms: tuple[Term, ...]  # the factor, then the modifiers

    @property
    def total(self) -> int:
        return self.die + total_of(self.terms)

    def words(self) -> str:
        """Such as "rolled 4 + 3 factor - 1 overlap = 6"."""
        terms = " ".join(f"{'-' if value < 0 else '+'} {abs(value)} {name}" for name, value in self.terms)
        return f"rolled {self.die} {terms} = {self.total}"


def total_of(terms: tuple[Term, ...]) -> int:
    return sum([value for _, value in terms])


class Stance:
    """One element's half of a combat: what it adds to its die, and what happens if it doesn't win."""

    __slots__ = ("adds", "beaten", "doubled", "scores", "supporter_dies", "terms", "tied")

    def __init__(self, terms: tuple[Term, ...], ends: tuple[Fate, Fate, Fate], supporter_dies: bool) -> None:
        self.terms, self.adds = terms, total_of(terms)
        self.scores = {die: Score(die, terms) for die in range(1, 7)}
        self.tied, self.beaten, self.doubled = ends
        self.supporter_dies = supporter_dies

    def fate(self, total: int, enemy_total: int) -> Fate:
        if total >= enemy_total:
            return self.tied if total == enemy_total else "stands"
        return self.doubled if is_doubled(total, enemy_total) else self.beaten


_shared_stance = lru_cache(maxsize=4096)(Stance)  # many situations come to the same thing


def stance(
    table: CombatTable,
    own: Fighter,
    enemy: Fighter,
    shooting: bool = False,
    attacked: bool = True,
    extra_shooters: int = 0,
) -> Stance:
    """An element that shoots is not `attacked` unless its target shoots back."""
    terms = _terms(table, own, enemy, shooting, attacked)
    if extra_shooters:
        terms += (("more shooters", extra_shooters * table.modifiers.extra_shooter),)
    if not attacked:
        return _shared_stance(terms, ("stands", "stands", "stands"), False)
    at_a_camp = own.in_camp or own.in_city or enemy.in_camp or enemy.in_city
    ends = _ends(table, own.troop, enemy.troop, own.bad_going, shooting, own.charging, own.flanked, at_a_camp)
    return _shared_stance(terms, ends, supporter_dies(table, own, enemy.troop, shooting))


@lru_cache(maxsize=4096)
def _ends(
    table: CombatTable,
    own: str,
    enemy: str,
    bad_going: bool,
    shooting: bool,
    charging: bool,
    flanked: bool,
    at_a_camp: bool,
) -> tuple[Fate, Fate, Fate]:
    """What happens to an element that ties, is beaten, or is doubled."""
    troop, holds = table.troops[own], situation(bad_going, shooting, charging)

    def fate(verdicts: tuple[Verdict, ...], usual: Fate) -> Fate:
        for verdict in verdicts:
            if enemy in verdict.enemies and verdict.conditions <= holds:
                usual = verdict.fate
                break
        if usual == "recoils" and troop.never_recoils:
            return "stands"
        # A flight begins with a recoil.
        return "destroyed" if flanked and usual != "stands" else usual

    tied = "stands" if at_a_camp and not table.modifiers.ties_at_camps else fate(troop.tied, "stands")
    return tied, fate(troop.beaten, "recoils"), fate(troop.doubled, "destroyed")


@lru_cache(maxsize=4096)
def stances(table: CombatTable, combat: Combat) -> tuple[Stance, Stance]:
    first, second, shooting = combat.first, combat.second, combat.shooting
    return (
        stance(table, first, second, shooting, attacked=combat.shot_back or not shooting),
        stance(table, second, first, shooting, extra_shooters=combat.extra_shooters),
    )


def terms_of(table: CombatTable, combat: Combat) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    """What each of the two adds to its die."""
    first, second = stances(table, combat)
    return first.terms, second.terms


def _terms(
    table: CombatTable, own: Fighter, enemy: Fighter, shooting: bool, attacked: bool
) -> tuple[Term, ...]:
    troop, modifiers, mounted = table.troops[own.troop], table.modifiers, table.types.mounted
    factor = troop.mounted if enemy.troop in mounted else troop.foot
    if shooting and troop.shooting is not None:
        factor = troop.shooting
    if shooting and attacked and troop.shot_at is not None:
        factor = troop.shot_at
    if own.in_city and troop.in_city is not None:
        factor = troop.in_city
    terms = [("factor", factor), *own.free]
    if attacked:
        if own.general or troop.sub_general:
            terms.append(("general", modifiers.general))
        if own.in_city:
            terms.append(("city", modifiers.camp) if troop.civilians else ("garrison", modifiers.garrison))
        elif own.in_camp and own.troop not in mounted:
            terms.append(("camp", modifiers.camp))
    return tuple(terms) if shooting else (*terms, *_close_combat_terms(table, own, enemy))


def _close_combat_terms(table: CombatTable, own: Fighter, enemy: Fighter) -> list[Term]:
    troop, modifiers, mounted = table.troops[own.troop], table.modifiers, table.types.mounted
    terms: list[Term] = []
    shares_it = enemy.bad_going and own.troop in mounted and modifiers.mounted_share_bad_going
    if (own.bad_going or shares_it) and not troop.ignores_bad_going:
        terms.append(("bad going", modifiers.bad_going))
    if own.uphill:
        terms.append(("uphill", modifiers.uphill))
    if own.behind and (support := rear_support(table, own, enemy.troop)):
        terms.append(("rear support", support.bonus))
    if troop.bonuses and not own.bad_going:
        fitting = (b for b in troop.bonuses if enemy.troop in b.against)
        terms += {b.name: b.bonus for b in fitting if not b.beside or own.beside in b.beside}.items()
    if overlaps := own.side_overlaps + (0 if troop.ignores_corner_overlaps else own.overlaps):
        terms.append(("overlapped", overlaps * modifiers.overlap))
    if own.flanked:
        terms.append(("flanked", modifiers.overlap))
    if own.quality:
        terms.append((QUALITY_NAMES[own.quality], own.quality))
    return terms


def rear_support(table: CombatTable, own: Fighter, enemy: str) -> Support | None:
    """K3: what an element's second rank gives it in close combat with this type, if anything."""
    for support in table.support.get((own.troop, own.behind or ""), ()):
        if enemy in support.against and (support.in_bad_going or not own.bad_going):
            return support
    return None


@lru_cache(maxsize=1024)
def gives_side_support(table: CombatTable, friend: str, troop: str) -> bool:
    """E4: whether a friend beside this troop helps it against some enemies."""
    return any(friend in bonus.beside for bonus in table.troops[troop].bonuses)


def supporter_dies(table: CombatTable, own: Fighter, enemy: str, shooting: bool) -> bool:
    """K3: whether the second rank is lost too, when the element in front is destroyed."""
    support = None if shooting else rear_support(table, own, enemy)
    return support is not None and support.dies_too


def is_doubled(total: int, enemy_total: int) -> bool:
    return total < enemy_total and total * 2 <= enemy_total


def fates(table: CombatTable, combat: Combat, first_total: int, second_total: int) -> tuple[Fate, Fate]:
    first, second = stances(table, combat)
    return first.fate(first_total, second_total), second.fate(second_total, first_total)


def check(table: CombatTable, combat: Combat) -> None:
    """Refuse a combat that could not happen."""
    first, second = combat.first, combat.second
    if table.troops[first.troop].civilians and table.troops[second.troop].civilians:
        raise Illegal("Camp followers never leave their camp.", "K2")
    for place in ("uphill", "charging", "in_camp", "in_city"):
        if getattr(first, place) and getattr(second, place):
            raise Illegal(f"Only one of the two can be {place.replace('_', ' ')}.", "K3")
    for own in (first, second):
        if own.behind and (own.troop, own.behind) not in table.support:
            raise Illegal(f"{own.behind} give no rear support to {own.troop}.", "K3")
        if own.beside and not gives_side_support(table, own.beside, own.troop):
            raise Illegal(f"{own.beside} give no side support to {own.troop}.", "E4")
        if own.in_city and not table.modifiers.garrison:
            raise Illegal(f"{table.name} has no cities or forts.", "K3")
        if own.in_city and own.in_camp:
            raise Illegal("An element is in a camp, or in a city or fort, but not in both.", "E4")
        if own.overlaps + own.side_overlaps > 2:
            raise Illegal("An element has at most two overlaps against it.", "K3")
    if combat.shooting:
        _check_shot(table, combat)
    elif combat.shot_back or combat.extra_shooters:
        raise Illegal("Shooters belong in a shot, and not in a close combat.", "K4")


def _check_shot(table: CombatTable, combat: Combat) -> None:
    both = (combat.first, combat.second)
    for shooter in both[: 1 + combat.shot_back]:
        if not table.troops[shooter.troop].range:
            raise Illegal(f"{shooter.troop} can't shoot.", "K4")
    if not 0 <= combat.extra_shooters <= 2:
        raise Illegal("One, two or three elements shoot at a target.", "K4")
    if any(o.behind or o.beside or o.overlaps or o.side_overlaps or o.uphill or o.charging for o in both):
        raise Illegal("Overlaps, support, hills and charges count only in close combat.", "K4")


@dataclass(frozen=True, slots=True)
class Odds:
    """For each element, how many of the 36 throws give each outcome."""

    first: Mapping[Fate, int]
    second: Mapping[Fate, int]


def odds(table: CombatTable, combat: Combat) -> Odds:
    return _odds(*stances(table, combat))


@lru_cache(maxsize=4096)
def _odds(first: Stance, second: Stance) -> Odds:
    totals = [(first.adds + a, second.adds + b) for a, b in product(range(1, 7), repeat=2)]
    ends = [first.fate(a, b) for a, b in totals], [second.fate(b, a) for a, b in totals]
    return Odds(*({fate: each.count(fate) for fate in FATES} for each in ends))


def army_odds(table: CombatTable, own: Kinds, enemy: Kinds) -> dict[str, dict[str, Odds]]:
    """Each of one army's fighters against each of the other's."""
    return {
        name: {other: odds(table, Combat(fighter, foe)) for other, foe in enemy.items()}
        for name, fighter in own.items()
    }


def army_table(title: str, chances: dict[str, dict[str, Odds]]) -> Table:
    rows = (
        (name, *(f"{pair.second['destroyed']}:{pair.first['destroyed']}" for pair in row.values()))
        for name, row in chances.items()
    )
    columns = ("Against", *next(iter(chances.values()), ()))
    return Table(f"{title}: ways out of 36 to destroy : to be destroyed", columns, tuple(rows))
