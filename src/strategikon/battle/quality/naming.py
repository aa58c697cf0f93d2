"""A side names its superior and inferior elements."""

import re
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache

from strategikon.battle.roster import Stand, element_named, scan, typed_name
from strategikon.battle.troops import TroopTypes
from strategikon.core.dice import Dice
from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.frozen import dataclass
from strategikon.core.names import fold
from strategikon.core.prompts import Choice, Command, Commands, Menu, Prompt
from strategikon.core.reading import lines_of
from strategikon.core.words import counted, quoted

_GRADES = {"superior": 1, "inferior": -1}


class Unnamed(StrEnum):
    """The answers that name no element."""

    BY_LOT = "quality by lot"
    ALL_ORDINARY = "quality none"


BY_LOT, ALL_ORDINARY = Unnamed


@dataclass(frozen=True)
class NameElement(Command):
    TEXT = "{grade} {element}"
    grade: str  # superior or inferior
    element: str
    troop: str
    general: bool


@dataclass(frozen=True, slots=True)
class Allowance:
    """How many pairs, of one superior and one inferior element, a side may name."""

    side: str
    least: int
    most: int

    def words(self) -> str:
        number = counted(self.most, "superior element")
        return f"{'' if self.least == self.most else 'up to '}{number}, and as many inferior"


_BY_LOT = Choice.of(BY_LOT, "By lot", "the program picks as many as you may have, and tells only you")
_NONE = Choice.of(ALL_ORDINARY, "None", "all are ordinary, which the enemy doesn't learn")


@lru_cache(maxsize=1024)  # an army has much the same elements from one battle to the next
def _naming(grade: str, element: Stand) -> Choice:
    return Choice.of(NameElement(grade, element.name, element.troop, element.general), element.label)


def naming_prompt(
    step: str, seat: str, start: str, allowance: Allowance, army: Sequence[Stand], end: str
) -> Prompt:
    menus = []
    for grade in _GRADES if allowance.most else ():
        choices = [_naming(grade, e) for e in army]
        menus.append(Menu(grade.capitalize(), choices, 0, allowance.most, allowance.least == allowance.most))
    others = [_BY_LOT] if allowance.least else [_BY_LOT, _NONE]
    return Prompt(
        step=step,
        seat=seat,
        kind="quality",
        question=f"{start}In secret, name {allowance.words()}.{end}",
        rule="Q2",
        menus=(*menus, Menu("Or instead", others, 0, 1)),
        default=(_BY_LOT.order,),  # any fixed choice would be known to the enemy (Q3)
        verbs=(*_GRADES, "quality"),
    )


def read_naming(types: TroopTypes, text: str, allowance: Allowance, army: Sequence[Stand]) -> Commands:
    """Such as "superior KnG, Kn1, inferior Ps1 Ps2"."""
    lines = lines_of(text)
    if not (grades := _as_spelt(lines, army)):
        words = fold(" ".join(lines))
        if words == BY_LOT:
            return (BY_LOT,)
        if words != ALL_ORDINARY and re.search(r"\bquality\b", words):
            raise Unreadable(f'Name some elements, or say "{BY_LOT}" or "{ALL_ORDINARY}", and nothing else.')
        grades = {} if words == ALL_ORDINARY else _grades_in(types, words, army, allowance.side)
    named = {grade: [e for e in army if grades.get(e.name) == grade] for grade in _GRADES}
    superior, inferior = map(len, named.values())
    if superior != inferior or not allowance.least <= superior <= allowance.most:
        raise Illegal(
            f"That is {superior} superior and {inferior} inferior. In one order, name {allowance.words()}.",
            "Q2",
        )
    choices = [_naming(grade, e) for grade, some in named.items() for e in some]
    return tuple([choice.command for choice in choices]) or (ALL_ORDINARY,)


def _as_spelt(lines: Sequence[str], army: Sequence[Stand]) -> dict[str, str]:
    """Orders from a form or a bot name one element to a line, and need no guessing. Others give nothing."""
    names, grades = {element.name for element in army}, {}
    for line in lines:
        grade, _, name = line.partition(" ")
        if grade not in _GRADES or name not in names or name in grades:
            return {}
        grades[name] = grade
    return grades


def _grades_in(types: TroopTypes, words: str, army: Sequence[Stand], side: str) -> dict[str, str]:
    grades: dict[str, str] = {}
    grade, advice = "", f'Write something like "superior {army[0].name}, inferior {army[-1].name}".'
    pattern = rf"(?:(?P<grade>superior|inferior)\b|(?P<name>{typed_name(types)})|(?:and|the|my)\b) ?"
    for word in scan(re.compile(pattern), words, lambda _: advice):
        grade = word["grade"] or grade
        if word["name"]:
            if not grade:
                raise Unreadable(f"{quoted(word.string)} can't be read. {advice}")
            name = element_named(types, word["name"], army, side).name
            if grades.setdefault(name, grade) != grade:
                raise Illegal(f"{name} can't be both superior and inferior.", "Q2")
    return grades


def qualities_named(
    answer: Commands, allowance: Allowance, army: Sequence[Stand], dice: Dice, label: str
) -> tuple[int, ...]:
    names = [element.name for element in army]
    if answer == (BY_LOT,):
        drawn = sorted(names, key=lambda name: dice.salt(f"{label}/lot/{allowance.side}/{name}"))
        grades = dict(zip(drawn, [1, -1] * allowance.most, strict=False))
    else:
        grades = {each.element: _GRADES[each.grade] for each in answer if isinstance(each, NameElement)}
    return tuple([grades.get(name, 0) for name in names])
