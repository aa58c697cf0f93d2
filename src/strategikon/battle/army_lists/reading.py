"""Reading a whole list, and saying whatever is doubtful in it."""

from dataclasses import replace

from strategikon.battle.army_lists.lists import FULL_ARMY, ArmyList
from strategikon.battle.army_lists.parser import Parser
from strategikon.core.errors import Unreadable
from strategikon.core.words import counted, listed, quoted

LONGEST_LIST = 2000  # characters


def read_army_list(text: str) -> ArmyList:
    text = text.removeprefix("\ufeff")  # pasted from a file that Windows saved
    if not text.strip():
        raise Unreadable("The army list is empty. Write one such as 1x3Kn (Gen), 11x4Sp or 3Ax.")
    if len(text) > LONGEST_LIST:
        raise Unreadable(f"That army list is too long: the limit is {LONGEST_LIST:,} characters.")
    army = _read(text, digits_count=False)
    if army.pick().size == FULL_ARMY:
        return army
    # In "KnG, 2Cv, 9Sp" the digits can hardly be figures on a base.
    by_count = _read(text, digits_count=True)
    if by_count.pick().size == FULL_ARMY:
        note = f"Digits are read as counts, since that makes {FULL_ARMY}: {by_count.pick().words()}."
        return replace(by_count, warnings=(note, *by_count.warnings))
    note = f"The list has {counted(army.pick().size, 'element')}, not {FULL_ARMY}: {army.pick().words()}."
    if by_count.pick() != army.pick():
        note += " A digit joined to a type is figures on a base: for four spears, write 4xSp or 4 Sp."
    return replace(army, warnings=(note, *army.warnings))


def _read(text: str, digits_count: bool) -> ArmyList:
    parser = Parser(text, digits_count)
    entries = parser.entries()
    warnings = list(dict.fromkeys(parser.warnings))
    if not any(entry.options[0].general for entry in entries):
        first = entries[0]
        entries[0] = replace(first, options=tuple(option.led() for option in first.options))
        warnings.append(f"No element is marked (Gen), so the general is taken from {quoted(first.text)}.")
    for entry in entries:
        if len(sizes := dict.fromkeys(str(option.size) for option in entry.options)) > 1:
            warnings.append(
                f"{quoted(entry.text)} gives {listed(sizes, 'or')} elements, by the option taken."
            )
    return ArmyList(tuple(entries), tuple(warnings))
