"""Orders, and their standard spelling."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Final, NamedTuple

from strategikon.core.errors import Unreadable
from strategikon.core.words import listed
from strategikon.diplomacy.position import ATTACK

HOLD: Final = "hold"
MOVE: Final = "move"
VIA: Final = "via"  # a move by convoy
SUPPORT: Final = "support"
CONVOY: Final = "convoy"
BOARD: Final = "board"
TAKE: Final = "take"  # a fleet's agreement to be boarded, beside its ordinary order
RETREAT: Final = "retreat"
DISBAND: Final = "disband"
BUILD: Final = "build"
WAIVE: Final = "waive"
SCUTTLE: Final = "scuttle"
CONVERT: Final = "convert"

_SPELLINGS = {
    HOLD: "{1} {2} H",
    MOVE: "{1} {2} - {3}",
    VIA: "{1} {2} - {3} VIA",
    SUPPORT: "{1} {2} S {4} {5} - {3}",
    CONVOY: "{1} {2} C {4} {5} - {3}",
    BOARD: "{1} {2} E {3}",
    TAKE: "{1} {2} E {4} {5}",
    RETREAT: "{1} {2} R {3}",
    DISBAND: "{1} {2} D",
    BUILD: "{1} {2} B",
    WAIVE: "WAIVE",
    SCUTTLE: "{1} {2} SCUTTLE",
    CONVERT: "{1} {2} CONVERT",
}
_WITHOUT_TARGET = {"H": HOLD, "D": DISBAND, "B": BUILD, "SCUTTLE": SCUTTLE, "CONVERT": CONVERT}
_WITH_TARGET = {"-": MOVE, "R": RETREAT, "E": BOARD}
_HELPING = {"S": SUPPORT, "C": CONVOY, "E": TAKE}
_CACHE_SIZE = 1 << 15  # the same few thousand orders recur in every game


class Order(NamedTuple):
    """An order names its units as they are written, so it is independent of any position."""

    verb: str
    sign: str = ""
    place: str = ""
    target: str = ""  # none for a support to hold
    helped_sign: str = ""
    helped: str = ""

    @property
    def province(self) -> str:
        return self.place.partition("/")[0]

    @property
    def slot(self) -> tuple[str, str, bool]:
        """Two orders with the same slot can't both be given."""
        return self.province, "" if self.verb == BUILD else self.sign[-1:], self.verb == TAKE

    def __str__(self) -> str:
        return spelt(self)

    def brief(self) -> str:
        """As a report prints it: A Bur–Mun."""
        places = (self.place.capitalize(), self.target.capitalize(), self.helped.capitalize())
        text = spelt(Order(self.verb, self.sign, places[0], places[1], self.helped_sign, places[2]))
        return text.replace(" - ", "–")


# It takes all six fields, and half the time of calling the class.
new_order: Callable[[tuple[str, str, str, str, str, str]], Order] = partial(tuple.__new__, Order)

Orders = Mapping[str, Sequence[Order]]  # by power
OrdersToCheck = Mapping[str, Iterable[str | Order]]  # by power


@lru_cache(maxsize=_CACHE_SIZE)
def spelt(order: Order) -> str:
    if order.verb not in _SPELLINGS:
        raise Unreadable(f"An order's verb must be {listed(_SPELLINGS, 'or')}, not {order.verb!r}.")
    return _SPELLINGS[order.verb].format(*order).removesuffix(" - ")


def parse_order(text: str) -> Order | None:
    """The order that a text spells in the standard way, whether or not its places exist."""
    match text.split():
        case [sign, place, "S" | "C" as verb, helped_sign, helped, "-", target] if helped_sign in ATTACK:
            fields = _HELPING[verb], sign, place, target, helped_sign, helped
        case [sign, place, verb, target] if verb in _WITH_TARGET:
            fields = _WITH_TARGET[verb], sign, place, target, "", ""
        case [sign, place, "S" | "E" as verb, helped_sign, helped] if helped_sign in ATTACK:
            fields = _HELPING[verb], sign, place, "", helped_sign, helped
        case [sign, place, verb] if verb in _WITHOUT_TARGET:
            fields = _WITHOUT_TARGET[verb], sign, place, "", "", ""
        case [sign, place, "-", target, "VIA"]:
            fields = VIA, sign, place, target, "", ""
        case _:
            return Order(WAIVE) if text == "WAIVE" else None
    return new_order(fields) if sign in ATTACK else None


standard_order = lru_cache(maxsize=_CACHE_SIZE)(parse_order)
