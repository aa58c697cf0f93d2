"""A procedure is one piece of the rules: what it asks, how it reads the answers, and what it does."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from strategikon.campaign.mentions import any_of, mentioned
from strategikon.campaign.orders import object_of, plain, without_start
from strategikon.campaign.position import Position
from strategikon.campaign.state import Task
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Unreadable
from strategikon.core.names import matches
from strategikon.core.prompts import Answer, Choice, Menu, Prompt
from strategikon.core.reading import assemble, choose, lines_of
from strategikon.core.words import quoted

Answers = Mapping[str, Answer]
N = TypeVar("N")


class WithSettings(Generic[N]):
    """A procedure or a deal that goes by its module's numbers."""

    def __init__(self, settings: N) -> None:
        self.settings = settings


class Procedure:
    kind: ClassVar[str]
    rule: ClassVar[str] = ""
    verbs: ClassVar[tuple[str, ...]] = ()
    when: ClassVar[str] = ""  # when its orders can be given, for a player who tries at another time

    def applies(self, position: Position, task: Task) -> bool:
        """A task that events have overtaken is dropped."""
        return True

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        """With no prompt, it runs at once. A prompt that leaves no choice is answered for its seat."""
        return ()

    def waits(self, position: Position, task: Task) -> bool:
        """Whether, with nothing to ask, it must still wait for something else."""
        return False

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        """The task is off the agenda by now. To go on with it, put it back."""
        raise NotImplementedError

    def read(self, position: Position, task: Task, prompt: Prompt, text: str, earlier: Answer) -> Answer:
        offered = {choice.order for menu in prompt.menus for choice in menu.choices}
        orders: list[str] = []
        for line in lines_of(text):
            orders += [line] if line in offered else self.orders_in(position, task, prompt, line)
        return assemble(prompt, orders, earlier)

    def orders_in(self, position: Position, task: Task, prompt: Prompt, line: str) -> list[str]:
        """The choices that a typed line stands for."""
        order = plain(line, position)
        if not matches(order, (choice.order for menu in prompt.menus for choice in menu.choices)):
            order = _without_the_obvious(order, task)
        try:
            return [_choose(position, prompt, order)]
        except Unreadable:
            self.explain(position, task, prompt.seat, order)
            raise

    def explain(self, position: Position, task: Task, seat: str, order: str) -> None:
        """Raise Illegal if a rule is why this order is not among the choices."""

    def warnings(self, position: Position, task: Task, prompt: Prompt, answer: Answer) -> Sequence[str]:
        return ()

    def one_of(
        self, step: str, seat: str, question: str, choices: Sequence[Choice], default: str = ""
    ) -> Prompt:
        """The usual prompt: pick one. The default is the first, unless another is named."""
        menu = Menu("Choose", tuple(choices))
        return self.form(step, seat, question, [menu], [default or choices[0].order])

    def form(
        self,
        step: str,
        seat: str,
        question: str,
        menus: Iterable[Menu] = (),
        default: Iterable[str] = (),
        **details: Any,
    ) -> Prompt:
        """Any prompt of this procedure. `details` are further fields of Prompt, such as `sealed`."""
        details = {"rule": self.rule, "verbs": self.verbs, **details}
        return Prompt(step, seat, self.kind, question, menus=tuple(menus), default=tuple(default), **details)


def _without_the_obvious(order: str, task: Task) -> str:
    """Where it happens and with whom go without saying: "give battle in Kent", "submit to the Danes"."""
    obvious = any_of(filter(None, (task.region, task.realm, task.other)))
    return re.sub(
        rf"( (?:(?:in|at|of|to|from|against) )?(?:the )?{obvious})+$", "", without_start(order, task.region)
    )


def _choose(position: Position, prompt: Prompt, order: str) -> str:
    """A whole name stands for itself: where Kent is closed, "retreat Kent" doesn't mean Kentish Town."""
    chosen, names = choose(prompt, order), (*position.world.regions, *position.state.realms)
    if not mentioned(object_of(order), names) <= mentioned(object_of(chosen), names):
        raise Unreadable(f"{quoted(order)} is not one of the choices. Did you mean {quoted(chosen)}?")
    return chosen
