"""Lay out a prompt as a form, and turn the submitted form back into orders."""

import re
from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import replace
from typing import IO, Annotated, Literal

from fastapi import Depends, Request
from starlette.datastructures import FormData

from strategikon.core.errors import Mistake
from strategikon.core.frozen import dataclass
from strategikon.core.kinds import Screen
from strategikon.core.prompts import Answer, Blank, Choice, Menu, Phrase, Prompt
from strategikon.core.reading import LONGEST_ORDERS
from strategikon.core.words import capitalised, quoted
from strategikon.scenarios.files import LARGEST_FILE
from strategikon.web.rendering import ident

Control = Literal["buttons", "radio", "checkbox", "stepper", "select"]

_MOST_RADIOS = 30
_MOST_PILLS = 7
_MOST_ROWS = 6  # for any menu but the first
_LONGEST_PILL = 22  # characters of a label or a note, beyond which a choice takes a row of its own
_LONGEST_FIGURE = 4
_MOST_UNFOLDED = 3  # menus; a longer form folds away those that may be left alone
_UNTITLED = ("Choose", "Or", "What")
_MOST_TIMES = 999
_SENTENCE_END = re.compile(r"(?<=[.?])\s+")


@dataclass(frozen=True, slots=True)
class Option:
    order: str
    label: str
    note: str
    places: tuple[str, ...]
    times: int
    picked: int
    confirm: str = ""  # what to ask before its button is obeyed


@dataclass(frozen=True, slots=True)
class Field:
    menu: Menu
    title: str
    control: Control
    options: tuple[Option, ...]
    folded: bool
    unlisted: bool = False  # it holds typed orders that no menu has

    @property
    def wide(self) -> bool:
        """Whether its choices take a row each. A lone pill would look like a button."""
        lengths = (len(words) for option in self.options for words in (option.label, option.note))
        return len(self.options) == 1 or max(lengths) > _LONGEST_PILL

    @property
    def terse(self) -> bool:
        """Whether each label is short enough to share a line with its note."""
        return all(len(option.label) <= _LONGEST_FIGURE for option in self.options)

    @property
    def tiled(self) -> bool:
        """Whether it has many short choices, such as an army's elements, which are shown as tiles."""
        return self.terse and not self.wide and self.control != "stepper" and len(self.options) > _MOST_PILLS

    @property
    def picked(self) -> int:
        return sum(option.picked for option in self.options)


@dataclass(frozen=True, slots=True)
class PromptForm:
    prompt: Prompt
    fields: tuple[Field, ...]
    sentences: tuple[tuple[Phrase, tuple[str | Blank, ...]], ...]
    screen: Screen | None = None
    parts: tuple["PromptForm", ...] = ()

    @property
    def id(self) -> str:
        return ident((self.screen and self.screen.key) or self.prompt.step, self.prompt.seat)

    @property
    def heading(self) -> str:
        if self.parts:
            return self.parts[0].heading if len(self.parts) == 1 else "Your secret orders."
        return (self.screen and self.screen.heading) or self.prompt.question

    @property
    def hint(self) -> str:
        """The sentences of the question that the heading leaves out."""
        if self.screen and self.screen.says_all:
            return ""
        said = _SENTENCE_END.split(self.heading)
        return " ".join(each for each in _SENTENCE_END.split(self.prompt.question) if each not in said)

    @property
    def title(self) -> str:
        """A word for its tab, if it is a part of another prompt."""
        return capitalised(self.prompt.kind)

    def in_order_of(self, orders: Answer) -> list[tuple[int, Field]]:
        """The fields with their numbers, in the order in which an answer picks from them."""
        places = {order: place for place, order in enumerate(orders)}

        def place_of(numbered: tuple[int, Field]) -> int:
            return min(places.get(option.order, len(places)) for option in numbered[1].options)

        return sorted(enumerate(self.fields, 1), key=place_of)

    @property
    def options(self) -> dict[str, Option]:
        return {option.order: option for field in self.fields for option in field.options}

    @property
    def picked(self) -> set[str]:
        return {order for order, option in self.options.items() if option.picked}

    @property
    def on_the_map(self) -> bool:
        return len({option.places for field in self.fields for option in field.options} - {()}) > 1

    def in_words(self, orders: Answer) -> list[str]:
        """The orders as this form labels them, so that players need not know how they are typed."""
        words = {o.order: _full_label(field, o) for field in self.fields for o in field.options}
        return [words.get(order, capitalised(order)) for order in orders]

    @property
    def at_a_tap(self) -> bool:
        """Whether one button answers the whole prompt."""
        return any(field.control == "buttons" for field in self.fields)

    @property
    def if_empty(self) -> str:
        """What to ask before an answer with no picks is sent. A menu that needs some takes its default."""
        labels = {o.order: o.label for field in self.fields if field.menu.least for o in field.options}
        if default := [labels[order] for order in self.prompt.default if order in labels]:
            return f"You have chosen nothing, so this will be done for you: {'; '.join(default)}. Go on?"
        return "You have chosen nothing. Go on with that answer?"

    @property
    def lost_by_default(self) -> list[str]:
        """The labels of the grave defaults that would fill the menus that are still unanswered."""
        return [
            choice.label
            for field in self.fields
            if field.picked < field.menu.least
            for choice in field.menu.choices
            if choice.grave and choice.order in self.prompt.default
        ]


