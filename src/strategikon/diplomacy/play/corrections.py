"""The umpire's corrections to units and centres. All are public (P13)."""

import re
from dataclasses import dataclass, replace

from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.events import Event, News
from strategikon.core.names import fold
from strategikon.core.prompts import UMPIRE, Blank, Phrase, Prompt
from strategikon.core.reading import after_verb, verb_of
from strategikon.core.words import quoted
from strategikon.diplomacy.play.state import State
from strategikon.diplomacy.position import SIGNS, Position, power_name
from strategikon.diplomacy.text import setups
from strategikon.diplomacy.variant import MULTI_STRENGTH, Variant
from strategikon.diplomacy.winter.removal import without

NOBODY = "nobody"
_FORMS = '"place A Par for France", "remove A Par" or "centre Par to France"'


@dataclass(frozen=True, slots=True)
class Corrected(News):
    RULE = "P13"
    order: str  # as it is properly written
    change: str

    def words(self) -> str:
        return f"The umpire {self.change}."


def correction_offer(variant: Variant, state: State) -> Prompt:
    board, position = variant.board, state.position
    power = Blank("power", variant.powers)
    kind = Blank("kind", SIGNS if MULTI_STRENGTH in variant.rules else ("A", "F"))
    units = Blank("unit", tuple(sorted(map(str, (*position.units.values(), *position.aboard.values())))))
    centre = Blank("centre", tuple(sorted(board.centres)))
    phrases = (
        Phrase(
            "Place a unit",
            "place {kind} {place} for {power}",
            (kind, Blank("place", tuple(board.province)), power),
        ),
        Phrase("Remove a unit", "remove {unit}", (units,)),
        Phrase(
            "Give a centre", "centre {centre} to {power}", (centre, Blank("power", (*variant.powers, NOBODY)))
        ),
    )
    step, verbs = f"correction/{state.corrections + 1}", ("place", "remove", "centre", "center")
    return Prompt(step, UMPIRE, "correction", "Correct the position.", "P13", phrases=phrases, verbs=verbs)


def correct(variant: Variant, position: Position, line: str) -> tuple[Position, Corrected, list[Event]]:
    """The corrected position, the correction, and what else came of it."""
    verb, news = verb_of(line), list[Event]()
    what, *whose = re.split(r"(?i)\s(?:for|to)\s", after_verb(line), maxsplit=1)
    if verb == "remove":
        position, event = _remove(variant, position, what, news)
    elif verb == "place" and whose:
        position, event = _place(variant, position, what, setups.read_power(variant, whose[0]))
    elif verb in ("centre", "center") and whose:
        position, event = _give(variant, position, what, whose[0])
    else:
        raise Unreadable(f"{quoted(line)} is not a correction. Write {_FORMS}.")
    return variant.with_past(position), event, news


def _place(variant: Variant, position: Position, text: str, power: str) -> tuple[Position, Corrected]:
    unit, aboard = setups.read_unit(variant, power, text)
    position = setups.with_units(variant, position, [(unit, aboard)])
    dislodged = {
        code: loser._replace(
            retreats=tuple(to for to in loser.retreats if variant.board.province[to] != unit.province)
        )
        for code, loser in position.dislodged.items()
    }
    placed = f"{unit} aboard" if aboard else str(unit)
    event = Corrected(f"place {placed} for {power}", f"places {placed} for {power_name(power)}")
    return replace(position, dislodged=dislodged), event


def _remove(variant: Variant, position: Position, text: str, news: list[Event]) -> tuple[Position, Corrected]:
    sign, place = setups.sign_and_place(variant, text)
    code = place.partition("/")[0]
    unit = position.named(sign, code)
    if unit is None:
        raise Illegal(f"There is no unit in {variant.board.name(code)}.", "P13")
    position = replace(without(variant.board, position, [unit], news), drowned=position.drowned)
    return position, Corrected(f"remove {unit}", f"removes {unit} of {power_name(unit.power)}")


def _give(variant: Variant, position: Position, text: str, whose: str) -> tuple[Position, Corrected]:
    centre = setups.read_centre(variant, text)
    owners = {code: owner for code, owner in position.owners.items() if code != centre}
    if fold(whose) not in (NOBODY, "none", "neutral", "no one"):
        owners[centre] = setups.read_power(variant, whose)
    owner = power_name(owners[centre]) if centre in owners else NOBODY
    order = f"centre {centre} to {owners.get(centre, NOBODY)}"
    return replace(position, owners=owners), Corrected(
        order, f"gives {variant.board.name(centre)} to {owner}"
    )
