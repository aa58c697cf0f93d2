"""What a map shows of a position, in words that belong to no one game."""

from collections.abc import Mapping
from dataclasses import field
from typing import Literal

from strategikon.core.frozen import dataclass
from strategikon.core.stored_fields import FailFastTuple


@dataclass(frozen=True, slots=True)
class Piece:
    """An army, a fleet or a city's garrison. Its place may name a coast, as in STP/SC."""

    place: str
    seat: str
    kind: Literal["army", "fleet", "garrison"]
    label: str = ""  # a strength, or a count of elements
    dislodged: bool = False
    carrying: "Piece | None" = None
    last_seen: str = ""  # the date, for one that is out of sight and may have gone
    name: str = ""  # written under it, where its shield alone doesn't say which it is
    key: str = ""  # the same from one scene to the next, in a game whose pieces keep their identity


@dataclass(frozen=True, slots=True)
class Mark:
    """Something true of a place: a capital, a siege, a battle, disorder, blight, a yield."""

    place: str
    kind: str
    text: str = ""
    meaning: str = ""  # in words, where the kind and the text don't say enough


@dataclass(frozen=True, slots=True)
class Arrow:
    """An order. A support or a convoy runs from its unit, through the unit helped, to the target."""

    seat: str
    kind: Literal["move", "retreat", "hold", "support", "convoy", "board", "build", "disband"]
    places: FailFastTuple[str]
    failed: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    owners: Mapping[str, str] = field(default_factory=dict)
    pieces: tuple[Piece, ...] = ()
    marks: tuple[Mark, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    unseen: frozenset[str] = frozenset()  # places that a fog of war covers


@dataclass(frozen=True, slots=True)
class Route:
    ends: tuple[str, str]
    by_sea: bool = False


@dataclass(frozen=True, slots=True)
class Network:
    """The places of a game and how they join: enough to draw it without coordinates."""

    names: Mapping[str, str]  # by the place's key in scenes and choices
    routes: tuple[Route, ...]
    centres: frozenset[str] = frozenset()  # supply centres, in a game that has them
    seas: frozenset[str] = frozenset()
