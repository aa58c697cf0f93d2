"""The state of a campaign.

The store keeps it as JSON, so a new field needs a default. No seat sees it until visibility.py names it.
"""

from collections.abc import Iterator, Mapping
from dataclasses import field
from typing import Literal

from strategikon.battle.claims import Claim
from strategikon.battle.forces import Result
from strategikon.battle.line.field import Ground
from strategikon.campaign.tasks import BattleKind, Season, Task
from strategikon.core.frozen import dataclass
from strategikon.core.stored_fields import Deferred

Role = Literal["player", "rebels", "garrison", "raiders", "settlers"]


@dataclass(frozen=True)
class Army:
    name: str  # a lone army has its realm's name
    realm: str
    region: str | None  # None while it has no elements
    general: str | None  # the type of the general's element
    troops: tuple[str, ...]  # its other elements
    camp_followers: bool = True
    lent: bool = False  # it has sent a contingent this season
    halted: bool = False  # X2: it misses its next move
    about: int = 0  # in a view under fog, where its elements are hidden: its size to the nearest 3, if known

    @property
    def elements(self) -> tuple[str, ...]:
        return (self.general, *self.troops) if self.general else self.troops

    @property
    def size(self) -> int:
        return len(self.troops) + (self.general is not None) or self.about


@dataclass(frozen=True)
class Realm:
    name: str
    capital: str
    armies: tuple[Army, ...]  # at least one
    reserve: tuple[str, ...] = ()
    prestige: int = 0
    enemies: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()  # by treaty; tribute makes allies too
    overlord: str | None = None
    leave: tuple[str, ...] = ()  # those on whom its overlord lets it declare war
    defeats: int = 0  # battles lost running
    called: bool = False  # its overlord has ordered a contingent this year
    capital_lost: bool = False  # and it has yet to choose what follows
    out: bool = False
    seated: bool = True  # else the program runs it: it is everyone's enemy, and always gives battle
    role: Role = "player"
    recruits: tuple[str, ...] = ()  # rebuilt this winter, and not yet given to one of its armies
    hidden: bool = False  # in a view under fog: it has only what is public, and the armies that were seen

    @property
    def first_army(self) -> Army:
        return self.armies[0]

    @property
    def elements(self) -> tuple[str, ...]:
        """Those of all its armies, and its recruits."""
        return sum([army.elements for army in self.armies], ()) + self.recruits

    @property
    def lost_camps(self) -> list[str]:
        """Its armies that have no camp followers."""
        return [army.name for army in self.armies if not army.camp_followers]

    # Clubs' modules read these of a realm, for its first army. The rules themselves ask the army.
    region = property(lambda self: self.first_army.region)
    general = property(lambda self: self.first_army.general)
    troops = property(lambda self: self.first_army.troops)
    army = property(lambda self: self.first_army.elements)
    camp_followers = property(lambda self: self.first_army.camp_followers)


@dataclass(frozen=True)
class Siege:
    besieger: str  # an army
    rolls: int = 0


@dataclass(frozen=True)
class Loan:
    """A contingent. Its elements are out of their army until the battle is over."""

    realm: str
    army: str
    side: str  # the army that it helps
    elements: tuple[str, ...]


@dataclass(frozen=True)
class Battle:
    """Its two sides are armies."""

    region: str
    attacker: str
    defender: str
    kind: BattleKind
    label: str
    loans: tuple[Loan, ...] = ()
    on_table: bool = False
    claim: Claim | None = None  # the result so far entered
    confirmed: tuple[str, ...] = ()  # seats
    left_to_program: tuple[str, ...] = ()  # seats
    result: Result | None = None
    ground: Ground | None = None  # K7: it is laid out early if the sides are asked for their plans
    commander: str | None = None  # N3: the player who commands the side that has no seat
    # By side: elements that came home from another battle after this one began, and take no part in it.
    latecomers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def sides(self) -> tuple[str, str]:
        return self.attacker, self.defender

    @property
    def armies(self) -> tuple[str, ...]:
        """The sides, and the armies that lend to them."""
        return *self.sides, *(loan.army for loan in self.loans)

    def enemy_of(self, side: str) -> str:
        return self.defender if side == self.attacker else self.attacker


@dataclass(frozen=True)
class Proposal:
    """An offer that waits for its answer. Only its two realms know of it."""

    kind: str
    by: str
    to: str
    terms: str  # in words
    given: Mapping[str, int] = field(default_factory=dict)
    asked: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Deed:
    """A battle that a leader fought, or a city that he took."""

    year: int
    season: str
    region: str
    result: Literal["won", "drawn", "lost", "taken"]
    against: str  # a realm; empty for a neutral city
    opponent: int | None = None  # the number of the leader whom he met


@dataclass(frozen=True)
class Leader:
    """L1: a ruler or a general. The dead are kept too."""

    number: int  # his place in State.leaders; events name him by it, since his name can change
    name: str
    realm: str
    army: str  # the one that he leads, or last led; empty while he has no command
    ruler: bool
    since: int
    until: int | None = None  # the year of his end
    fate: Literal["", "killed", "died", "deposed"] = ""
    fell_in: str = ""  # a region
    deeds: tuple[Deed, ...] = ()
    fell_in_battle: bool = False


@dataclass(frozen=True)
class Written:
    """An answer that was given at a wait, before its task's turn."""

    task: Task
    seat: str
    answer: tuple[str, ...] | None  # None for the default, which is worked out when the time comes


@dataclass(frozen=True)
class WrittenMove:
    """What is left of an army's order for the season."""

    steps: tuple[str, ...]
    start: str  # where the army stood when it was written


@dataclass(frozen=True)
class Sighting:
    """F2, F3: what a realm knows of another's army."""

    realm: str
    region: str
    about: int  # its size to the nearest 3; 0 if only its place is known, from a siege or a battle
    when: str = ""  # the season in which it went out of sight; none while it is in sight


@dataclass(frozen=True)
class State:
    year: int
    season: Season
    realms: Mapping[str, Realm]
    owners: Mapping[str, str]  # a neutral region has none
    plan: tuple[Task, ...]  # the rest of the year
    tasks: tuple[Task, ...] = ()  # what must be finished before the plan goes on
    movers: tuple[str, ...] = ()  # this year's order of moving
    sieges: Mapping[str, Deferred[Siege]] = field(default_factory=dict)
    battles: Mapping[str, Deferred[Battle]] = field(default_factory=dict)
    proposals: tuple[Deferred[Proposal], ...] = ()
    books: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # modules' numbers, by holder
    notes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # modules' words, by holder
    used: Mapping[str, int] = field(default_factory=dict)  # this season's labels, so that none recurs
    finished: bool = False
    leaders: tuple[Deferred[Leader], ...] = ()
    waits: tuple[str, ...] = ()  # those that this year has had, apart from the seasons'
    postponed: tuple[Task, ...] = ()  # until the next wait
    written: tuple[Deferred[Written], ...] = ()
    orders: Mapping[str, Deferred[WrittenMove]] = field(default_factory=dict)  # by army
    instructions: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by realm; those given
    # By the realm that has seen them, or "" for everyone, and then by army.
    sightings: Mapping[str, Mapping[str, Deferred[Sighting]]] = field(default_factory=dict)
    unseen: tuple[str, ...] = ()  # in a view under fog: the regions whose figures are hidden

    @property
    def armies(self) -> Iterator[Army]:
        return (army for realm in self.realms.values() for army in realm.armies)
