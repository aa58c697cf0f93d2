"""A procedure is one piece of the rules: what it asks, how it reads the answers, and what it does."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic

from typing_extensions import TypeVar

from strategikon.campaign.parsing import any_of, mentioned, object_of, plain, without_start
from strategikon.campaign.position import Position
from strategikon.campaign.tasks import PlainTask, Task, Wait
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.names import matches
from strategikon.core.prompts import Answer, Choice, Commands, Menu, Prompt, spelling
from strategikon.core.reading import assemble, choose, lines_of
from strategikon.core.words import quoted

N = TypeVar("N")
C = TypeVar("C", default=Any)
T = TypeVar("T", bound=Task, default=Task)
Answers = Mapping[str, tuple[C, ...]]  # the commands of each seat


class WithSettings(Generic[N]):
    """A procedure or a deal that needs its module's settings."""

    def __init__(self, settings: N) -> None:
        self.settings = settings


class Procedure(Generic[T]):
    kind: ClassVar[str]
    rule: ClassVar[str] = ""
    verbs: ClassVar[tuple[str, ...]] = ()
    when: ClassVar[str] = ""  # when its orders can be given, for a player who tries at another time
    wait: ClassVar[Wait | None] = None  # with none, an instruction or the default answers written play

    def new_task(self, realm: str = "") -> Task:
        """Its task as a step of the year, or as an offer to a realm."""
        return PlainTask(self.kind, realm)

    def upgrade_task(self, stored: dict[str, Any], version: int) -> dict[str, Any]:
        """For a module with a type of task of its own: turn its JSON in one format into the next's."""
        return stored

    def applies(self, position: Position, task: T) -> bool:
        """A task for which this is false is dropped."""
        return True

    def ask(self, position: Position, task: T) -> Sequence[Prompt]:
        """With no prompt, it runs at once. A prompt that leaves no choice is answered for its seat."""
        return ()

    def as_asked(self, position: Position, task: T) -> T:
        """For a task that first runs without asking: the task as it is once it asks."""
        return task

    def postpone(self, waiting: tuple[Task, ...], task: T) -> tuple[Task, ...]:
        """Add a task to those that are put off until the next wait."""
        return *waiting, task

    def might_ask(self, position: Position, task: T) -> bool:
        """Under fog: whether anyone could be asked, to judge by what everyone knows."""
        return True

    def waits(self, position: Position, task: T) -> bool:
        """Whether, with nothing to ask, it must still wait for something else."""
        return False

    def run(self, turn: Turn, task: T, answers: Answers) -> None:
        """The task has been taken off the agenda. To go on with it, pass it to `turn.then`."""
        raise NotImplementedError

    def read(self, position: Position, task: T, prompt: Prompt, text: str, earlier: Answer) -> Commands:
        """Parse what a seat typed. Nothing after this looks at an order's text."""
        offered = prompt.offered()
        if text in offered and len(prompt.menus) == 1 == prompt.menus[0].most:  # a tap, or a bot's order
            return (offered[text],)
        orders: list[object] = []
        for line in lines_of(text):
            orders += [line] if line in offered else self.orders_in(position, task, prompt, line)
        return assemble(prompt, orders, earlier)

    def orders_in(self, position: Position, task: T, prompt: Prompt, line: str) -> Sequence[object]:
        """The commands that a typed line stands for."""
        order = plain(line, position)
        if not matches(order, (choice.order for choice in prompt.choices)):
            order = _without_the_obvious(order, self.goes_without_saying(task))
        try:
            return [_choose(position, prompt, order)]
        except Unreadable:
            self.explain(position, task, prompt.seat, order)
            raise

    def goes_without_saying(self, task: T) -> Sequence[str]:
        """The names that an order may end with or leave out, as in "give battle in Kent"."""
        return [name for name in task.subject if name]

    def explain(self, position: Position, task: T, seat: str, order: str) -> None:
        """Raise Illegal if a rule is why this order is not among the choices."""

    def bar(self, position: Position, realm: str) -> Illegal | None:
        """The rule, if any, that would bar a realm's orders for this even at the right time."""
        return None

    def warnings(self, position: Position, task: T, prompt: Prompt, commands: Commands) -> Sequence[str]:
        return ()

    def one_of(
        self,
        step: str,
        seat: str,
        question: str,
        choices: Sequence[Choice],
        default: object = "",
        *,
        verbs: tuple[str, ...] = (),
        waiting: str = "",
    ) -> Prompt:
        """The usual prompt: pick one. The default is the first, unless another is named."""
        menus, answer = [Menu("Choose", tuple(choices))], [default or choices[0].order]
        return self.form(step, seat, question, menus, answer, verbs=verbs or self.verbs, waiting=waiting)

    def form(
        self,
        step: str,
        seat: str,
        question: str,
        menus: Iterable[Menu] = (),
        default: Iterable[object] = (),
        **details: Any,
    ) -> Prompt:
        """Any prompt of this procedure. `details` are further fields of Prompt, such as `sealed`."""
        rule, verbs = details.pop("rule", self.rule), details.pop("verbs", self.verbs)
        menus, answer = tuple(menus), spelling(default)
        return Prompt(step, seat, self.kind, question, rule, menus, answer, verbs=verbs, **details)


AnyProcedure = Procedure[Any]


def _without_the_obvious(order: str, names: Sequence[str]) -> str:
    for name in names:
        order = without_start(order, name)
    return re.sub(rf"( (?:(?:in|at|of|to|from|against) )?(?:the )?{any_of(names)})+$", "", order)


def _choose(position: Position, prompt: Prompt, order: str) -> object:
    """A whole name stands for itself: where Kent is closed, "retreat Kent" doesn't mean Kentish Town."""
    chosen, names = choose(prompt, order), (*position.world.regions, *position.state.realms)
    if not mentioned(object_of(order), names) <= mentioned(object_of(str(chosen)), names):
        raise Unreadable(f"{quoted(order)} is not one of the choices. Did you mean {quoted(str(chosen))}?")
    return chosen
