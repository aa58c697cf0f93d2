"""Answers that wait for their step, and how they are checked again when the game has changed."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import field, replace
from itertools import takewhile

from strategikon.core.errors import Mistake
from strategikon.core.events import Event, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import Answer, Commands, Menu, Prompt, spelling
from strategikon.core.reading import TooFew
from strategikon.core.stored_fields import FailFastTuple
from strategikon.core.words import quoted, seat_name

NOT_ASKED = "The question that it answered is no longer asked."


@dataclass(frozen=True, slots=True)
class Fixed:
    """Orders that their owner may not change, having seen what came of them before a rewind."""

    orders: FailFastTuple[str]
    lapsed: FailFastTuple[str] = ()  # each of these may be replaced

    def allows(self, answer: Answer, prompt: Prompt) -> bool:
        new, old = Counter(answer), Counter(self.orders)
        if not self.lapsed:
            return new == old
        added = new - old - Counter(prompt.default)
        replaces = all(self._may_add(order, prompt) for order in added)
        return old <= new and added.total() <= len(self.lapsed) and replaces

    def _may_add(self, order: str, prompt: Prompt) -> bool:
        """A menu that was left to its default, such as a unit with no order, stays that way."""
        menus = [menu for menu in prompt.menus if menu.least and _belongs(order, menu)]
        return not menus or any(_belongs(lapsed, menu) for menu in menus for lapsed in self.lapsed)

    def keeping(self, kept: Answer) -> "Fixed":
        old, still = Counter(self.orders), Counter(self.orders) & Counter(kept)
        return Fixed((*still.elements(),), (*self.lapsed, *(old - still).elements()))


def _belongs(order: str, menu: Menu) -> bool:
    """A lapsed order is no longer a choice, so go by the first and last words that all choices share."""
    words, choices = order.split(), [choice.order.split() for choice in menu.choices]
    for way in (1, -1):
        columns = zip(*(choice[::way] for choice in choices), strict=False)
        shared = [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
        if words[::way][: len(shared)] != shared:
            return False
    return True


@dataclass(frozen=True, slots=True)
class Draft:
    """An answer that waits for the rest of its step."""

    answer: Answer
    ready: bool = True
    commands: Commands | None = field(default=None, compare=False)  # None until it has been read
    asked_again: bool = False  # some of its orders lapsed, and its seat hasn't answered since
    fixed: Fixed | None = None


@dataclass(frozen=True, slots=True)
class OrderLapsed(Event):
    """An order that was accepted will not be carried out. Only its owner is told."""

    WEIGHT = Weight.MAJOR
    LAPSE = True
    seat: str
    order: str
    reason: str

    @property
    def audience(self) -> tuple[str, ...]:
        return (self.seat,)

    def words(self) -> str:
        order = f"order {quoted(self.order)}" if self.order else "answer with no orders"
        return f"{seat_name(self.seat)}: your {order} no longer stands. {self.reason}"


def lapses_of(seat: str, answer: Answer, reason: str) -> list[OrderLapsed]:
    return [OrderLapsed(seat, order, reason) for order in answer or ("",)]


def reread(
    prompt: Prompt, draft: Draft, parse: Callable[[str], Commands]
) -> tuple[Draft | None, list[OrderLapsed]]:
    """Return what is still legal in a draft, if anything is, and the orders that have lapsed."""

    def read(orders: Answer) -> Commands:
        commands = parse("\n".join(orders))
        # The readers forgive slips, but a held order must not turn into a different one.
        if (spelt := spelling(commands)) != orders and not Counter(orders) <= Counter(spelt):
            raise Mistake("It would now mean something else.")
        return commands

    try:
        commands = read(draft.answer)
    except Mistake as mistake:
        if draft.answer == prompt.default:
            return replace(draft, commands=None), []
        if prompt.patient or not draft.answer:  # the lines of a battle's result make sense only together
            return None, lapses_of(prompt.seat, draft.answer, str(mistake))
    else:
        return replace(draft, answer=spelling(commands), commands=commands), []
    kept, lapses = _one_by_one(prompt.seat, draft.answer, read)
    fixed = draft.fixed and draft.fixed.keeping(kept)
    if not kept:
        with suppress(Mistake):
            if fixed and prompt.sealed and not read(()):  # an empty draft remembers what a rewind fixed
                return Draft((), False, (), asked_again=True, fixed=fixed), lapses
        return None, lapses
    commands = read(kept)
    return Draft(spelling(commands), False, commands, asked_again=True, fixed=fixed), lapses


def _one_by_one(
    seat: str, answer: Answer, read: Callable[[Answer], Commands]
) -> tuple[Answer, list[OrderLapsed]]:
    """Keep each order that is legal together with those kept before it."""
    kept: Answer = ()
    lapses = []
    for order in answer:
        try:
            with suppress(TooFew):  # later orders may make up the number
                read((*kept, order))
            kept = (*kept, order)
        except Mistake as mistake:
            lapses.append(OrderLapsed(seat, order, str(mistake)))
    while kept:
        try:
            read(kept)
            break
        except Mistake as mistake:
            picks = mistake.picks if isinstance(mistake, TooFew) else ()
            unwanted = tuple(order for order in kept if order in picks) or kept
            lapses += lapses_of(seat, unwanted, str(mistake))
            kept = tuple(order for order in kept if order not in unwanted)
    return kept, lapses
