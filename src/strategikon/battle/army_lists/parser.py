"""The grammar of an army list.

entry = a choice, or several joined by "+"
choice = an item, or several joined by "or"
item = a count and a type; or a count, a description and a choice in brackets; or an entry in brackets

An item with no count shares that of the item before it, and the two can be mixed.
"""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement, islice
from typing import NamedTuple, NoReturn

from strategikon.battle.army_lists import words
from strategikon.battle.army_lists.lists import ArmyList, ListEntry, Option
from strategikon.battle.combat_table import CombatTable, standard_table
from strategikon.battle.troops import SUB_GENERAL, in_order
from strategikon.core.errors import Unreadable
from strategikon.core.names import fold
from strategikon.core.words import counted, listed, quoted

LONGEST_LIST = 2000  # characters
MOST_OF_A_TYPE = 48
MOST_OPTIONS = 64  # in one entry, not counting mixes
MOST_MIXES = 500  # in one entry
DEEPEST = 4  # brackets inside brackets
_AS_COUNTS = "Digits are read as counts"  # and not as the figures on a base

Options = list[Option]


class Item(NamedTuple):
    options: Options
    has_count: bool  # of its own
    mixable: bool = True  # false for a group in brackets, which is taken whole


@lru_cache(maxsize=64)
def read_army_list(text: str, table: CombatTable | None = None) -> ArmyList:
    """Where the signs have two meanings, the one that makes a full army is taken."""
    table = table or standard_table()
    text = text.removeprefix("\ufeff")  # pasted from a file that Windows saved
    if not text.strip():
        raise Unreadable("The army list is empty. Write one such as 1x3Kn (Gen), 11x4Sp or 3Ax.")
    if len(text) > LONGEST_LIST:
        raise Unreadable(f"That army list is too long: the limit is {LONGEST_LIST:,} characters.")
    bar_is_or = bool(words.BAR_WITH_NO_COUNT.search(text))
    bar = "a comma" if bar_is_or else "or"
    ways = {"": (bar_is_or, False), _AS_COUNTS: (bar_is_or, True)}
    if "|" in text:
        ways[f'"|" is read as {bar}'] = (not bar_is_or, False)
    readings, refusals = {}, []
    parsers = {how: Parser(text, table, *way) for how, way in ways.items()}
    for how, parser in parsers.items():
        if how == _AS_COUNTS and not parsers[""].met_lone_digit:
            continue  # the first reading met no such digit, so this one would be the same
        try:
            army = readings[how] = parser.army_list()
        except Unreadable as refusal:
            refusals.append(refusal)
            continue
        if (first := army.pick()).size == army.full_size:
            note = f"{how}, since that makes {first.size}: {first.words()}."
            return replace(army, warnings=(note, *army.warnings)) if how else army
    if "" not in readings:
        raise refusals[0]
    army, first = readings[""], readings[""].pick()
    note = f"The list has {counted(first.size, 'element')}, not {army.full_size}: {first.words()}."
    if readings.get(_AS_COUNTS, army).pick() != first:
        note += " A digit joined to a type is figures on a base: for four spears, write 4xSp or 4 Sp."
        return replace(army, warnings=(note, *army.warnings))
    return replace(army, warnings=(note, *army.warnings), size_warning=note)


def _led(options: Options) -> Options:
    return [led for option in options for led in option.led()]


def _under_a_sub_general(option: Option) -> Option:
    leader = str(option.general).removesuffix(SUB_GENERAL) + SUB_GENERAL
    return Option(in_order((leader, *option.elements)), mixed=option.mixed)


def _unmixed(options: Options) -> Options:
    return [option for option in options if not option.mixed]


def _mixes(options: Options) -> Options:
    """Each way to mix the types of some options of one size. It stops just past the limit."""
    troops = dict.fromkeys(troop for o in options for troop in (o.general, *o.elements) if troop)
    ways = islice(combinations_with_replacement(troops, options[0].size), MOST_MIXES + len(troops) + 1)
    return [Option(way, mixed=True) for way in ways if len(set(way)) > 1]


