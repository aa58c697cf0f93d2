"""The grammar of an army list.

entry = choice, or several joined by "+"
choice = item, or several joined by "or"
item = a count and a type, or an entry in brackets; with notes and the general's mark about it
"""

import re
from typing import NoReturn

from strategikon.battle.army_lists.lists import ListEntry, Option
from strategikon.battle.troops import NAMES, SPELLINGS, in_order
from strategikon.core.errors import Unreadable
from strategikon.core.names import fold, suggestion
from strategikon.core.words import quoted

MOST_OF_A_TYPE = 48
MOST_OPTIONS = 64  # in one entry
DEEPEST = 4  # brackets in brackets

# Types of the third edition, which this one lacks. A warning names those that are a guess.
_GUESSED = {"cwg": "WWg", "cp": "WWg"}
_TYPES = {**SPELLINGS, **_GUESSED, "lcm": "LH"}


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_SPACE = r"[^\S\r\n]"
_END = r"(?![^\W\d_])"
_NAMES = "|".join(name.replace(" ", r"[\s-]?") for name in sorted(_TYPES, key=len, reverse=True))
_TYPE = f"(?a:{_NAMES})"  # else a dotless i would pass for an i
_TROOP = rf"(?:mtd[\s-]?)?(?P<figures>[1-9](?:/[1-9])*)?{_SPACE}?(?P<type>{_TYPE})(?P<general>g)?{_END}"
_COUNT = rf"(?P<count>[0-9]{{1,4}})(?:{_SPACE}*[x×*]{_SPACE}*|{_SPACE}+|(?<=[0-9][0-9])(?![0-9]))"
_TERM = _pattern(rf"(?:{_COUNT})?{_TROOP}")
_DISMOUNTED = _pattern(rf"//{_SPACE}*{_TROOP}")
_TIMES = r"[0-9]+\s*[x×*]"
_OR = _pattern(rf"[\s,]*(?:or?{_END}|/(?!/))\s*")
_PLUS = _pattern(r"\s*\+\s*")
_GENERAL = r"(?:gen(?:e|eral|l)?|c-?in-?c)"
_MARK = _pattern(rf"[(\[]\s*(?:{_GENERAL}|g)\.?\s*[)\]]|{_GENERAL}{_END}")
_NOTE = _pattern(rf"[(\[](?!\s*{_TIMES})([^()\[\]]*)[)\]]")
_OPEN, _CLOSE = _pattern(r"[(\[]\s*"), _pattern(r"\s*[)\]]")
_BETWEEN = _pattern(rf"(?:[\s,;.&•*–-]|and{_END})+")
_HEADING = _pattern(rf"\s*(?!{_TROOP})[^\W\d](?:(?!{_TIMES})[^:\n])*[:\n](?=[\s\S]*\w)")
_BLANKS = _pattern(rf"{_SPACE}*")
_MENTION = _pattern(rf"(?<![^\W\dx_])({_TYPE}){_END}")
_BY_LETTERS = {name.replace(" ", ""): troop for name, troop in _TYPES.items()}

Options = list[Option]


def _troop(spelling: str) -> str:
    return _BY_LETTERS[fold(spelling).replace(" ", "")]


class Parser:
    def __init__(self, text: str, digits_count: bool) -> None:
        self.text = text
        self.digits_count = digits_count  # whether the 4 of a lone "4Sp" is a count
        self.at = 0
        self.warnings: list[str] = []

    def entries(self) -> list[ListEntry]:
        entries: list[ListEntry] = []
        if heading := _HEADING.match(self.text):
            self.at = heading.end()
        self._take(_BETWEEN)
        while self.at < len(self.text) or not entries:
            start = self.at
            options = self._entry(depth=0)
            if options[0].general and any(entry.options[0].general for entry in entries):
                self._fail("an army has one general, and this is a second.", start)
            entries.append(ListEntry(" ".join(self.text[start : self.at].split()), tuple(options)))
            if not self._take(_BETWEEN) and self.at < len(self.text) and self.text[self.at - 1].isalnum():
                self._fail('a comma, "or" or "+" should come here.')
        return entries

    def _entry(self, depth: int) -> Options:
        start = self.at
        options = self._choice(depth)
        while self._take(_PLUS):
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

    def _choice(self, depth: int) -> Options:
        start = self.at
        options = self._item(depth, count=None)
        while self._take(_OR):
            options += self._item(depth, count=options[-1].size)
        if any(option.general for option in options):
            options = [option.led() for option in options]
        return self._distinct(options, start)

    def _item(self, depth: int, count: int | None) -> Options:
        """`count` is that of the option before, which an item with no count of its own shares."""
        notes = []
        while (note := _NOTE.match(self.text, self.at)) and not _TERM.match(note[1].strip()):
            if _MARK.match(self.text, self.at):
                break
            notes.append(note[1])
            self._take(_NOTE)
        led = bool(self._take(_MARK))
        options = self._group(depth) if _OPEN.match(self.text, self.at) else [self._term(count)]
        while True:
            if self._take(_MARK):
                led = True
            elif note := self._take(_NOTE):
                notes.append(note[1])
            elif not self._take(_DISMOUNTED):
                break
        self._check_notes(notes, options)
        return [option.led() for option in options] if led else options

    def _group(self, depth: int) -> Options:
        start = self.at
        if depth == DEEPEST:
            self._fail(f"brackets go at most {DEEPEST} deep.")
        self._take(_OPEN)
        options = self._entry(depth + 1)
        if not self._take(_CLOSE):
            if self.at == len(self.text):
                self._fail("this bracket is never closed.", start)
            self._fail('"or", "+" or a closing bracket should come here.')
        return options

    def _term(self, shared_count: int | None) -> Option:
        start = self.at
        term = self._take(_TERM) or self._fail_at_type()
        figures, spelling = term["figures"] or "", fold(term["type"])
        if term["count"]:
            count = int(term["count"])
        elif figures.isdigit() and (len(spelling) > 3 or (self.digits_count and shared_count is None)):
            count, figures = int(figures), ""
        else:
            count = shared_count or 1
        if not 1 <= count <= MOST_OF_A_TYPE:
            self._fail(f"a count runs from 1 to {MOST_OF_A_TYPE}.", start)
        troop = "LH" if (figures, spelling) == ("2", "cm") else _troop(spelling)
        if spelling in _GUESSED:
            self.warnings.append(
                f"{quoted(term['type'])} is not a type of this edition, and is read as {troop}."
            )
        option = Option((troop,) * count)
        return option.led() if term["general"] else option

    def _check_notes(self, notes: list[str], options: Options) -> None:
        taken = {troop for option in options for troop in (*option.elements, option.general)}
        for note in notes:
            if {_troop(name) for name in _MENTION.findall(note)} - taken:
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
            blanks = _BLANKS.match(self.text, found.end())
            self.at = (blanks or found).end()
        return found

    def _fail_at_type(self) -> NoReturn:
        word = re.match(r"(?:[0-9]+\s*[xX×*])?[\s0-9/]*([^\W\d_]+)", self.text[self.at :])
        if not word:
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
