"""Orders in plain words, brought to the spelling of the choices."""

import re

from strategikon.campaign.position import Position
from strategikon.core.names import fold

_SYNONYMS = {
    "move": "march",
    "go": "march",
    "invade": "march",
    "relieve": "attack",
    "stay": "hold",
    "wait": "hold",
    "pass": "hold",
    "siege": "besiege",
    "lay siege": "besiege",
    "keep up siege": "besiege",
    "keep siege": "besiege",
    "hold siege": "besiege",
    "continue siege": "besiege",
    "maintain siege": "besiege",
    "surrender": "submit",
    "fight": "give battle",
    "battle": "give battle",
    "declare war": "war",
    "declare alliance": "ally",
    "declare peace": "peace",
    "declare": "war",
    "alliance": "ally",
    "begin": "start",
    "plunder": "pillage",
}
_SYNONYM = re.compile(rf"^({'|'.join(sorted(_SYNONYMS, key=len, reverse=True))})\b")
_FILLER = re.compile(r"^(\w+) (?:(?:to|into|in|at|on|with|against) )?(?:the )?")


def with_synonyms(*verbs: str) -> tuple[str, ...]:
    others = (typed.split()[0] for typed, meant in _SYNONYMS.items() if meant.split()[0] in verbs)
    return tuple(dict.fromkeys((*verbs, *others)))


def plain(line: str, position: Position) -> str:
    """ "Move to the Flanders" becomes "march flanders"."""
    words = fold(line)
    words = re.sub(r"\bthe siege\b", "siege", words)
    words = _SYNONYM.sub(lambda found: _SYNONYMS[found[1]], words)
    names = {fold(name) for name in (*position.world.regions, *position.state.realms)}
    return words if words.partition(" ")[2] in names else _FILLER.sub(r"\1 ", words)


def without_start(order: str, here: str) -> str:
    """ "march from kent to essex" becomes "march essex", for an army in Kent."""
    return re.sub(rf"^(\w+) (?:from )?{fold(here)} (?:to|into) ", r"\1 ", order)


def object_of(order: str) -> str:
    return order.partition(" ")[2]