class Parser:
    def __init__(self, text: str, table: CombatTable, bar_is_or: bool, digits_count: bool = False) -> None:
        self.table, self.types, self.words = table, table.types, words.words_for(text, table.types)
        self.text = text
        self.bar_is_or = bar_is_or  # otherwise "|" separates entries
        self.digits_count = digits_count  # whether a lone digit that is joined to a type is a count
        self.met_lone_digit = False
        self.at = 0
        self.sub_generals: list[int] = []  # where each general after the first is marked
        self.warnings: list[str] = []
        self.mixing = True  # false for the rest of an entry that has too many mixes

    def army_list(self) -> ArmyList:
        entries = self._entries()
        if not any(entry.options[0].general for entry in entries):
            first = entries[0]
            entries[0] = replace(first, options=tuple(self._distinct(_led(list(first.options)), 0)))
            self.warnings.append(
                f"No element is marked (Gen), so the general is taken from {quoted(first.text)}."
            )
        for entry in entries:
            if len(sizes := dict.fromkeys(str(option.size) for option in entry.options)) > 1:
                self.warnings.append(
                    f"{quoted(entry.text)} gives {listed(sizes, 'or')} elements, by the option taken."
                )
        army = ArmyList(tuple(entries), self.table, tuple(dict.fromkeys(self.warnings)))
        for number, place in enumerate(self.sub_generals, 1):
            if army.pick().size <= number * (each := self.table.elements_per_general):
                self._fail(
                    f"an army has one general for each {each} elements, and this is one too many.", place
                )
        return army

    def _entries(self) -> list[ListEntry]:
        entries: list[ListEntry] = []
        if (":" in self.text or "\n" in self.text) and (heading := self.words.heading.match(self.text)):
            self.at = heading.end()
        self._take(words.BETWEEN)
        while self.at < len(self.text) or not entries:
            start, self.mixing = self.at, True
            options = self._entry(depth=0)
            if options[0].general and any(entry.options[0].general for entry in entries):
                self.sub_generals.append(start)
                options = list(map(_under_a_sub_general, options))
            text = " ".join(self.text[start : self.at].split())
            if not self.mixing:
                options = _unmixed(options)
                self.warnings.append(
                    f"{quoted(text)} has over {MOST_MIXES} mixes, so none is offered. Split it."
                )
            entries.append(ListEntry(text, tuple(options)))
            separated = self._take(words.BETWEEN) or words.NEXT_COUNT.match(self.text, self.at)
            if not separated and self.at < len(self.text) and self.text[self.at - 1].isalnum():
                self._fail('a comma, "or" or "+" should come here.')
        self.mixing = True
        return entries

    def _entry(self, depth: int) -> Options:
        start, items = self.at, self._items(depth)
        options, bare_or, guessed = self._choice(items, start), len(items) > 1, False
        plus = words.PLUS_IN_BRACKETS if depth else words.PLUS
        while not words.CLOSE.match(self.text, self.at) and self._take(plus):
            place, items = self.at, self._items(depth)
            more = self._choice(items, place)
            # In "2xWWg or 1xSp + 1xBw", an option that is as large as the sum stands alone.
            size = min(option.size for option in options) + more[0].size
            before = [option for option in options if bare_or and option.size >= size]
            after = [option for option in more if len(items) > 1 and option.size >= size]
            sums = self._sums(
                [o for o in options if o not in before], [o for o in more if o not in after], place
            )
            options = self._distinct([*before, *sums, *after], start)
            bare_or = bare_or or len(items) > 1
            guessed = guessed or bool(before or after) or (depth == 0 and bare_or and len(options) > 1)
        if guessed:
            ways = listed((f"({option.words()})" for option in _unmixed(options)), "or")
            self.warnings.append(
                f'{quoted(self.text[start : self.at])} has "+" and "or", and is read as {ways}. '
                "Use brackets if you mean something else."
            )
        return options

    def _sums(self, first: Options, second: Options, place: int) -> Options:
        if first[0].general and second[0].general:
            self._fail("an entry has one general, and this is a second.", place)
        if len(first) * len(second) > 4 * MOST_MIXES:
            first, second, self.mixing = _unmixed(first), _unmixed(second), False
        return [one.plus(other) for one in first for other in second]

    def _items(self, depth: int, count: int | None = None) -> list[Item]:
        items = [self._item(depth, count)]
        while self._take(self.words.or_word) or (self.bar_is_or and self._take(words.BAR)):
            items.append(self._item(depth, count=items[-1].options[-1].size))
        return items

    def _choice(self, items: list[Item], start: int) -> Options:
        runs: list[Options] = []  # each has the options that share one count
        for before, item in zip([None, *items], items, strict=False):
            if item.mixable and before and before.mixable and not item.has_count:
                runs[-1] += _unmixed(item.options)
            elif item.mixable:
                runs.append(_unmixed(item.options))
        options = [option for item in items for option in item.options]
        options += [mix for run in runs if self.mixing for mix in _mixes(run)]
        return self._distinct(options, start)

    def _item(self, depth: int, count: int | None) -> Item:
        notes = []
        while (note := words.NOTE.match(self.text, self.at)) and not self.words.term.match(note[1].strip()):
            if words.MARK_BEFORE.match(self.text, self.at):
                break
            notes.append(note[1])
            self._take(words.NOTE)
        led = bool(self._take(words.MARK_BEFORE))
        if not (item := self._described(depth, count)):
            in_brackets = words.OPEN.match(self.text, self.at)
            item = Item(self._group(depth), True, mixable=False) if in_brackets else self._term(count)
        while True:
            single = all(option.size == 1 and not option.general for option in item.options)
            if self._take(words.MARK_AFTER):
                led = True
            elif single and (after := self._take(words.COUNT_AFTER)):
                times = self._count(after[1], after.start())
                item = Item([Option(option.elements * times) for option in item.options], True)
            elif note := self._take(words.NOTE):
                notes.append(note[1])
            elif "//" not in self.text or not self._take(self.words.dismounted):
                break
        self._check_notes(notes, item.options)
        return item._replace(options=_led(item.options)) if led else item

    def _described(self, depth: int, shared_count: int | None) -> Item | None:
        """A count or a description, and then the types in brackets; None if something else comes here."""
        found = self.words.described.match(self.text, self.at)
        if (
            not found
            or not (found["count"] or found["words"])
            or self.words.code.search(found["words"] or "")
        ):
            return None
        count = self._count(found["count"], self.at) if found["count"] else shared_count or 1
        self.at = found.end()
        options = self._group(depth, count)
        options = _led(options) if words.LEADER.search(found["words"] or "") else options
        return Item(options, bool(found["count"]), mixable=all(option.size == count for option in options))

    def _group(self, depth: int, count: int | None = None) -> Options:
        start = self.at
        if depth == DEEPEST:
            self._fail(f"brackets go at most {DEEPEST} deep.")
        self._take(words.OPEN)
        options = self._choice(self._items(depth + 1, count), start) if count else self._entry(depth + 1)
        if not self._take(words.CLOSE):
            if self.at == len(self.text):
                self._fail("this bracket is never closed.", start)
            self._fail('"or", "+" or a closing bracket should come here.')
        return options

    def _term(self, shared_count: int | None) -> Item:
        start = self.at
        term = self._take(self.words.term) or self._fail_at_type()
        figures, spelling, count = term["figures"] or "", self.words.spelling(term["type"]), term["count"]
        if not count and figures.isdigit():
            self.met_lone_digit = True
            if len(spelling) > 3 or (self.digits_count and shared_count is None):
                count, figures = figures, ""
        trait = words.TRAIT.search(self.text, start, term.start("type"))
        troops = [
            self._troop(term, spelling, figure, trait[0].lower() if trait else "")
            for figure in re.findall(r"\d", figures) or [""]
        ]
        times = self._count(count, start) if count else shared_count or 1
        options = [Option((each,) * times) for each in dict.fromkeys(troops)]
        return Item(_led(options) if term["general"] or term["leader"] else options, bool(count))

    def _troop(self, term: re.Match[str], spelling: str, figure: str, trait: str) -> str:
        types = self.types
        try:
            troop = types.spelt(spelling, figure)
            troop = types.usual(types.with_trait(troop, trait) if trait else troop)
        except Unreadable as problem:
            self._fail(str(problem), term.start())
        if spelling in types.guesses or figure + spelling in types.guesses:
            typed = term["type"] if spelling in types.guesses else figure + term["type"]
            self.warnings.append(f"{quoted(typed)} is not a type of this edition, and is read as {troop}.")
        return troop

    def _count(self, number: str, at: int) -> int:
        if not 1 <= (count := words.number_spelt(number)) <= MOST_OF_A_TYPE:
            self._fail(f"a count runs from 1 to {MOST_OF_A_TYPE}.", at)
        return count

    def _check_notes(self, notes: list[str], options: Options) -> None:
        if not notes:
            return
        troops = {troop for option in options for troop in (*option.elements, option.general) if troop}
        taken = {kind for troop in troops for kind in self.types.family[troop]}
        known = self.types.spellings | self.types.guesses
        for note in notes:
            spellings = map(self.words.spelling, self.words.mention.findall(note))
            mentioned = {known.get(spelling, spelling) for spelling in spellings}
            if mentioned - taken or words.LIKE_TROOPS.search(note):
                self.warnings.append(f"{quoted(note)} is taken as a note: the troops in it are not counted.")
            elif trait := words.TRAIT.fullmatch(note.strip()):
                self._check_trait(trait[0].lower(), troops)

    def _check_trait(self, trait: str, troops: set[str]) -> None:
        """A note such as "(fast)" doesn't choose a form, so say which form was taken."""
        traits = self.types.traits
        others = [troop for troop in in_order(troops) if traits(troop) and trait not in traits(troop)]
        if others:
            self.warnings.append(
                f"{quoted(trait)} is taken as a note, and the troops are read as {listed(others, 'or')}. "
                f"For {trait} troops, write the word before the type."
            )

    def _distinct(self, options: Options, start: int) -> Options:
        """Each option once, with the mixes last. If one has the general, they all do."""
        options = _led(options) if any(option.general for option in options) else options
        unmixed = _unmixed(options)
        self.mixing = self.mixing and len(options) - len(unmixed) <= MOST_MIXES
        ordered = [*unmixed, *(option for option in options if option.mixed and self.mixing)]
        distinct = list(dict.fromkeys(Option(in_order(o.elements), o.general, o.mixed) for o in ordered))
        if len(_unmixed(distinct)) > MOST_OPTIONS:
            self._fail(f"an entry has at most {MOST_OPTIONS} options. Split it with commas.", start)
        if max(option.size for option in distinct) > MOST_OF_A_TYPE:
            self._fail(f"an entry has at most {MOST_OF_A_TYPE} elements.", start)
        return distinct

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past a match and the spaces after it."""
        found = pattern.match(self.text, self.at)
        if found:
            blanks = words.BLANKS.match(self.text, found.end())
            self.at = (blanks or found).end()
        return found

    def _fail_at_type(self) -> NoReturn:
        word = re.match(r"(?:[0-9]+\s*[xX×*])?[\s0-9/]*([^\W\d_]+)", self.text[self.at :])
        if not word or fold(word[1]) in self.words.by_letters:
            self._fail("troops should come here, such as 2x3Kn.")
        self._fail(self.types.unknown(word[1]), self.at + word.start(1))

    def _fail(self, problem: str, at: int | None = None) -> NoReturn:
        """Name the place, and point at it under a copy of the text."""
        at = self.at if at is None else at
        plain = "".join(c if c.isprintable() else " " for c in self.text)
        start = max(0, at - 35)
        where = f"at {quoted(plain[at : at + 12])}" if plain[at:].strip() else "at its end"
        pointer = f"  {plain[start : at + 30]}\n  {' ' * (at - start)}^"
        raise Unreadable(f"The army list can't be read {where}: {problem}\n{pointer}")
