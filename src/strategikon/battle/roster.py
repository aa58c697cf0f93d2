"""A name for each element of a force, so that players can say which they mean."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Final

from strategikon.battle.forces import Contingent, Force, Losses
from strategikon.battle.troops import GENERAL, TroopTypes, in_order
from strategikon.core.errors import Ambiguous, Unreadable
from strategikon.core.frozen import dataclass
from strategikon.core.words import listed, quoted

CAMP: Final = "camp"
CITY: Final = "city"


def typed_name(types: TroopTypes) -> str:
    """The pattern of an element's name, once folded: a type, with a number or the general's mark."""
    return rf"(?:[1-9]?{types.pattern}(?: ?(?:{GENERAL}|[0-9]{{1,2}}))?|{GENERAL})\b"


@dataclass(frozen=True, slots=True)
class Stand:
    """One element on the table."""

    name: str
    troop: str
    general: bool = False
    realm: str | None = None  # whose contingent it is in

    @property
    def label(self) -> str:
        """Its name, and its form if the name doesn't show that: Ax1 3Ax."""
        return self.name if self.name.startswith(self.troop) else f"{self.name} {self.troop}"


@lru_cache(maxsize=64)  # each question about a battle needs them again
def roster(force: Force) -> tuple[Stand, ...]:
    """The general, the force's other elements in their order, then the contingents'."""
    troops = [(troop, None) for troop in force.elements]
    lent = [(troop, sent.realm) for sent in force.contingents for troop in sent.elements]
    seen: dict[str, int] = {}
    types = dict(force.types)
    elements = [Stand(f"{types.get(force.general, force.general)}G", force.general, general=True)]
    for troop, realm in (*troops, *lent):
        kind = types.get(troop, troop)
        seen[kind] = seen.get(kind, 0) + 1
        elements.append(Stand(f"{kind}{seen[kind]}", troop, realm=realm))
    return tuple(elements)


def own_elements(force: Force) -> tuple[Stand, ...]:
    """The same, without the contingents'."""
    return roster(force)[: 1 + len(force.elements)]


def element_named(
    types: TroopTypes, typed: str, elements: Sequence[Stand], side: str, any_will_do: bool = False
) -> Stand:
    """The element that a typed name means. A type alone is enough if only one element has it."""
    spelling, which = re.findall(rf"^([1-9]?{types.pattern}|) ?({GENERAL}|[0-9]*)$|$", typed)[0]
    troop = types.named(spelling) if spelling else ""
    fitting = [e for e in elements if not troop or types.forms_in(troop, [e.troop])]
    if which.isdigit():
        fitting = [e for e in fitting if e.name == f"{types.type_of(e.troop)}{int(which)}"]
    elif which:
        fitting = [element for element in fitting if element.general]
    elif any_will_do:
        plain = [element for element in fitting if not element.general]
        # Elements of one form are alike, but the player must choose between forms.
        fitting = list({element.troop: element for element in plain[::-1]}.values())[::-1] or fitting
    if not fitting:
        names = ", ".join(element.name for element in elements)
        raise Unreadable(f"{side}: there is no {quoted(typed)} to name here. Choose from: {names}.")
    if len(fitting) > 1:
        raise Ambiguous(
            f"{side}: {quoted(typed)} could be {listed((e.name for e in fitting), 'or')}. Say which."
        )
    return fitting[0]


def losses_of(force: Force, gone: Sequence[Stand], camp: bool) -> Losses:
    own = in_order([e.troop for e in gone if e.realm is None and not e.general])
    lent = [
        Contingent(sent.realm, in_order(troops))
        for sent in force.contingents
        if (troops := [e.troop for e in gone if e.realm == sent.realm])
    ]
    return Losses(own, any(e.general for e in gone), camp, tuple(lent))


def scan(pattern: re.Pattern[str], words: str, advice: Callable[[str], str]) -> Iterator[re.Match[str]]:
    """Match the pattern again and again, to the end. `advice` is given any text that it doesn't match."""
    while words:
        if not (word := pattern.match(words)):
            raise Unreadable(f"{quoted(words)} can't be read. {advice(words)}")
        yield word
        words = words[word.end() :]
