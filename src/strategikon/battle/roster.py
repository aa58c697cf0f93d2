"""A name for each element of a force, such as KnG, Kn1 and Kn2, so that players can say which they mean."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from strategikon.battle.forces import Contingent, Force, Losses
from strategikon.battle.troops import SPELLINGS, in_order
from strategikon.core.errors import Ambiguous, Unreadable
from strategikon.core.words import listed, quoted

CAMP: Final = "camp"

_GENERAL = r"(?:general|gen|g)"
_TYPE = "|".join(sorted(SPELLINGS, key=len, reverse=True))
# How a name is typed, once folded: "kn1", "knights 2", "kng", "general".
TYPED_NAME = rf"(?:(?:{_TYPE})(?: ?(?:{_GENERAL}|[0-9]{{1,2}}))?|{_GENERAL})\b"


@dataclass(frozen=True, slots=True)
class Stand:
    """One element on the table."""

    name: str
    troop: str
    general: bool = False
    realm: str | None = None  # whose contingent it is in


def roster(force: Force) -> tuple[Stand, ...]:
    """The general, the force's other elements in their order, then the contingents'."""
    troops = [(troop, None) for troop in force.elements]
    lent = [(troop, sent.realm) for sent in force.contingents for troop in sent.elements]
    seen: Counter[str] = Counter()
    elements = [Stand(f"{force.general}G", force.general, general=True)]
    for troop, realm in (*troops, *lent):
        seen[troop] += 1
        elements.append(Stand(f"{troop}{seen[troop]}", troop, realm=realm))
    return tuple(elements)


def element_named(typed: str, elements: Sequence[Stand], side: str, any_will_do: bool = False) -> Stand:
    """The element that a match of TYPED_NAME stands for. A bare type will do if there is only one."""
    spelling = max((spelling for spelling in SPELLINGS if typed.startswith(spelling)), key=len, default="")
    which = typed.removeprefix(spelling).strip()
    fitting = [element for element in elements if not spelling or element.troop == SPELLINGS[spelling]]
    if which.isdigit():
        fitting = [element for element in fitting if element.name == f"{element.troop}{int(which)}"]
    elif which:
        fitting = [element for element in fitting if element.general]
    elif any_will_do:
        fitting = [element for element in fitting if not element.general][:1] or fitting
    if not fitting:
        names = ", ".join(element.name for element in elements)
        raise Unreadable(f"{side}: there is no {quoted(typed)} to name here. Choose from: {names}.")
    if len(fitting) > 1:
        raise Ambiguous(
            f"{side}: {quoted(typed)} could be {listed((e.name for e in fitting), 'or')}. Say which."
        )
    return fitting[0]


def losses_of(force: Force, lost: Sequence[str]) -> Losses:
    """From the names of the elements lost, and CAMP if that is."""
    gone = [element for element in roster(force) if element.name in lost]
    lent = (
        Contingent(sent.realm, in_order(e.troop for e in gone if e.realm == sent.realm))
        for sent in force.contingents
    )
    return Losses(
        elements=in_order(e.troop for e in gone if e.realm is None and not e.general),
        general=any(element.general for element in gone),
        camp=CAMP in lost,
        contingents=tuple(contingent for contingent in lent if contingent.elements),
    )
