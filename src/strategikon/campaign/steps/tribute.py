"""C11, O4: overlords and tributaries, and what becomes of a realm that loses its capital."""

from collections.abc import Iterator, Sequence

from strategikon.campaign.commands import Tribute
from strategikon.campaign.formulas import divide_tributaries
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.steps.conquest import TributariesFreed, capture, make_peace, put_out
from strategikon.campaign.tasks import PlainTask
from strategikon.campaign.turn import Turn
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import Choice, Prompt
from strategikon.core.words import listed


@dataclass(frozen=True, slots=True)
class Submitted(News):
    RULE = "C11"
    WEIGHT = Weight.GRAVE
    DECISION = True
    IN_FOG = "all"
    realm: str
    overlord: str
    former: str | None
    handed_over: tuple[str, ...]

    def words(self) -> str:
        former = f", in place of {self.former}" if self.former else ""
        handed = f", and handed over {listed(self.handed_over)}" if self.handed_over else ""
        return f"{self.realm} submitted as a tributary to {self.overlord}{former}{handed}."


@dataclass(frozen=True, slots=True)
class CapitalRestored(News):
    RULE = "C11"
    WEIGHT = Weight.MAJOR
    IN_FOG = "all"
    realm: str
    region: str
    taker: str

    def words(self) -> str:
        return f"{self.taker} took {self.region}, the capital of {self.realm}, and gave it back."


@dataclass(frozen=True, slots=True)
class Renounced(News):
    RULE = "C11"
    WEIGHT = Weight.MAJOR
    DECISION = True
    IN_FOG = "all"
    realm: str
    overlord: str
    defeats: int

    def words(self) -> str:
        return f"{self.realm} renounced {self.overlord}, who had lost {self.defeats} battles running."


def lords_of(position: Position, realm: str) -> Iterator[str]:
    """A realm's overlord, that overlord's overlord, and so on."""
    while lord := position.realm(realm).overlord:
        yield lord
        realm = lord


def submit(turn: Turn, name: str, overlord: str) -> None:
    former, above = turn.realm(name).overlord, [overlord, *lords_of(turn, overlord)]
    freed, handed = divide_tributaries(turn.tributaries(name), above)
    for other in freed:
        turn.change_realm(other, overlord=None, leave=())
        turn.tell(TributariesFreed(name, (other,)))
    for other in (name, *handed):
        make_peace(turn, other, overlord)
        turn.change_realm(other, overlord=overlord, leave=(), called=False)
    turn.tell(Submitted(name, overlord, former, tuple(handed)))


class CapitalLost(Procedure[PlainTask]):
    kind, rule, verbs = "capital", "C11", ("submit", "resign")
    when = "when your capital has fallen"

    def _taker(self, position: Position, task: PlainTask) -> str | None:
        taker = position.owner(position.realm(task.realm).capital)
        if taker is None or taker == task.realm:
            return None
        # Nobody submits to rebels or invaders, so a realm that has a choice carries on without its capital.
        return taker if position.realm(taker).seated or position.settings.capital_lost != "choice" else None

    def ask(self, position: Position, task: PlainTask) -> Sequence[Prompt]:
        rules, taker = position.settings, self._taker(position, task)
        if taker is None or rules.capital_lost != "choice" or not rules.tribute:
            return ()
        capital = position.realm(task.realm).capital
        choices = [
            Choice.of(Tribute.SUBMIT, note=f"be a tributary of {taker}, and have {capital} back"),
            Choice.of(Tribute.RESIGN, note="be out of the game; your other cities turn neutral", grave=True),
        ]
        question = f"Your capital, {capital}, has fallen."
        return [self.one_of(position.step(task), task.realm, question, choices)]

    def run(self, turn: Turn, task: PlainTask, answers: Answers) -> None:
        name, taker = task.realm, self._taker(turn, task)
        turn.change_realm(name, capital_lost=False)
        if taker and answers.get(name) == (Tribute.SUBMIT,):
            capital = turn.realm(name).capital
            submit(turn, name, taker)
            turn.change(owners={**turn.state.owners, capital: name})
            turn.tell(CapitalRestored(name, capital, taker))
        elif taker:
            if turn.settings.capital_lost == "annexed":
                for city in turn.cities(name):
                    capture(turn, city, taker, "O4")
            put_out(turn, name)


class Landless(Procedure[PlainTask]):
    kind = "landless"

    def run(self, turn: Turn, task: PlainTask, answers: Answers) -> None:
        put_out(turn, task.realm)


class Renounce(Procedure[PlainTask]):
    kind, rule, verbs = "renounce", "C11", ("renounce", "remain")
    when = "before the opening, if your overlord has lost two battles running"
    wait = "spare"

    def might_ask(self, position: Position, task: PlainTask) -> bool:
        return bool(self.ask(position, task))

    def ask(self, position: Position, task: PlainTask) -> Sequence[Prompt]:
        choices = [
            Choice.of(Tribute.REMAIN, note="you stay a tributary"),
            Choice.of(Tribute.RENOUNCE, "Renounce your overlord", "you are independent again"),
        ]
        return [
            self.one_of(
                position.step(task), realm.name, f"{realm.overlord} lost {defeats} battles running.", choices
            )
            for realm in position.playing()
            if realm.overlord
            and (defeats := position.realm(realm.overlord).defeats) >= position.settings.defeats_to_renounce
        ]

    def run(self, turn: Turn, task: PlainTask, answers: Answers) -> None:
        for name, answer in answers.items():
            if answer == (Tribute.RENOUNCE,) and (overlord := turn.realm(name).overlord):
                turn.change_realm(name, overlord=None, leave=())
                turn.tell(Renounced(name, overlord, turn.realm(overlord).defeats))
