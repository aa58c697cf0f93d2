"""Table results as players write them: a score such as `4G-1C`, and losses such as `AxG, 2 Ax, 1 Ps`."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from strategikon.battle.forces import Contingent, Force, Losses, Result, is_beaten
from strategikon.battle.troops import SPELLINGS, in_order, troop_named, written
from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.names import fold
from strategikon.core.words import counted, listed, quoted

_TALLY = r"(\d{1,2})\s*\+?\s*((?:[gc]\b|gc\b|cg\b|g\s*\+?\s*c\b|c\s*\+?\s*g\b)?)"
SCORE = re.compile(rf"(?<!\w){_TALLY}\s*(?:[-–—−:/]|to)\s*{_TALLY}(?!\w)", re.IGNORECASE)
_TROOP = "|".join(sorted(SPELLINGS, key=len, reverse=True))
_ITEM = re.compile(
    rf"(?:(?P<count>\d{{1,2}}) ?(?:x ?\d?)?)?(?P<troop>{_TROOP})(?: ?(?P<general>general|gen|g))?\b"
    r"|(?P<leader>general|gen|g)\b|(?P<camp>camp(?: followers?)?|c)\b"
    r"|(?:and|the|their|its|an?|nothing|none|nobody|0)\b"
)


@dataclass(frozen=True, slots=True)
class Tally:
    """One half of a score: what a side destroyed."""

    count: int
    general: bool = False
    camp: bool = False

    def __str__(self) -> str:
        return f"{self.count}{'G' * self.general}{'C' * self.camp}"


@dataclass(frozen=True, slots=True)
class Named:
    """Elements as they were written down."""

    troops: tuple[str, ...] = ()
    general: str | None = None  # its type, or "G" where only the general was mentioned
    camp: bool = False

    def __str__(self) -> str:
        parts = [] if self.general is None else ["general" if self.general == "G" else f"{self.general}G"]
        parts += [written(self.troops)] * bool(self.troops) + ["camp"] * self.camp
        return ", ".join(parts) or "nothing"


@dataclass(frozen=True, slots=True)
class Claim:
    """As much of a result as has been entered."""

    score: tuple[Tally, Tally] | None = None  # the attacker's first
    losses: Mapping[str, Named] = field(default_factory=dict)  # by realm, contingents' too
    winner: str | None = None
    drawn: bool = False


def read_score(found: re.Match[str]) -> tuple[Tally, Tally]:
    first, second = (
        Tally(int(found[n]), "g" in found[n + 1].lower(), "c" in found[n + 1].lower()) for n in (1, 3)
    )
    return first, second


def read_elements(text: str) -> Named:
    """A leading digit is a count here, and not figures on a base, unless there is an x: 2x3Kn."""
    if re.search(r"(?<!\w)[-−]\d", text):
        raise Unreadable(f"A number of elements can't be below 0: {quoted(text)}.")
    troops: list[str] = []
    general, camp = None, False
    for part in re.split(r"[,+&]", text.replace("×", "x")):
        words = fold(part)
        while words:
            item = _ITEM.match(words)
            if item is None:
                unknown = re.sub(r"^[\d x]*(?<![a-z])|^\d+", "", words)
                if unknown:
                    troop_named(unknown)
                raise Unreadable(f"Can't read {quoted(part)}. Write elements like this: AxG, 2 Ax, 1 Ps.")
            if item["general"] and general not in (None, "G"):
                raise Unreadable(f"An army has one general, and {quoted(text)} has two.")
            if item["troop"]:
                troop = SPELLINGS[item["troop"]]
                troops += [troop] * (int(item["count"] or 1) - bool(item["general"]))
                general = troop if item["general"] else general
            general = general or ("G" if item["leader"] else None)
            camp = camp or bool(item["camp"])
            words = words[item.end() :].strip()
    return Named(in_order(troops), general, camp)


@dataclass(frozen=True, slots=True)
class Reading:
    """What a claim comes to: a result, or else the questions that are left."""

    result: Result | None
    missing: tuple[str, ...] = ()
    warning: str = ""


def understand(claim: Claim, attacker: Force, defender: Force, breaking_point: int) -> Reading:
    """C14: infer what follows from a claim, and refuse what can't be so."""
    by_attacker, by_defender = claim.score or (None, None)
    first = _side(attacker, claim.losses, by_defender)
    second = _side(defender, claim.losses, by_attacker)
    if isinstance(first, list) or isinstance(second, list):
        return Reading(None, tuple(q for side in (first, second) if isinstance(side, list) for q in side))
    beaten = (
        is_beaten(attacker, first, second, breaking_point),
        is_beaten(defender, second, first, breaking_point),
    )
    by_rule = {(True, False): defender.name, (False, True): attacker.name}.get(beaten)
    if not (claim.winner or claim.drawn or by_rule):
        return Reading(None, (f"Who won: {attacker.name}, {defender.name}, or was it a draw?",))
    winner = None if claim.drawn else claim.winner or by_rule
    verdict = f"{by_rule} would have won" if by_rule else "neither side would be beaten yet"
    warning = f"By rule C8, {verdict}. The result stands as entered." if winner != by_rule else ""
    return Reading(Result(winner, first, second), warning=warning)


