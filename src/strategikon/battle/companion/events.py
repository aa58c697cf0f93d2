"""The chronicle of a table battle."""

from dataclasses import dataclass

from strategikon.battle.combat import Score, is_doubled
from strategikon.battle.combat_table import Fate
from strategikon.battle.companion.display import score
from strategikon.battle.forces import Force, Result
from strategikon.battle.line import Report
from strategikon.battle.line.report import losses_in_words
from strategikon.battle.roster import CAMP
from strategikon.battle.troops import written
from strategikon.core.events import News


@dataclass(frozen=True, slots=True)
class ArmyFielded(News):
    force: Force

    def words(self) -> str:
        lent = "".join(f"; from {sent.realm}, {written(sent.elements)}" for sent in self.force.contingents)
        return f"The army of {self.force.name}: {written(self.force.elements, self.force.general)}{lent}."


@dataclass(frozen=True, slots=True)
class Showing:
    """How one element did."""

    side: str
    element: str
    score: Score
    fate: Fate
    second_rank_lost: str | None = None

    @property
    def name(self) -> str:
        return (
            f"the camp followers of {self.side}" if self.element == CAMP else f"{self.element} of {self.side}"
        )

    def outcome(self, enemy_total: int) -> str:
        total = self.score.total
        how = "Tied" if total == enemy_total else "Doubled" if is_doubled(total, enemy_total) else "Beaten"
        if self.fate == "stands":
            return f"{how}, with no effect on {self.name}."
        if self.element == CAMP:
            return f"{how}, {self.name} are {'destroyed' if self.fate == 'destroyed' else 'pushed back'}."
        too = f", and {self.second_rank_lost} behind it too" if self.second_rank_lost else ""
        return f"{how}, {self.name} {'is ' * (self.fate == 'destroyed')}{self.fate}{too}."


@dataclass(frozen=True, slots=True)
class Fought(News):
    first: Showing
    second: Showing
    shooting: bool

    @property
    def rule(self) -> str:
        return "K4" if self.shooting else "K2"

    def words(self) -> str:
        first, second = self.first, self.second
        totals = first.score.total, second.score.total
        outcomes = [
            own.outcome(enemy)
            for own, enemy in ((first, totals[1]), (second, totals[0]))
            if own.fate != "stands" or own.score.total < enemy
        ]
        sums = (f"{own.name} ({own.score.words()})" for own in (first, second))
        meeting = (" shoots at " if self.shooting else " against ").join(sums)
        return f"{meeting[0].upper()}{meeting[1:]}. {' '.join(outcomes) or 'A tie.'}"


@dataclass(frozen=True, slots=True)
class Lost(News):
    RULE = "C8"
    side: str
    element: str

    def words(self) -> str:
        return (
            f"The camp of {self.side} is taken."
            if self.element == CAMP
            else f"{self.element} of {self.side} is lost."
        )


@dataclass(frozen=True, slots=True)
class Conceded(News):
    RULE = "C8"
    side: str

    def words(self) -> str:
        return f"{self.side}: the battle is given up."


@dataclass(frozen=True, slots=True)
class Counted(News):
    RULE = "C8"
    sides: tuple[str, str]
    losses: tuple[int, int]
    verdict: Result | None

    def words(self) -> str:
        count = f"Elements lost: {self.sides[0]} {self.losses[0]}, {self.sides[1]} {self.losses[1]}."
        if self.verdict is None:
            return count
        ending = (
            f"The battle is won by {self.verdict.winner}" if self.verdict.winner else "The battle is drawn"
        )
        return f"{count} {ending}, once both sides confirm."


@dataclass(frozen=True, slots=True)
class Regretted(News):
    side: str
    summary: str

    def words(self) -> str:
        return f"{self.side} would take back {self.summary}."


@dataclass(frozen=True, slots=True)
class RegretAnswered(News):
    side: str
    summary: str
    agreed: bool

    def words(self) -> str:
        if self.agreed:
            return f"By agreement, {self.summary} is taken back."
        return f"Refused by {self.side}: {self.summary} stands."


@dataclass(frozen=True, slots=True)
class NotAgreed(News):
    RULE = "C8"

    def words(self) -> str:
        return "One side would draw, and the other leave it to the program. The battle goes on."


@dataclass(frozen=True, slots=True)
class FoughtByProgram(News):
    RULE = "K5"
    report: Report

    def words(self) -> str:
        return "The program fights the battle."

    def details(self) -> tuple[str, ...]:
        return self.report.lines()


@dataclass(frozen=True, slots=True)
class Ended(News):
    RULE = "C8"
    sides: tuple[str, str]
    result: Result

    def words(self) -> str:
        result = self.result
        ending = f"Victory for {result.winner}" if result.winner else "A draw"
        return f"{ending}: {self.sides[0]} {score(result.attacker, result.defender)} {self.sides[1]}."

    def details(self) -> tuple[str, ...]:
        losses = zip(self.sides, (self.result.attacker, self.result.defender), strict=True)
        return tuple(f"Lost by {side}: {losses_in_words(lost)}." for side, lost in losses)