def _full_label(field: Field, option: Option) -> str:
    says_it = option.label.startswith(field.title.removesuffix("s"))  # as "Build: army" does under "Builds"
    return option.label if says_it or len(field.options) < 2 else f"{field.title}: {option.label}"


def preselected(prompt: Prompt) -> Answer:
    """The default orders that a blank form shows as chosen. Each of them can be undone."""
    menus = [menu for menu in prompt.menus if prompt.sealed or (menu.least and len(prompt.menus) > 1)]
    harmless = {c.order for menu in menus for c in menu.choices if c.can_undo and not c.grave}
    return tuple(order for order in prompt.default if order in harmless)


def form_for(
    prompt: Prompt, picks: Answer = (), screen: Screen | None = None, *, offer: bool = False
) -> PromptForm:
    picked, menus = Counter(picks), [menu for menu in prompt.menus if menu.choices]
    long = len(menus) > _MOST_UNFOLDED and any(menu.least for menu in menus) and not prompt.sealed
    # Nobody asked for an offer's choice, so a tap on one that can't be undone may be a slip.
    unasked = offer and not prompt.waiting
    fields = [
        Field(
            menu,
            "" if menu.title in _UNTITLED else menu.title,
            "buttons" if len(menus) == 1 and _is_short(menu, prompt) else _control(menu, prompt),
            tuple(_option(choice, picked[choice.order], unasked=unasked) for choice in menu.choices),
            folded=long and not menu.least,
        )
        for menu in menus
    ]
    if prompt.sealed:
        fields += _unlisted(menus, picked)
    sentences = tuple((phrase, _sentence(phrase)) for phrase in prompt.phrases)
    return PromptForm(prompt, tuple(fields), sentences, screen)


def form_of_parts(prompt: Prompt, picks: Answer, screens: Sequence[Screen | None]) -> PromptForm:
    """The form of a prompt that gathers others. Each is answered in secret, as the whole is."""
    parts = []
    for part, screen in zip(prompt.parts, screens, strict=True):
        own = {choice.order for choice in part.choices}
        parts.append(form_for(replace(part, sealed=True), tuple(filter(own.__contains__, picks)), screen))
    return replace(form_for(prompt, picks), parts=tuple(parts))


def _unlisted(menus: list[Menu], picked: Counter[str]) -> list[Field]:
    """Typed orders that no menu has. The form is the whole answer, so it must carry them too."""
    listed = {choice.order for menu in menus for choice in menu.choices}
    options = tuple(Option(order, order, "", (), 1, 1) for order in picked if order not in listed)
    menu = Menu("Also given", [Choice(option.order) for option in options], 0, len(options))
    return [Field(menu, menu.title, "checkbox", options, folded=False, unlisted=True)] if options else []


def _option(choice: Choice, picked: int, *, unasked: bool) -> Option:
    note = "" if choice.note == choice.label else choice.note
    asks = choice.grave or (unasked and not choice.can_undo)
    confirm = f"{choice.label}? You may not be able to take this back." if asks else ""
    return Option(choice.order, choice.label, note, choice.places, choice.times, picked, confirm)