def _side(force: Force, entered: Mapping[str, Named], tally: Tally | None) -> Losses | list[str]:
    """One side's losses, or the questions that would settle them."""
    pools = {force.name: force.elements} | {lent.realm: lent.elements for lent in force.contingents}
    known = {realm: entered[realm] for realm in pools if realm in entered}
    lost = {realm: _lent(realm, named, pools[realm]) for realm, named in known.items() if realm != force.name}
    general, camp = (tally.general, tally.camp) if tally else (False, False)
    if own := known.get(force.name):
        lost[force.name], general = _own(force, own, tally, sum(map(len, lost.values())))
        camp = camp or own.camp
    unknown = [realm for realm in pools if realm not in lost]
    if tally:
        left = tally.count - general - sum(map(len, lost.values()))
        spare = [troop for realm in unknown for troop in pools[realm]]
        if not 0 <= left <= len(spare) or general != tally.general:
            raise Illegal(_mismatch(force, tally, known), "C14")
        if left in (0, len(spare)) or (len(unknown) == 1 and len(set(spare)) == 1):
            lost |= {realm: pools[realm][:left] for realm in unknown}
            unknown = []
    if unknown:
        rest = f" ({counted(left, 'element')}{', beside the general' * general})" if tally else ""
        return [f"What did {listed(unknown)} {'each ' * (len(unknown) > 1)}lose{rest}?"]
    lent = tuple(
        Contingent(realm, troops) for realm, troops in lost.items() if realm != force.name and troops
    )
    return Losses(lost[force.name], general, camp, lent)


def _mismatch(force: Force, tally: Tally, known: Mapping[str, Named]) -> str:
    entered = "; ".join(f"{realm} lost {named}" for realm, named in known.items())
    against = f"the losses entered ({entered})" if entered else f"a side of {counted(force.size, 'element')}"
    return (
        f"A score of {tally} against {force.name} doesn't agree with {against}. "
        "Enter the losses again, or write dispute to start afresh."
    )


def _lent(realm: str, named: Named, pool: tuple[str, ...]) -> tuple[str, ...]:
    if named.general or named.camp or Counter(named.troops) - Counter(pool):
        raise Illegal(f"{realm} can't have lost {named}: the contingent is {written(pool)}.", "C14")
    return named.troops


def _own(force: Force, named: Named, tally: Tally | None, lent_lost: int) -> tuple[tuple[str, ...], bool]:
    """The elements beside the general's, and whether the general fell."""
    troops, general = list(named.troops), named.general is not None
    if not general and force.general in troops:
        # The general's element may have been counted among its type, with no G.
        too_many = troops.count(force.general) > force.elements.count(force.general)
        if too_many or (tally and tally.general and len(troops) + lent_lost == tally.count):
            troops.remove(force.general)
            general = True
    if named.general not in (None, "G", force.general) or Counter(troops) - Counter(force.elements):
        army = written(force.elements, force.general)
        raise Illegal(f"{force.name} can't have lost {named}: the army is {army}.", "C14")
    return tuple(troops), general or bool(tally and tally.general)
