"""The events about troop quality."""

from collections.abc import Collection

from strategikon.battle.combat import QUALITY_NAMES
from strategikon.battle.quality.lists import SecretList
from strategikon.battle.quality.methods import Method
from strategikon.core.events import Event, News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.words import counted, listed


@dataclass(frozen=True, slots=True)
class RolledOff(News):
    RULE = "Q2"
    IN_FOG = "battle"
    sides: tuple[str, ...]
    wishes: tuple[Method, ...]
    rolls: tuple[tuple[int, int], ...]

    def words(self) -> str:
        wishes = listed(f"{wish} for {side}" for side, wish in zip(self.sides, self.wishes, strict=True))
        rolls = ", then ".join(f"{first} to {second}" for first, second in self.rolls)
        return f"The sides differ on troop quality: {wishes}. They roll off: {rolls}."


@dataclass(frozen=True, slots=True)
class MethodSettled(News):
    RULE = "Q2"
    IN_FOG = "battle"
    method: Method
    fewer: tuple[tuple[str, int], ...] = ()  # each side that can't name the agreed pairs, and how many it can

    def words(self) -> str:
        fewer = "".join(f" {side} has too few elements, and names {n} of each." for side, n in self.fewer)
        return f"Troop quality is by method {self.method.number}: {self.method.words()}.{fewer}"


@dataclass(frozen=True, slots=True)
class AllowanceRolled(News):
    RULE = "Q2"
    WEIGHT = Weight.ROUTINE
    IN_FOG = "battle"
    side: str
    roll: int
    pairs: int

    def words(self) -> str:
        allowed = counted(self.pairs, "superior element")
        return f"{self.side}: rolled {self.roll}, so up to {allowed}, and as many inferior."


@dataclass(frozen=True, slots=True)
class ListSealed(News):
    RULE = "Q4"
    WEIGHT = Weight.ROUTINE
    IN_FOG = "battle"
    side: str
    digest: str

    def words(self) -> str:
        why = "so that nobody can change it unnoticed"
        return f"{self.side}: {why}, the list of troop quality is sealed, with the hash {self.digest}."


@dataclass(frozen=True, slots=True)
class ListKept(Event):
    RULE = "Q3"
    WEIGHT = Weight.ROUTINE  # so it is never the headline on a phone that lies on the table
    kept: SecretList
    seat: str

    @property
    def audience(self) -> Collection[str] | None:
        return (self.seat,)

    def words(self) -> str:
        return f"{self.kept.side}, in secret: {self.kept.words()}."


@dataclass(frozen=True, slots=True)
class QualityRevealed(News):
    RULE = "Q3"
    WEIGHT = Weight.NOTABLE
    IN_FOG = "battle"
    side: str
    element: str
    quality: int

    def words(self) -> str:
        return f"{self.side}: {self.element} proves {QUALITY_NAMES[self.quality]}."


@dataclass(frozen=True, slots=True)
class ListOpened(News):
    RULE = "Q4"
    WEIGHT = Weight.ROUTINE
    IN_FOG = "battle"
    opened: SecretList

    def words(self) -> str:
        return f"{self.opened.side}: the sealed list is opened: {self.opened.words()}."

    def details(self) -> tuple[str, ...]:
        return (f"The SHA-256 of the next line is {self.opened.digest}", self.opened.proof)
