"""X2: the choices that tables put to players. All realms answer in one step."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from strategikon.campaign.club import effects
from strategikon.campaign.club.effects import TableResult
from strategikon.campaign.club.rolling import ChooseTask, Dilemma, Roller, cause
from strategikon.campaign.club.subjects import value_of
from strategikon.campaign.club.tables import Effects, EventTable
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.tasks import Task
from strategikon.campaign.turn import Turn
from strategikon.core.events import Weight
from strategikon.core.frozen import dataclass
from strategikon.core.names import fold
from strategikon.core.prompts import Choice, Menu, Prompt
from strategikon.core.reading import A_NUMBER, verb_of
from strategikon.core.words import capitalised, counted

MOST_AT_ONCE = 12  # for one realm; any more are asked in the next step


@dataclass(frozen=True)
class Pick:
    """One option of a dilemma."""

    number: str  # such as 2, or 1.2 where a realm has several dilemmas
    say: str
    dilemma: Dilemma
    effects: Effects

    def __str__(self) -> str:
        return f"choose {self.number} {fold(self.say)}".strip()


@dataclass(frozen=True, slots=True)
class ChoiceMade(TableResult):
    RULE = "X2"
    WEIGHT = Weight.NOTABLE
    DECISION = True
    question: str

    def words(self) -> str:
        did = f": {', '.join(self.effects)}" if self.effects else ""
        return f'{self.realm} chose "{self.say.rstrip(".")}"{did} (table: {self.table}).'


def effects_of(position: Position, pick: Pick) -> Effects:
    """What an option would really do now. `pick` is the command of one of the prompt's choices."""
    return effects.possible(position, pick.effects, pick.dilemma.about)


def _by_realm(position: Position, task: ChooseTask) -> dict[str, list[Dilemma]]:
    found = defaultdict(list)
    for dilemma in task.dilemmas:
        if not position.realm(dilemma.about.realm).out:
            found[dilemma.about.realm].append(dilemma)
    return found


class Choose(Procedure[ChooseTask]):
    kind, rule, verbs = ChooseTask.kind, "X2", ("choose",)
    when = "when a table of events offers you a choice"
    wait = "next"

    def __init__(self, tables: Mapping[str, EventTable]) -> None:
        self.tables = tables

    def postpone(self, waiting: tuple[Task, ...], task: ChooseTask) -> tuple[Task, ...]:
        """All the choices that a season brings are put together."""
        earlier = (each for other in waiting if isinstance(other, ChooseTask) for each in other.dilemmas)
        others = (other for other in waiting if not isinstance(other, ChooseTask))
        return *others, ChooseTask((*earlier, *task.dilemmas))

    def ask(self, position: Position, task: ChooseTask) -> Sequence[Prompt]:
        step, prompts = position.step(task), []
        for realm, waiting in _by_realm(position, task).items():
            dilemmas = waiting[:MOST_AT_ONCE]
            if len(dilemmas) == 1:
                question = _question(dilemmas[0])
                menus = [Menu("Choose", _choices(position, dilemmas[0], ""))]
            else:
                question = f"You have {len(dilemmas)} choices to make."
                menus = [
                    Menu(_question(d), _choices(position, d, f"{n}.")) for n, d in enumerate(dilemmas, 1)
                ]
            # An option can be typed by its number or its words alone.
            verbs = (*self.verbs, A_NUMBER, *(verb_of(say) for each in dilemmas for say, _ in each.options))
            default = [menu.choices[0].order for menu in menus]
            prompts.append(self.form(step, realm, question, menus, default, verbs=verbs))
        return prompts

    def run(self, turn: Turn, task: ChooseTask, answers: Answers[Pick]) -> None:
        if later := [each for own in _by_realm(turn, task).values() for each in own[MOST_AT_ONCE:]]:
            turn.then(ChooseTask(tuple(later)))
        roller = Roller(turn, self.tables)
        for pick in (pick for realm in _by_realm(turn, task) for pick in answers.get(realm, ())):
            table, subject, done = pick.dilemma.table, pick.dilemma.about, effects_of(turn, pick)
            posted = effects.postings(turn, done, subject, cause(table, pick.say))
            about = subject.realm, subject.army, subject.region
            words = effects.in_words(turn, pick.effects, done, subject)
            turn.tell(ChoiceMade(posted, table, *about, pick.say, words, done.prestige, pick.dilemma.say))
            roller.carry_out(table, done, subject)
            roller.call(done.roll, subject)
        roller.finish()


def _question(dilemma: Dilemma) -> str:
    return dilemma.say or f"{capitalised(dilemma.table)}, for {dilemma.about.name}."


def _choices(position: Position, dilemma: Dilemma, prefix: str) -> list[Choice]:
    picks = (Pick(f"{prefix}{n}", say, dilemma, what) for n, (say, what) in enumerate(dilemma.options, 1))
    return [Choice.of(pick, pick.say, _note(position, pick)) for pick in picks]


def _note(position: Position, pick: Pick) -> str:
    """The effects in words, with what the realm has of anything that it would lose."""
    words = [
        f"gain {n} {name}"
        if n > 0
        else f"lose {-n} {name} (you have {value_of(position, name, pick.dilemma.about)})"
        for name, n in pick.effects.amounts.items()
    ]
    if elements := pick.effects.elements:
        able = effects_of(position, pick).elements
        limit = f" (only {abs(able)} now)" if able else " (none now)"
        change = f"{'regain' if elements > 0 else 'lose'} {counted(abs(elements), 'element')}"
        words.append(change if able == elements else change + limit)
    army = effects.halted_army(position, pick.effects, pick.dilemma.about)
    return ", ".join([*words, *pick.effects.happenings(army)]) or "no effect"