def _is_short(menu: Menu, prompt: Prompt) -> bool:
    return not prompt.sealed and menu.least == menu.most == 1 and len(menu.choices) <= _MOST_RADIOS


def _control(menu: Menu, prompt: Prompt) -> Control:
    choices = menu.choices
    if menu.most > 1:
        return "stepper" if any(choice.times > 1 for choice in choices) else "checkbox"
    if len(choices) == 1:
        return "radio" if menu.least else "checkbox"
    # A unit's sealed orders all begin at its place, and are usually given on the map.
    for_a_unit = prompt.sealed and all(c.places and c.places[0] == choices[0].places[0] for c in choices)
    long_notes = sum(len(choice.note) > _LONGEST_PILL for choice in choices) > _MOST_ROWS
    minor = long_notes and menu is not prompt.menus[0]
    return "select" if for_a_unit or minor or len(choices) > _MOST_RADIOS else "radio"


def _sentence(phrase: Phrase) -> tuple[str | Blank, ...]:
    blanks = {f"{{{blank.name}}}": blank for blank in phrase.blanks}
    parts = filter(None, map(str.strip, re.split(r"(\{\w+\})", capitalised(phrase.template))))
    return tuple(blanks.get(part, part) for part in parts)


class PostedForm:
    """A submitted form whose field names depend on the game."""

    def __init__(self, data: FormData) -> None:
        self.texts = [(name, value) for name, value in data.multi_items() if isinstance(value, str)]
        self._data = data

    def files(self, name: str) -> list[tuple[str, IO[bytes]]]:
        """Each file with its name. A field in which nothing was chosen sends a file with no name."""
        sent = (each for each in self._data.getlist(name) if not isinstance(each, str))
        return [(quoted(each.filename), each.file) for each in sent if each.filename]

    def __getitem__(self, name: str) -> str:
        return next(iter(self.all(name)), "")

    def all(self, name: str) -> list[str]:
        return [value for key, value in self.texts if key == name and value]

    def under(self, heading: str) -> list[tuple[str, str]]:
        """The fields named "heading:key", as pairs of key and value."""
        prefix = f"{heading}:"
        return [(key.removeprefix(prefix), value) for key, value in self.texts if key.startswith(prefix)]


async def _posted_form(request: Request) -> AsyncIterator[PostedForm]:
    async with request.form(max_part_size=3 * LARGEST_FILE) as data:
        yield PostedForm(data)


Posted = Annotated[PostedForm, Depends(_posted_form)]


def orders_in(sent: PostedForm) -> str:
    picks = [*_counted_orders(sent), *(order for _, order in sent.under("menu") if order)]
    if first := sent["first"]:  # where orders are carried out in the order given
        picks.sort(key=lambda order: order != first)
    if sent["needs_pick"] and not picks:  # the form has a separate button for choosing nothing
        raise Mistake("Nothing is chosen yet. Tap what you want first.")
    return "\n".join([*picks, *_losses(sent), *_phrase(sent), *sent.all("text")])


def _counted_orders(sent: PostedForm) -> list[str]:
    counts = [(order, _count(times)) for order, times in sent.under("times")]
    if sum((len(order) + 1) * count for order, count in counts) > LONGEST_ORDERS:
        raise Mistake(f"Those orders come to over {LONGEST_ORDERS:,} characters, which is the limit.")
    return [order for order, count in counts for _ in range(count)]


def _count(typed: str) -> int:
    if not re.fullmatch(r"[0-9]{0,3}", typed.strip()):
        raise Mistake(f"{quoted(typed)} is not a number from 0 to {_MOST_TIMES}.")
    return int(typed.strip() or 0)


def _phrase(sent: PostedForm) -> Iterator[str]:
    if template := sent["template"]:
        blanks = dict(sent.under("blank"))
        # Each blank's text is used only once, so that a template can't repeat it without limit.
        yield re.sub(r"\{(\w+)\}", lambda gap: " ".join(blanks.pop(gap[1], "").split()), template)


def _losses(sent: PostedForm) -> Iterator[str]:
    """The losses in a table battle. Each checkbox's name holds the first words of its order."""
    lost: dict[str, list[str]] = defaultdict(list)
    for order, element in sent.under("lost"):
        lost[order] += [element] if element else []
    for order, elements in lost.items():
        yield f"{order} {', '.join(elements) or 'nothing'}"
