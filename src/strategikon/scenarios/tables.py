"""X1 to X3: reading a scenario's figures and tables of events, and refusing those that can't work."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, SkipValidation, model_validator

from strategikon.campaign.books import Book
from strategikon.campaign.club.events import Events
from strategikon.campaign.club.figures import Figure, Figures
from strategikon.campaign.club.gold import GOLD
from strategikon.campaign.club.tables import (
    ALWAYS,
    ANY,
    BLANKS,
    COUNTS,
    ENDLESS,
    TRIGGERS,
    Conditions,
    Effects,
    EventTable,
    Numbers,
    Option,
    Row,
    Scope,
    Throw,
)
from strategikon.campaign.module import Module
from strategikon.campaign.world import MOST_ARMIES, World
from strategikon.core.errors import Mistake
from strategikon.core.names import fold, suggestion, usable_name
from strategikon.core.patterns import regex
from strategikon.core.words import listed, quoted
from strategikon.scenarios.schema import LARGEST_NUMBER, Entry, Names, about, checked

MOST_ROWS = 100
MOST_OPTIONS = 8
MOST_DICE, MOST_SIDES = 10, 100
MOST_RANGES = 20  # in one list of numbers
MOST_CALLS = 30  # the tables that one roll can lead to, with its own
MOST_ROLLS = 20_000  # of all the tables that are rolled at one time, with those that they call
LONGEST_SAY = 300

_NUMBER = r"([-+]?[0-9]{1,6})"
_RANGE = regex(rf"{_NUMBER}(?: ?(?:-|to|\.\.) ?{_NUMBER}| ?(\+|or more)| ?(-|or less))?")
_DICE = regex(r"([0-9]{0,3})d([0-9]{1,4})([-+][0-9]{1,3})?")


def _folded(value: Any) -> Any:
    return fold(value) if isinstance(value, str) else value


def _as_text(value: Any) -> Any:
    """Numbers and lists of them are read as the text that would say the same."""
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return str(value) if isinstance(value, int | float) else value


def _as_figure(value: Any) -> Any:
    return {"start": value} if isinstance(value, int) else value


Range = Annotated[str, BeforeValidator(_as_text)]
Amount = Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class FigureEntry(Entry):
    start: int = Field(0, ge=0, le=LARGEST_NUMBER, title="At the start", description="What each realm has.")
    score: Amount = Field(0, title="Score", description="What each point is worth. It may be negative.")


class _WithFigures(Entry):
    """A figure's name is a key like any other, as in `gold = -2`. Such keys are gathered in `figures`."""

    @model_validator(mode="before")
    @classmethod
    def _gather_figures(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        own = set(map(fold, cls.model_fields))
        entry = {key: value for key, value in data.items() if fold(key) in own}
        given = entry.get("figures", {})
        if isinstance(given, dict) and len(entry) < len(data):
            entry["figures"] = given | {key: value for key, value in data.items() if key not in entry}
        return entry


class IfEntry(_WithFigures):
    year: Range = Field("", title="Years", description="Such as 871, 870-875 or 880+.")
    realm: Names = Field((), title="Realms", description="Only for these.")
    region: Names = Field((), title="Regions", description="Only in these.")
    terrain: Names = Field((), title="Terrain", description="Only in regions of these kinds.")
    in_: Annotated[Literal["friendly", "hostile"] | None, BeforeValidator(_folded)] = Field(
        None, alias="in", title="The army is in", description="Friendly or hostile land."
    )
    at_war: bool | None = Field(None, title="At war", description="Whether the realm is at war with another.")
    cities: Range = Field("", title="Cities", description="How many the realm has, such as 5+.")
    figures: dict[str, SkipValidation[str]] = Field(
        default_factory=dict, title="Figures", description="A range for any figure, prestige or elements."
    )


class OptionEntry(_WithFigures):
    say: str = Field(
        "",
        max_length=LONGEST_SAY,
        title="Words",
        description="It may have {realm}, {region}, {ruler}, {general}, {army} and {year}.",
    )
    if_: IfEntry | None = Field(None, alias="if", title="Only if", description="All of this must hold.")
    figures: dict[str, SkipValidation[int]] = Field(
        default_factory=dict, title="Figures", description="What is gained or lost, such as gold = -2."
    )
    prestige: Amount = Field(0, title="Prestige", description="Gained, or lost if negative.")
    elements: Amount = Field(
        0, title="Elements", description="Regained from the reserve, or lost if negative."
    )
    halt: bool = Field(False, title="Halt", description="The army misses its next move.")
    rebel: bool = Field(False, title="Rebellion", description="The region rises against its owner.")
    invade: str = Field("", title="Invasion", description="The name of invaders, who arrive at once.")
    ruler: Annotated[Literal["dies"] | None, BeforeValidator(_folded)] = Field(
        None, title="The ruler", description="If he dies, his heir succeeds."
    )
    roll: str = Field("", title="Then roll", description="The name of another table.")


class RowEntry(OptionEntry):
    on: Range = Field("", title="On a roll of", description="Such as 7, 2-3 or 11+. Empty for any roll.")
    choose: list[OptionEntry] = Field(
        [],
        max_length=MOST_OPTIONS,
        title="Choices",
        description="The player picks one. The first is the default.",
    )


class TableEntry(Entry):
    when: Names = Field(
        (),
        title="When",
        description="The times at which it is rolled. With none, only the umpire or another table rolls it.",
    )
    for_: Annotated[Scope, BeforeValidator(_folded)] = Field(
        "realm", alias="for", title="Rolled for", description="Each realm, army or region, or once for all."
    )
    if_: IfEntry | None = Field(None, alias="if", title="Only if", description="All of this must hold.")
    dice: str = Field("", title="Dice", description="Such as 2d6 or 1d10+1. One d6 if empty.")
    add: str = Field(
        "", title="Add", description="A figure to add to the roll. With a minus, it is taken off."
    )
    rows: list[RowEntry] = Field(
        min_length=1, max_length=MOST_ROWS, title="Rows", description="A roll with no row does nothing."
    )
    notes: str = Field("", title="Notes", description="For yourself. No rule reads them.")


_RESERVED = (
    *map(fold, (*RowEntry.model_fields, *IfEntry.model_fields)),
    *("defeats", "score", "allies", "overlord"),
)


def figures_module(entries: Mapping[str, Any], world: World, others: Sequence[Module], source: str) -> Module:
    books = [book for module in others for book in module.books()]
    return Figures(read_figures(entries, books, f"{source}: figures"), world)


def tables_module(entries: Mapping[str, Any], world: World, others: Sequence[Module], source: str) -> Module:
    """`others` are all the scenario's other modules, whose figures a table may use."""
    books = [book for module in others for book in module.books()]
    return Events(read_tables(entries, world, books, f"{source}: tables"), world)


def read_figures(entries: Mapping[str, Any], books: Sequence[Book], source: str) -> dict[str, Figure]:
    figures: dict[str, Figure] = {}
    for typed, value in entries.items():
        with about(source):
            name = usable_name(GOLD if fold(typed) == GOLD else typed, figures)  # O1 pays into it
            if fold(name) in (*_RESERVED, *(fold(book.name) for book in books)):
                raise Mistake(f"{quoted(name)} already means something else. Choose another name.")
        entry = checked(FigureEntry, _as_figure(value), f"{source}: {name}")
        figures[name] = Figure(entry.start, entry.score)
    return figures


def read_tables(
    entries: Mapping[str, Any], world: World, books: Iterable[Book], source: str
) -> dict[str, EventTable]:
    names: dict[str, str] = {}
    with about(source):
        for typed in entries:
            names[typed] = usable_name(typed, names.values())
    reader, tables = _Reader(world, books, names.values()), {}
    for typed, name in names.items():
        entry = checked(TableEntry, entries[typed], f"{source}: {name}")
        with about(f"{source}: {name}"):
            tables[name] = reader.table(name, entry)
    with about(source):
        _check_calls(tables, world)
    return tables


def read_numbers(text: str) -> Numbers:
    """Such as "7", "2-3", "11+", "3 or less", "1, 3, 5" or "218-216 BC"."""
    parts = " ".join(re.sub("[−–—]", "-", text).lower().split()).split(",")
    if len(parts) > MOST_RANGES:
        raise Mistake(f"give at most {MOST_RANGES} numbers or ranges, not {len(parts)}.")
    ranges = []
    for part in parts:
        plain = re.sub(r"\b(ad|bc)\b|(?<=[0-9])bc", "", part)
        if not (found := _RANGE.fullmatch(" ".join(plain.split()))):
            raise Mistake(f'{quoted(part)} is not a number or a range. Write it like 7, "2-3" or "11+".')
        low, high = int(found[1]), int(found[2] or found[1])
        if "bc" in part:
            before, _, after = part.partition("bc")
            low, high = low if "ad" in before else -low, high if "ad" in after else -high
        if low > high:
            raise Mistake(f"{quoted(part)} runs backwards. Swap its two numbers.")
        ranges.append((-ENDLESS if found[4] else low, ENDLESS if found[3] else high))
    return Numbers(tuple(ranges))


def _one_of(typed: str, names: Collection[str], what: str, cure: str = "") -> str:
    """Find a name that is written in full, in any letter case."""
    if found := next((name for name in names if fold(name) == fold(typed)), None):
        return found
    raise Mistake(f"there is no {what} called {quoted(typed)}. {suggestion(typed, names) or cure}".strip())


def read_dice(text: str) -> Throw:
    found = _DICE.fullmatch("".join(text.lower().replace("−", "-").split()) or "d6")
    if not found:
        raise Mistake(f'{quoted(text)} is not some dice. Write them like "1d6", "2d6" or "1d10+1".')
    dice = Throw(int(found[1] or 1), int(found[2]), int(found[3] or 0))
    if not (1 <= dice.count <= MOST_DICE and 1 <= dice.sides <= MOST_SIDES):
        raise Mistake(f"use 1 to {MOST_DICE} dice, of 1 to {MOST_SIDES} sides.")
    return dice


def _read_say(text: str) -> str:
    def spelt(blank: re.Match[str]) -> str:
        if fold(blank[1]) not in BLANKS:
            known = listed((f"{{{name}}}" for name in BLANKS), "or")
            raise Mistake(f"say: nothing can fill {quoted(blank[0])}. Use {known}.")
        return f"{{{fold(blank[1])}}}"

    say = " ".join(text.split())
    if not say.isprintable():
        raise Mistake("say: it has a character that can't be shown. Type the words again.")
    return re.sub(r"\{([^{}]*)\}", spelt, say)


class _Reader:
    """Turns entries into tables, and checks each name against the scenario."""

    def __init__(self, world: World, books: Iterable[Book], tables: Collection[str]) -> None:
        self.world, self.tables = world, tables
        self.books = {book.name: book for book in books if book.public and not book.of_words}
        self.terrains = dict.fromkeys(filter(None, (region.terrain for region in world.regions.values())))
        self.times = ("opening", *world.seasons, "winter", *TRIGGERS)

    def table(self, name: str, entry: TableEntry) -> EventTable:
        with about("when"):
            when = tuple(dict.fromkeys(self._time(typed) for typed in entry.when))
        with about("dice"):
            dice = read_dice(entry.dice)
        sign = -1 if entry.add.startswith(("-", "−")) else 1
        with about("add"):
            add = entry.add and self._figure(entry.add, COUNTS, ())
            if add and entry.for_ == "once":
                raise Mistake('a roll that is made once for all has no figure to add. Write for = "realm".')
        rows: list[Row] = []
        for number, row in enumerate(entry.rows, 1):
            with about(f"row {number}"):
                rows.append(self._row(row))
                _check_reach(rows[-1].on, dice, sign if add else 0)
                _check_overlap(rows)
        is_rolled = any(row.on != ANY for row in rows)
        if (entry.dice or add) and not is_rolled:
            raise Mistake('no row depends on the dice. Give a row its roll, such as on = "5+".')
        conditions = self._conditions(entry.if_)
        return EventTable(
            name, tuple(rows), when, entry.for_, conditions, dice if is_rolled else None, add, sign
        )

    def _time(self, typed: str) -> str:
        if fold(typed) not in map(fold, self.times):
            raise Mistake(f"{quoted(typed)} is not a time for a table. Use {listed(self.times, 'or')}.")
        return _one_of(typed, self.times, "time")

    def _row(self, entry: RowEntry) -> Row:
        with about("on"):
            on = read_numbers(entry.on) if entry.on else ANY
        options: list[Option] = []
        for number, each in enumerate(entry.choose, 1):
            with about(f"choice {number}"):
                option = Option(_read_say(each.say), self._effects(each), self._conditions(each.if_))
                if not option.say or option.say in (other.say for other in options):
                    raise Mistake('it needs words of its own for its button, such as say = "Refuse".')
                options.append(option)
        if len(options) == 1:
            raise Mistake('choose: one option is no choice. Add another, such as { say = "Do nothing" }.')
        return Row(
            on, _read_say(entry.say), self._effects(entry), self._conditions(entry.if_), tuple(options)
        )

    def _figure(self, typed: str, counts: Collection[str], keys: Iterable[str]) -> str:
        """`keys` are the others that might have been meant."""
        figures = [*self.books, *counts]
        if found := next((name for name in figures if fold(name) == fold(typed)), None):
            return found
        if fold(typed) == "choose":
            raise Mistake('a choice can\'t hold another. Put that in its own table, and write roll = "NAME".')
        if fold(typed) == GOLD:
            raise Mistake("this scenario has no gold. Give a realm a treasury, or add gold under [figures].")
        hint = suggestion(typed, [*figures, *(key.rstrip("_") for key in keys)])
        hint = hint if hint.startswith("Did") else ""
        cure = "Add it under [figures], or use an economy or a module that has it."
        raise Mistake(
            " ".join(filter(None, (f"this scenario has no figure called {quoted(typed)}.", hint, cure)))
        )

    def _figures(self, entry: IfEntry | OptionEntry, counts: Collection[str]) -> dict[str, Any]:
        found = {}
        for typed, value in entry.figures.items():
            if (name := self._figure(typed, counts, type(entry).model_fields)) in found:
                raise Mistake(f"{name} is given twice. Keep one.")
            found[name] = value
        return found

    def _effects(self, entry: OptionEntry) -> Effects:
        figures = {name: _amount(name, value) for name, value in self._figures(entry, ()).items()}
        with about("invade"):
            cure = f"Add them under [invaders.{entry.invade}]."
            invade = entry.invade and _one_of(entry.invade, self.world.invaders, "people", cure)
        with about("roll"):
            roll = entry.roll and _one_of(entry.roll, self.tables, "table")
        dies = entry.ruler == "dies"
        return Effects(figures, entry.prestige, entry.elements, entry.halt, entry.rebel, invade, dies, roll)

    def _conditions(self, entry: IfEntry | None) -> Conditions:
        if entry is None:
            return ALWAYS
        with about("if"):
            ranges = self._figures(entry, COUNTS) | ({"cities": entry.cities} if entry.cities else {})
            numbers = {}
            for name, value in ranges.items():
                with about(name):
                    numbers[name] = read_numbers(str(_as_text(value)))
            with about("year"):
                years = read_numbers(entry.year) if entry.year else None
            regional = {
                name for name in numbers if name in self.books and self.books[name].kept_for == "region"
            }
            cure = 'Give some regions one, such as terrain = "hilly".'
            return Conditions(
                years,
                tuple(_one_of(name, self.world.realms, "realm") for name in entry.realm),
                entry.at_war,
                entry.in_,
                {name: each for name, each in numbers.items() if name not in regional},
                tuple(dict.fromkeys(_one_of(name, self.world.regions, "region") for name in entry.region)),
                tuple(_one_of(name, self.terrains, "terrain on this map", cure) for name in entry.terrain),
                {name: each for name, each in numbers.items() if name in regional},
            )


def _amount(name: str, value: object) -> int:
    text = str(value).replace("−", "-").strip()
    if not re.fullmatch(_NUMBER, text) or abs(int(text)) > LARGEST_NUMBER:
        wanted = f"a whole number from -{LARGEST_NUMBER} to {LARGEST_NUMBER}"
        raise Mistake(f"{name}: this should be {wanted}, not {quoted(text)}.")
    return int(text)


def _check_reach(on: Numbers, dice: Throw, sign: int) -> None:
    """A figure is never below 0, so it can move a roll only one way."""
    low = -ENDLESS if sign < 0 else dice.count + dice.bonus
    high = ENDLESS if sign > 0 else dice.count * dice.sides + dice.bonus
    reach = Numbers(((low, high),))
    for part in (Numbers((each,)) for each in on.ranges):
        if not part.overlaps(reach):
            raise Mistake(f"on: the dice can't reach {part}, since {dice} gives {reach}. Change one of them.")


def _check_overlap(rows: Sequence[Row]) -> None:
    """Rows may share a roll only if the earlier has an `if` that leaves the later some cases."""
    *earlier, last = rows
    for number, row in enumerate(earlier, 1):
        if row.on.overlaps(last.on) and _covers(row.conditions, last.conditions):
            raise Mistake(
                f"on: {last.on} overlaps {row.on} in row {number}. Change one of them, or give row {number} "
                "an if that does not always hold for this row."
            )


def _covers(wide: Conditions, narrow: Conditions) -> bool:
    """Whether the first holds whenever the second does."""
    names = zip(
        (wide.realms, wide.regions, wide.terrains),
        (narrow.realms, narrow.regions, narrow.terrains),
        strict=True,
    )
    inner = {**narrow.of_realm, **narrow.of_region}
    return (
        wide.at_war in (None, narrow.at_war)
        and wide.land in (None, narrow.land)
        and (wide.years or ANY).covers(narrow.years or ANY)
        and all(not many or (few and set(few) <= set(many)) for many, few in names)
        and all(n.covers(inner.get(name, ANY)) for name, n in {**wide.of_realm, **wide.of_region}.items())
    )


def _check_calls(tables: Mapping[str, EventTable], world: World) -> None:
    calls = {name: [each.roll for each in table.all_effects if each.roll] for name, table in tables.items()}
    try:
        order = list(TopologicalSorter(calls).static_order())
    except CycleError as error:
        circle = error.args[1][::-1]
        chain = ", then ".join(circle[:9])
        raise Mistake(
            f"{circle[0]}: roll: these tables could call each other without end: {chain}. "
            "Take out one roll. To roll again just once, call a copy of the table that has no such row."
        ) from None
    rolls, spread = {"": 0}, {"": 0}
    for name in order:
        table = tables[name]
        rolls[name] = 1 + max(_rolls_after(row, rolls) for row in table.rows)
        spread[name] = max([_most_subjects(table.scope, world), *(spread[called] for called in calls[name])])
        if rolls[name] > MOST_CALLS:
            raise Mistake(
                f"{name}: roll: one roll could lead through {rolls[name]} tables, and the limit is "
                f"{MOST_CALLS}. Take out some rolls."
            )
    for time in dict.fromkeys(
        time for table in tables.values() for time in table.when if time not in TRIGGERS
    ):
        total = sum(rolls[name] * spread[name] for name, table in tables.items() if time in table.when)
        if total > MOST_ROLLS:
            raise Mistake(
                f"those for {time} could take {total:,} rolls, and the limit is {MOST_ROLLS:,}. "
                'Join some tables, or roll them for = "realm".'
            )


def _rolls_after(row: Row, rolls: Mapping[str, int]) -> int:
    return rolls[row.effects.roll] + max((rolls[option.effects.roll] for option in row.options), default=0)


def _most_subjects(scope: Scope, world: World) -> int:
    realms = len(world.realms)
    return {
        "region": len(world.regions),
        "army": realms * (MOST_ARMIES if world.has_several_armies else 1),
    }.get(scope, realms)
