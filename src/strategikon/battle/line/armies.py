"""The two armies on the field. These change in place, and never outlive their battle."""

from dataclasses import dataclass, field

from strategikon.battle.forces import Contingent, Force, Losses
from strategikon.battle.line.ground import DEPLOYMENT, DEPTH, LANES
from strategikon.battle.troops import in_order

_USUAL_SPEED = 2
_SPEEDS = {"LH": 5, "Cv": 4, "Cm": 4, "SCh": 4, "Kn": 3, "El": 3, "Ax": 3, "Ps": 3}


@dataclass(slots=True, eq=False)
class Element:
    troop: str
    general: bool = False
    quality: int = 0  # for combat alone: no move depends on it, so none can give it away (Q3)
    realm: str | None = None  # whose contingent it is in
    lane: int = 0
    advance: int = DEPLOYMENT  # from its own camp
    behind: "Element | None" = None
    flanking: "Element | None" = None
    charged_in: int = 0  # the last bound in which it moved into contact

    @property
    def speed(self) -> int:
        return _SPEEDS.get(self.troop, _USUAL_SPEED)

    @property
    def name(self) -> str:
        return f"{self.troop}G" if self.general else self.troop


def gap(element: Element, enemy: Element) -> int:
    """How far apart their fronts are; 0 if they are level."""
    return DEPTH - element.advance - enemy.advance


def elements_of(force: Force) -> list[Element]:
    troops = (force.general, *force.elements)
    qualities = force.quality or (0,) * len(troops)
    return [Element(troop, number == 0, qualities[number]) for number, troop in enumerate(troops)]


@dataclass(slots=True, eq=False)
class Army:
    force: Force
    defending: bool
    awaited: list[Contingent]
    line: list[Element | None] = field(default_factory=lambda: [None] * LANES)
    reserve: list[Element] = field(default_factory=list)
    raider: Element | None = None  # on its way to the enemy's camp
    lost: list[Element] = field(default_factory=list)
    general_lost: bool = False
    camp_lost: bool = False

    def fronts(self) -> list[Element]:
        return [element for element in self.line if element]

    def beside(self, lane: int) -> list[Element]:
        return [e for other in (lane - 1, lane + 1) if 0 <= other < LANES and (e := self.line[other])]

    def place(self, element: Element, lane: int, advance: int) -> None:
        element.lane, element.advance = lane, advance
        self.line[lane] = element

    def lose(self, element: Element) -> None:
        """Its second rank, if it has one left, becomes the front."""
        self.lost.append(element)
        self.general_lost |= element.general
        if element is self.raider:
            self.raider = None
        elif element is self.line[element.lane]:
            self.line[element.lane] = None
            if element.behind:
                self.place(element.behind, element.lane, max(0, element.advance - 1))

    def losses(self) -> Losses:
        lent = (
            Contingent(sent.realm, in_order(e.troop for e in self.lost if e.realm == sent.realm))
            for sent in self.force.contingents
        )
        return Losses(
            elements=in_order(e.troop for e in self.lost if e.realm is None and not e.general),
            general=self.general_lost,
            camp=self.camp_lost,
            contingents=tuple(contingent for contingent in lent if contingent.elements),
        )
