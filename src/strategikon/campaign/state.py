"""The state of a campaign. The store keeps it as JSON, so a new field needs a default."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from strategikon.battle.claims import Claim
from strategikon.battle.forces import Result

BattleKind = Literal["invasion", "field", "sally"]  # only an invasion puts the city at stake
Season = Literal["opening", "spring", "summer", "autumn", "winter"]
SEASONS: tuple[Season, ...] = ("opening", "spring", "summer", "autumn", "winter")


@dataclass(frozen=True, slots=True)
class Realm:
    name: str
    capital: str
    region: str | None  # where its army is; None while it has no elements
    general: str | None  # the type of the general's element
    troops: tuple[str, ...]  # the army's other elements
    reserve: tuple[str, ...] = ()
    camp_followers: bool = True
    prestige: int = 0
    enemies: tuple[str, ...] = ()
    allies: tuple[str, ...] = ()  # by treaty; tribute makes allies too
    overlord: str | None = None
    leave: tuple[str, ...] = ()  # those on whom its overlord lets it declare war
    defeats: int = 0  # battles lost running
    lent: bool = False  # it has sent a contingent this season
    called: bool = False  # its overlord has ordered a contingent this year
    capital_lost: bool = False  # and it has yet to choose what follows
    out: bool = False
    seated: bool = True  # else the program runs it: it is everyone's enemy, gives battle and never marches

    @property
    def army(self) -> tuple[str, ...]:
        return (self.general, *self.troops) if self.general else self.troops


@dataclass(frozen=True, slots=True)
class Siege:
    besieger: str
    rolls: int = 0


@dataclass(frozen=True, slots=True)
class Loan:
    """A contingent. Its elements are out of their army until the battle is over."""

    realm: str
    side: str
    elements: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Battle:
    region: str
    attacker: str
    defender: str
    kind: BattleKind
    label: str
    loans: tuple[Loan, ...] = ()
    on_table: bool = False
    claim: Claim | None = None  # the result so far entered
    confirmed: tuple[str, ...] = ()
    left_to_program: tuple[str, ...] = ()
    result: Result | None = None
    # By side: elements that came home from another battle after this one began, and take no part in it.
    latecomers: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    @property
    def sides(self) -> tuple[str, str]:
        return self.attacker, self.defender

    @property
    def realms(self) -> tuple[str, ...]:
        """The sides, and those who lend to them."""
        return *self.sides, *(loan.realm for loan in self.loans)

    def enemy_of(self, side: str) -> str:
        return self.defender if side == self.attacker else self.attacker


@dataclass(frozen=True, slots=True)
class Proposal:
    """An offer that waits for its answer. Only its two realms know of it."""

    kind: str
    by: str
    to: str
    terms: str  # in words
    given: Mapping[str, int] = field(default_factory=dict)
    asked: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Task:
    """Something still to be done. Its kind names the procedure."""

    kind: str
    realm: str = ""
    region: str = ""
    other: str = ""  # a second realm
    count: int = 0  # stages left, or elements to lose
    waiting: tuple[str, ...] = ()  # the realms that have yet to act
    how: str = ""  # how it came about or how far it has got, in the procedure's own words
    rule: str = ""  # the one to cite, where a procedure serves several
    limits: tuple[int, ...] = ()  # one for each side of a battle


@dataclass(frozen=True, slots=True)
class State:
    year: int
    season: Season
    realms: Mapping[str, Realm]
    owners: Mapping[str, str]  # a neutral region has none
    plan: tuple[Task, ...]  # the rest of the year
    tasks: tuple[Task, ...] = ()  # what must be finished before the plan goes on
    movers: tuple[str, ...] = ()  # this year's order of moving
    sieges: Mapping[str, Siege] = field(default_factory=dict)
    battles: Mapping[str, Battle] = field(default_factory=dict)
    proposals: tuple[Proposal, ...] = ()
    books: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # modules' numbers, by holder
    notes: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # modules' words, by holder
    used: Mapping[str, int] = field(default_factory=dict)  # this season's labels, so that none recurs
    finished: bool = False
