"""The three things that a movement phase has to decide. Each is in doubt until it is settled."""

from dataclasses import dataclass

from strategikon.diplomacy.orders import Order
from strategikon.diplomacy.position import Unit


@dataclass(slots=True, eq=False)
class Support:
    """How much a support gives: no less than `least`, no more than `most`."""

    unit: Unit
    order: Order
    origin: str
    aim: str
    strength: int
    least: int
    most: int
    matched: bool = False  # whether the unit that it helps does as it says
    in_circle: bool = False


@dataclass(slots=True, eq=False)
class Crossing:
    """Whether a convoy gets through."""

    origin: str
    target: str
    fleets: tuple[str, ...]
    succeeds: bool | None = None
    in_paradox: bool = False


@dataclass(slots=True, eq=False)
class Move:
    """Whether a unit gets where it was sent."""

    unit: Unit
    order: Order
    origin: str
    target: str
    strength: int
    supports: tuple[Support, ...] = ()
    crossing: Crossing | None = None
    opponent: "Move | None" = None  # met head to head
    succeeds: bool | None = None


Decision = Support | Crossing | Move
