"""Why each order came out as it did."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Literal, NamedTuple

from strategikon.core.events import News
from strategikon.core.scene import Arrow
from strategikon.core.words import listed
from strategikon.diplomacy import orders
from strategikon.diplomacy.orders import Order
from strategikon.diplomacy.position import power_name


class Reason(StrEnum):
    HELD = auto()
    UNORDERED = auto()
    WITHSTOOD = auto()
    BELEAGUERED = auto()
    DISLODGED = auto()
    MOVED = auto()
    PREVAILED = auto()
    OVERCAME = auto()
    BOUNCED = auto()
    STOOD_OFF = auto()
    OWN_UNIT = auto()
    NO_CONVOY = auto()
    CONVOY_BROKEN = auto()
    PARADOX = auto()
    SUPPORTED = auto()
    WEAKENED = auto()
    CUT = auto()
    SUPPORT_CIRCLE = auto()
    UNMATCHED = auto()
    AGAINST_OWN = auto()
    CONVOYED = auto()
    NOT_CARRIED = auto()
    BOARDED = auto()
    TOOK_ABOARD = auto()
    NOT_AGREED = auto()
    CROWDED = auto()
    NOT_BOARDED = auto()
    STAYED_ABOARD = auto()
    LANDED = auto()
    LANDING_VOID = auto()
    FLEET_STAYED = auto()
    RETREATED = auto()
    COLLIDED = auto()
    DISBANDED = auto()
    NO_RETREAT_ORDERED = auto()
    BUILT = auto()
    WAIVED = auto()
    NO_BUILD_LEFT = auto()
    SITE_TAKEN = auto()
    NO_SUPPLY_LEFT = auto()
    REMOVED = auto()
    FARTHEST = auto()
    NO_DISBAND_LEFT = auto()
    SCUTTLED = auto()
    CONVERTED = auto()


class _Meaning(NamedTuple):
    succeeded: bool
    rule: str
    words: str


_MEANINGS = {
    Reason.HELD: _Meaning(True, "P3", "held"),
    Reason.UNORDERED: _Meaning(True, "P2", "held, having no order"),
    Reason.WITHSTOOD: _Meaning(True, "P5", "held against {by}: {odds}"),
    Reason.BELEAGUERED: _Meaning(True, "P5", "held, since the attacks from {by} stood each other off"),
    Reason.DISLODGED: _Meaning(False, "P5", "was dislodged from {by}: {odds}"),
    Reason.MOVED: _Meaning(True, "P3", "moved"),
    Reason.PREVAILED: _Meaning(True, "P5", "moved, ahead of {by}: {odds}"),
    Reason.OVERCAME: _Meaning(True, "P5", "dislodged the unit in {by}: {odds}"),
    Reason.BOUNCED: _Meaning(False, "P5", "bounced: {odds}"),
    Reason.STOOD_OFF: _Meaning(False, "P5", "was stood off by {by}: {odds}"),
    Reason.OWN_UNIT: _Meaning(False, "P5", "bounced: no power dislodges its own unit"),
    Reason.NO_CONVOY: _Meaning(False, "P6", "failed: no chain of fleets was ordered to convoy it"),
    Reason.CONVOY_BROKEN: _Meaning(False, "P6", "failed: the convoy was broken in {by}"),
    Reason.PARADOX: _Meaning(False, "P7", "failed: the convoy was part of a paradox"),
    Reason.SUPPORTED: _Meaning(True, "P4", "gave {strength}"),
    Reason.WEAKENED: _Meaning(True, "S2", "gave {strength} of its {against}, being attacked from {by}"),
    Reason.CUT: _Meaning(False, "P4", "was cut from {by}"),
    Reason.SUPPORT_CIRCLE: _Meaning(False, "S2", "failed: it was one of a circle of supports"),
    Reason.UNMATCHED: _Meaning(False, "P4", "came to nothing: the unit in {by} did otherwise"),
    Reason.AGAINST_OWN: _Meaning(False, "P5", "could not help to dislodge its own power's unit in {by}"),
    Reason.CONVOYED: _Meaning(True, "P6", "convoyed"),
    Reason.NOT_CARRIED: _Meaning(False, "P6", "came to nothing: the army in {by} did not go by that convoy"),
    Reason.BOARDED: _Meaning(True, "A2", "boarded"),
    Reason.TOOK_ABOARD: _Meaning(True, "A2", "took the army aboard"),
    Reason.NOT_AGREED: _Meaning(False, "A2", "held: the fleet in {by} did not agree"),
    Reason.CROWDED: _Meaning(
        False, "A2", "held: another army tried to board, and the fleet did not name this one"
    ),
    Reason.NOT_BOARDED: _Meaning(False, "A2", "came to nothing: the army in {by} did otherwise"),
    Reason.STAYED_ABOARD: _Meaning(True, "A3", "stayed aboard"),
    Reason.LANDED: _Meaning(True, "A4", "got off"),
    Reason.LANDING_VOID: _Meaning(False, "A6", "was void: its fleet was ordered to be in {by} too"),
    Reason.FLEET_STAYED: _Meaning(False, "A5", "failed: its fleet did not leave"),
    Reason.RETREATED: _Meaning(True, "P8", "retreated"),
    Reason.COLLIDED: _Meaning(False, "P8", "met the retreat from {by}, and was disbanded"),
    Reason.DISBANDED: _Meaning(True, "P8", "was disbanded"),
    Reason.NO_RETREAT_ORDERED: _Meaning(False, "P8", "was disbanded, having no order to retreat"),
    Reason.BUILT: _Meaning(True, "P10", "was built"),
    Reason.WAIVED: _Meaning(True, "P10", "gave up a build"),
    Reason.NO_BUILD_LEFT: _Meaning(False, "P10", "came to nothing: no build was left"),
    Reason.SITE_TAKEN: _Meaning(False, "P10", "came to nothing: a unit had just been built there"),
    Reason.NO_SUPPLY_LEFT: _Meaning(False, "M4", "came to nothing: no centre was left to supply it"),
    Reason.REMOVED: _Meaning(True, "P11", "was disbanded"),
    Reason.FARTHEST: _Meaning(
        True, "P11", "was disbanded without an order, as the farthest from its centres"
    ),
    Reason.NO_DISBAND_LEFT: _Meaning(False, "P11", "came to nothing: no more disbands were due"),
    Reason.SCUTTLED: _Meaning(True, "A7", "was scuttled"),
    Reason.CONVERTED: _Meaning(True, "M2", "became a double"),
}

_ARROWS: dict[str, Literal["move", "retreat", "hold", "support", "convoy", "board", "build", "disband"]] = {
    orders.HOLD: "hold",
    orders.MOVE: "move",
    orders.VIA: "move",
    orders.SUPPORT: "support",
    orders.CONVOY: "convoy",
    orders.BOARD: "board",
    orders.RETREAT: "retreat",
    orders.DISBAND: "disband",
    orders.SCUTTLE: "disband",
    orders.BUILD: "build",
    orders.CONVERT: "build",
}
_SAID_BY_THE_REASON = (orders.HOLD, orders.DISBAND, orders.BUILD, orders.SCUTTLE, orders.CONVERT)


@dataclass(frozen=True, slots=True)
class Cause:
    """A reason with its particulars. `by` has the names of the provinces whose units were responsible."""

    reason: Reason
    by: tuple[str, ...] = ()
    strength: int = 0
    against: int = 0

    def words(self) -> str:
        odds = f"{self.strength} against {self.against}"
        template = _MEANINGS[self.reason].words
        return template.format(by=listed(self.by), odds=odds, strength=self.strength, against=self.against)


@dataclass(frozen=True, slots=True)
class Verdict(News):
    """What came of one order."""

    power: str
    order: Order
    cause: Cause
    lost_supports: tuple[tuple[str, Cause], ...] = ()  # by the name of the supporter's province
    dislodged: Cause | None = None  # where that befell it besides

    @property
    def rule(self) -> str:
        return _MEANINGS[self.cause.reason].rule

    @property
    def succeeded(self) -> bool:
        return _MEANINGS[self.cause.reason].succeeded

    @property
    def is_notable(self) -> bool:
        """Whether its player would be surprised to hear nothing."""
        return not self.succeeded or bool(self.dislodged) or self.cause.reason == Reason.FARTHEST

    def explanation(self) -> str:
        order = self.order
        plain = order.verb in _SAID_BY_THE_REASON
        subject = f"{order.sign} {order.place.capitalize()}" if plain else order.brief()
        clauses = [f"{subject} {self.cause.words()}"]
        clauses += [f"{name}'s support {cause.words()}" for name, cause in self.lost_supports]
        return "; ".join(clauses) + (f". It {self.dislodged.words()}." if self.dislodged else ".")

    def words(self) -> str:
        return f"{power_name(self.power)}: {self.explanation()}"

    def arrows(self) -> tuple[Arrow, ...]:
        return arrows_of(self.power, self.order, failed=not self.succeeded)


def arrows_of(power: str, order: Order, failed: bool = False) -> tuple[Arrow, ...]:
    if order.verb not in _ARROWS:
        return ()
    places = tuple(filter(None, (order.place, order.helped, order.target)))
    return (Arrow(power, _ARROWS[order.verb], places, failed),)
