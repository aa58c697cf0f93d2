"""Table results as players write them: a score such as `4G-1C`, and losses such as `AxG, 2 Ax, 1 Ps`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from strategikon.battle.combat_table import CombatTable
from strategikon.battle.troops import GENERAL, NUMBERS, SUB_GENERAL, TroopTypes, in_order, written
from strategikon.core.errors import Unreadable
from strategikon.core.frozen import dataclass
from strategikon.core.names import fold
from strategikon.core.patterns import any_case, regex
from strategikon.core.words import quoted

_PLUS = r"\s*+\+?\s*+"  # possessive, so that a long run of spaces can't cause backtracking
_TALLY = rf"(\d{{1,2}})((?:{_PLUS}(?:g{_PLUS}c|c{_PLUS}g|[gc])\b)?)"
SCORE = any_case(rf"(?<!\w){_TALLY}\s*(?:[-–—−:/]|to)\s*{_TALLY}(?!\w)")

_COUNT = rf"(?P<count>\d{{1,2}}(?!\d)|(?:{'|'.join(NUMBERS)})(?= ))(?:(?: ?x ?| )(?P<figures>\d)?)? ?"
_AMONG_THEM = r"(?:(?:including|incl|inc) (?:the )?)?"
_FILLER = regex(r"(?:and|plus|the|their|its|our|my|an?|0)\b")


@dataclass(frozen=True, slots=True)
class Tally:
    """One half of a score: what a side destroyed."""

    count: int
    general: bool = False
    camp: bool = False

    def most(self, table: CombatTable) -> int:
        """The most that it can count toward victory (K6, E5)."""
        rules = table.losses
        extra = (rules.general if self.general else 0) + (rules.first_double if self.count else 0)
        return self.count + extra + (rules.camp if self.camp else 0)

    def __str__(self) -> str:
        return f"{self.count}{'G' if self.general else ''}{'C' if self.camp else ''}"


@dataclass(frozen=True, slots=True)
class Named:
    """Elements as they were written down."""

    troops: tuple[str, ...] = ()
    general: str | None = None  # its type, or "G" where only the general was mentioned
    camp: bool = False
    city: bool = False

    def among(self, types: TroopTypes, pool: Sequence[str], general: str | None = None) -> "Named":
        """The same elements as the forms that an army has. Its `general` is not in the pool."""
        led, troops = self.general, list(self.troops)
        if led and led != "G":
            if general and types.forms_in(led, [general]):
                led = general
            elif led + SUB_GENERAL in types.entries and types.forms_in(led + SUB_GENERAL, pool):
                troops.append(led + SUB_GENERAL)
                led = None
            else:
                led = types.among(led, pool)
        leader = [general] if general else []
        forms = (types.among(troop, pool if types.forms_in(troop, pool) else leader) for troop in troops)
        return replace(self, troops=in_order(forms), general=led)

    def __str__(self) -> str:
        general = "general" if self.general == "G" else self.general and f"{self.general}G"
        parts = general, written(self.troops) if self.troops else "", "camp" if self.camp else ""
        return ", ".join(filter(None, (*parts, "city" if self.city else ""))) or "nothing"


def read_score(found: re.Match[str]) -> tuple[Tally, Tally]:
    first, second = (
        Tally(int(found[n]), "g" in found[n + 1].lower(), "c" in found[n + 1].lower()) for n in (1, 3)
    )
    return first, second


@lru_cache(maxsize=16)
def element_pattern(table: CombatTable) -> re.Pattern[str]:
    """One item of a list of elements, in folded text."""
    troop, city = table.types.pattern, "city" if table.losses.city else "(?!)"
    return re.compile(
        rf"(?:{GENERAL} (?:s )?(?P<leader_type>[1-9]?{troop})"
        rf"|(?:{_COUNT})?(?P<troop>{troop})(?P<led> ?{_AMONG_THEM}{GENERAL})?"
        rf"|(?:1 )?(?P<leader>{GENERAL})|(?P<camp>camp(?: followers?)?|c)|(?P<city>{city})"
        r"|nothing|none|nobody)\b"
    )


def read_elements(text: str, table: CombatTable) -> Named:
    """A type may still stand for any of its forms: `Named.among` settles which."""
    if re.search(r"(?<!\w)[-−]\d", text):
        raise Unreadable(f"A number of elements can't be below 0: {quoted(text)}.")
    parts = re.split(r"[+&]|,(?! *inc)", text.replace("×", "x"))
    troops: list[str] = []
    general, camp, city = None, False, False
    for item in (item for part in parts for item in _items(part, table)):
        count, troop = _troops_in(item, table.types)
        is_led = bool(item["led"] or item["leader_type"])
        if is_led and general not in (None, "G"):
            raise Unreadable(
                f"An army has one general, and {quoted(text)} has two. "
                f"Write a sub-general as {troop}{SUB_GENERAL}."
            )
        troops += [troop] * (count - is_led) if troop else []
        general = troop if is_led else general or ("G" if item["leader"] else None)
        camp, city = camp or bool(item["camp"]), city or bool(item["city"])
    return Named(in_order(troops), general, camp, city)


def _troops_in(item: re.Match[str], types: TroopTypes) -> tuple[int, str]:
    """A leading digit is a count, unless a count comes before it or it is part of a form's own code."""
    if not item["troop"]:
        return 1, types.named(item["leader_type"]) if item["leader_type"] else ""
    joined = f"{item['count']}{item['troop']}"
    if item[0].startswith(joined) and any(fold(troop) == joined for troop in types.entries):
        return 1, types.named(joined)
    return _count(item["count"]), types.spelt(item["troop"], item["figures"] or "")


def _items(part: str, table: CombatTable) -> list[re.Match[str]]:
    items, words = [], fold(part)
    while words:
        if item := element_pattern(table).match(words):
            items.append(item)
        elif not (item := _FILLER.match(words)):
            if re.match(rf"{table.types.pattern}[0-9]", words):  # it may be an element's name, or a count
                example = "Give each type once, with the number lost before it: AxG, 2 Ax, 1 Ps."
                raise Unreadable(f"{quoted(words.split()[0])} has a number after its type. {example}")
            if unknown := re.sub(r"^[\d x]*(?<![a-z])|^\d+", "", words):
                table.types.named(unknown)
            raise Unreadable(f"Can't read {quoted(part)}. Write elements like this: AxG, 2 Ax, 1 Ps.")
        words = words[item.end() :].strip()
    return items


def _count(typed: str | None) -> int:
    return NUMBERS.get(typed or "one") or int(typed or 1)
