"""Losses that no combat brings: an element that leaves the table, or an empty camp that is entered."""

import re
from collections.abc import Mapping

from strategikon.battle.companion.clashes import stand_named
from strategikon.battle.companion.state import TableBattle
from strategikon.battle.roster import CAMP, TYPED_NAME
from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.names import fold
from strategikon.core.prompts import Answer, Choice, Menu, Prompt
from strategikon.core.words import quoted

LOSSES, LOSE, DESTROY = "losses", "lose", "destroy"
_WORD = re.compile(rf"(?:(?P<verb>{LOSE}|{DESTROY})|(?P<name>{CAMP}|{TYPED_NAME})|and|the)\b ?")
_ADVICE = f'Write such as "{LOSE} Cv1" for your own, or "{DESTROY} {CAMP}" for the enemy\'s.'


def _sides(state: TableBattle, seat: str) -> dict[str, str]:
    return {LOSE: seat, DESTROY: state.enemy_of(seat)}


def losses_form(state: TableBattle, seat: str) -> Prompt:
    menus = []
    for title, (verb, side) in zip(("Yours", "The enemy's"), _sides(state, seat).items(), strict=True):
        names = [stand.name for stand in state.standing(side)] + [CAMP] * (CAMP not in state.lost(side))
        menus.append(Menu(title, [Choice(f"{verb} {name}") for name in names], 0, len(names)))
    question = "A loss with no combat: an element driven off the table, or an empty camp entered"
    return Prompt(f"{LOSSES}/{state.turn}/{seat}", seat, LOSSES, question, "C8", menus, verbs=(LOSE, DESTROY))


def read_losses(state: TableBattle, seat: str, text: str) -> Answer:
    words, at, verb, orders = fold(text), 0, "", []
    while at < len(words):
        word = _WORD.match(words, at)
        if not word or (word["name"] and not verb):
            raise Unreadable(f"{quoted(words[at:])} can't be read. {_ADVICE}")
        verb, at = word["verb"] or verb, word.end()
        if word["name"]:
            orders.append(f"{verb} {_name(state, _sides(state, seat)[verb], word['name'])}")
    if not orders:
        raise Unreadable(f"Say what is lost. {_ADVICE}")
    if len(set(orders)) < len(orders):
        raise Unreadable("One element is named twice. Give each its number.")
    return tuple(orders)


def _name(state: TableBattle, side: str, typed: str) -> str:
    if typed == CAMP and CAMP in state.lost(side):
        raise Illegal(f"{side}: the camp is lost already.")
    return CAMP if typed == CAMP else stand_named(state, side, typed).name


def lost_in(state: TableBattle, seat: str, answer: Answer) -> Mapping[str, tuple[str, ...]]:
    """The names in an answer, by side."""
    orders = [order.split() for order in answer]
    return {
        side: tuple(name for said, name in orders if said == verb)
        for verb, side in _sides(state, seat).items()
    }
