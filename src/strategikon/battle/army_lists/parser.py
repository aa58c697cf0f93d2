"""The grammar of an army list.

entry = choice, or several joined by "+"
choice = item, or several joined by "or"
item = a count and a type; or a count, a description and a choice in brackets; or an entry in brackets

Notes and the general's mark may stand about an item.
"""

import re
from typing import NoReturn

from strategikon.battle.army_lists import words
from strategikon.battle.army_lists.lists import ListEntry, Option
from strategikon.battle.troops import NAMES, in_order
from strategikon.core.errors import Unreadable
from strategikon.core.names import fold, suggestion
from strategikon.core.words import quoted

MOST_OF_A_TYPE = 48
MOST_OPTIONS = 64  # in one entry
DEEPEST = 4  # brackets in brackets

Options = list[Option]


class Parser:
    def __init__(self, text: str, digits_count: bool) -> None:
        self.text = text
        self.digits_count = digits_count  # whether the 4 of a lone "4Sp" is a count
        self.at = 0
        self.warnings: list[str] = []

    def entries(self) -> list[ListEntry]:
        entries: list[ListEntry] = []
        if heading := words.HEADING.match(self.text):
            self.at = heading.end()
        self._take(words.BETWEEN)
        while self.at < len(self.text) or not entries:
            start = self.at
            options = self._entry(depth=0)
            if options[0].general and any(entry.options[0].general for entry in entries):
                self._fail("an army has one general, and this is a second.", start)
            entries.append(ListEntry(" ".join(self.text[start : self.at].split()), tuple(options)))
            if (
                not self._take(words.BETWEEN)
                and self.at < len(self.text)
                and self.text[self.at - 1].isalnum()
            ):
                self._fail('a comma, "or" or "+" should come here.')
        return entries

    def _entry(self, depth: int) -> Options:
        start = self.at
        options = self._choice(depth)
        while self._take(words.PLUS):
            place, more = self.at, self._choice(depth)
            if options[0].general and more[0].general:
                self._fail("an army has one general, and this is a second.", place)
            options = self._distinct([first.plus(second) for first in options for second in more], start)
            if depth == 0 and len(options) > 1:
                self.warnings.append(
                    f'{quoted(self.text[start : self.at])}: what follows "+" is added to every option '
                    "before it. Use brackets if it belongs to one."
                )
        return options

    def _choice(self, depth: int, count: int | None = None) -> Options:
        start = self.at
        options = self._item(depth, count)
        while self._take(words.OR):
            options += self._item(depth, count=options[-1].size)
        if any(option.general for option in options):
            options = [option.led() for option in options]
        return self._distinct(options, start)

    def _item(self, depth: int, count: int | None) -> Options:
        """`count` is that of the option before, which an item with no count of its own shares."""
        notes = []
        while (note := words.NOTE.match(self.text, self.at)) and not words.TERM.match(note[1].strip()):
            if words.MARK.match(self.text, self.at):
                break
            notes.append(note[1])
            self._take(words.NOTE)
        led = bool(self._take(words.MARK))
        options = self._described(depth, count) or (
            self._group(depth) if words.OPEN.match(self.text, self.at) else [self._term(count)]
        )
        while True:
            if self._take(words.MARK):
                led = True
            elif options[0].size == 1 and not options[0].general and (after := self._take(words.COUNT_AFTER)):
                options = [Option(o.elements * self._count(after[1], after.start())) for o in options]
            elif note := self._take(words.NOTE):
                notes.append(note[1])
            elif not self._take(words.DISMOUNTED):
                break
        self._check_notes(notes, options)
        return [option.led() for option in options] if led else options

    def _described(self, depth: int, shared_count: int | None) -> Options:
        """A count or a description, and then the types in brackets; none if something else comes here."""
        found = words.DESCRIBED.match(self.text, self.at)
        if not found or not (found["count"] or found["words"]) or words.CODE.search(found["words"] or ""):
            return []
        count = self._count(found["count"], self.at) if found["count"] else shared_count or 1
        self.at = found.end()
        options = self._group(depth, count)
        return [option.led() for option in options] if words.LEADER.search(found["words"] or "") else options

    def _group(self, depth: int, count: int | None = None) -> Options:
        start = self.at
        if depth == DEEPEST:
            self._fail(f"brackets go at most {DEEPEST} deep.")
        self._take(words.OPEN)
        options = self._choice(depth + 1, count) if count else self._entry(depth + 1)
        if not self._take(words.CLOSE):
            if self.at == len(self.text):
                self._fail("this bracket is never closed.", start)
            self._fail('"or", "+" or a closing bracket should come here.')
        return options

    def _term(self, shared_count: int | None) -> Option:
        start = self.at
        term = self._take(words.TERM) or self._fail_at_type()
        figures, spelling = term["figures"] or "", fold(term["type"])
        if term["count"]:
            count = int(term["count"])
        elif figures.isdigit() and (len(spelling) > 3 or (self.digits_count and shared_count is None)):
            count, figures = int(figures), ""
        else:
            count = shared_count or 1
        troop = "LH" if (figures, spelling) == ("2", "cm") else words.troop_spelt(spelling)
        if spelling in words.GUESSED:
            self.warnings.append(
                f"{quoted(term['type'])} is not a type of this edition, and is read as {troop}."
            )
        option = Option((troop,) * self._count(count, start))
        return option.led() if term["general"] else option

    def _count(self, number: int | str, at: int) -> int:
        if not 1 <= int(number) <= MOST_OF_A_TYPE:
            self._fail(f"a count runs from 1 to {MOST_OF_A_TYPE}.", at)
        return int(number)

    def _check_notes(self, notes: list[str], options: Options) -> None:
        taken = {troop for option in options for troop in (*option.elements, option.general)}
        for note in notes:
            if {words.troop_spelt(name) for name in words.MENTION.findall(note)} - taken:
                self.warnings.append(f"{quoted(note)} is taken as a note: the troops in it are not counted.")

    def _distinct(self, options: Options, start: int) -> Options:
        distinct = list(dict.fromkeys(Option(in_order(o.elements), o.general) for o in options))
        if len(distinct) > MOST_OPTIONS:
            self._fail(f"an entry has at most {MOST_OPTIONS} options. Part it with commas.", start)
        if max(option.size for option in distinct) > MOST_OF_A_TYPE:
            self._fail(f"an entry has at most {MOST_OF_A_TYPE} elements.", start)
        return distinct

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Step over a match and the blanks after it."""
        found = pattern.match(self.text, self.at)
        if found:
            blanks = words.BLANKS.match(self.text, found.end())
            self.at = (blanks or found).end()
        return found

    def _fail_at_type(self) -> NoReturn:
        word = re.match(r"(?:[0-9]+\s*[xX×*])?[\s0-9/]*([^\W\d_]+)", self.text[self.at :])
        if not word or fold(word[1]) in words.TYPES:
            self._fail("troops should come here, such as 2x3Kn.")
        hint = suggestion(word[1], [*NAMES, *NAMES.values()]) or f"The types are {', '.join(NAMES)}."
        self._fail(f"{quoted(word[1])} is not a troop type. {hint}", self.at + word.start(1))

    def _fail(self, problem: str, at: int | None = None) -> NoReturn:
        """The message has the place in words, and under a copy of the text."""
        at = self.at if at is None else at
        plain = "".join(c if c.isprintable() else " " for c in self.text)
        start = max(0, at - 35)
        where = f"at {quoted(plain[at : at + 12])}" if plain[at:].strip() else "at its end"
        pointer = f"  {plain[start : at + 30]}\n  {' ' * (at - start)}^"
        raise Unreadable(f"The army list can't be read {where}: {problem}\n{pointer}")
