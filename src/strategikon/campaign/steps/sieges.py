"""C10: sieges."""

from strategikon.campaign.army_orders import full_name
from strategikon.campaign.formulas import chances_in_six, siege_needs
from strategikon.campaign.position import Position
from strategikon.campaign.state import Army, Siege
from strategikon.campaign.steps.conquest import capture
from strategikon.campaign.steps.losses import destroy
from strategikon.campaign.tasks import LossTask
from strategikon.campaign.turn import Turn, with_entry
from strategikon.core.errors import Illegal
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.words import counted


@dataclass(frozen=True, slots=True)
class SiegeHeardOf(News):
    """Without the dice, which would show whether an army is inside."""

    RULE = "C10"
    WEIGHT = Weight.NOTABLE
    realm: str
    region: str
    laid: bool
    taken: bool
    army: str

    def words(self) -> str:
        began = "laid siege to" if self.laid else "kept up the siege of"
        end = "The walls were carried" if self.taken else "The city held"
        return f"{full_name(self.army, self.realm)} {began} {self.region}. {end}."


@dataclass(frozen=True, slots=True)
class SiegeRolled(News):
    RULE = "C10"
    WEIGHT = Weight.NOTABLE
    IN_FOG = "nearby"
    realm: str
    region: str
    laid: bool
    roll: int
    modifiers: tuple[tuple[str, int], ...]
    needed: int
    army_inside: bool
    army: str = ""

    @property
    def taken(self) -> bool:
        return self.roll + sum(amount for _, amount in self.modifiers) >= self.needed

    def public_part(self) -> SiegeHeardOf:
        return SiegeHeardOf(self.realm, self.region, self.laid, self.taken, self.army)

    def words(self) -> str:
        began = "laid siege to" if self.laid else "kept up the siege of"
        inside = ", with its army inside" if self.army_inside else ""
        sums = "".join(f", {amount:+} {cause}" for cause, amount in self.modifiers)
        end = "The walls were carried" if self.taken else "The city held"
        dice = f"rolled {self.roll}{sums}, needed {self.needed}"
        return f"{full_name(self.army, self.realm)} {began} {self.region}{inside}: {dice}. {end}."


@dataclass(frozen=True, slots=True)
class SiegeEnded(News):
    RULE = "C10"
    WEIGHT = Weight.NOTABLE
    IN_FOG = "all"
    realm: str
    army: str
    region: str

    def words(self) -> str:
        return f"The siege of {self.region} by {full_name(self.army, self.realm)} was lifted."


def needed(position: Position, region: str) -> int:
    siege = position.state.sieges.get(region)
    return siege_needs(position.settings, bool(position.defenders(region)), siege.rolls if siege else 0)


def modifiers(position: Position, region: str) -> tuple[tuple[str, int], ...]:
    found: list[tuple[str, int]] = []
    for module in position.house.siege_changers:
        found += module.siege_modifiers(position, region)
    return tuple(found)


def odds(position: Position, region: str) -> str:
    cost = counted(position.settings.lost_in_failed_siege, "element")
    lowest = needed(position, region) - sum(amount for _, amount in modifiers(position, region))
    return f"{counted(chances_in_six(lowest), 'chance')} in 6 of taking {region}; else you lose {cost}"


def besiege(turn: Turn, army: Army, region: str) -> None:
    siege, inside, need = turn.state.sieges.get(region), turn.defenders(region), needed(turn, region)
    label, changes = turn.label("siege", region, army.name), modifiers(turn, region)
    roll = turn.dice.roll(label, by=army.realm, purpose=f"the siege of {region}")
    event = SiegeRolled(army.realm, region, siege is None, roll, changes, need, bool(inside), army.name)
    taken = event.taken
    kept_up = None if taken else Siege(army.name, siege.rolls + 1 if siege else 1)
    turn.change(sieges=with_entry(turn.state.sieges, region, kept_up))
    turn.tell(event)
    if not taken:
        lost = turn.settings.lost_in_failed_siege
        turn.then(LossTask(army.name, lost, f"before the walls of {region}", "C10"))
        return
    for defender in inside:
        destroy(turn, defender.name, f"in the fall of {region}", "C10")
    capture(turn, region, army.realm, "C10")


def lift(turn: Turn, region: str) -> None:
    army = turn.army(turn.state.sieges[region].besieger)
    turn.change(sieges=with_entry(turn.state.sieges, region, None))
    turn.tell(SiegeEnded(army.realm, army.name, region))


def lift_abandoned(turn: Turn) -> None:
    """A siege lasts only while its army is there, and the city is still hostile to it."""
    for region, siege in turn.state.sieges.items():
        army = turn.army(siege.besieger)
        if army.region != region or not turn.is_hostile(army.realm, region):
            lift(turn, region)


def why_no_siege(position: Position, army: Army, named: str) -> Illegal:
    here = army.region or ""
    if named and (region := position.region_named(named)) != here:
        return Illegal(f"Your army is in {here}. To besiege {region}, march there first.", "C10")
    if not position.is_hostile(army.realm, here):
        return Illegal(f"{here} is not hostile to you.", "C10")
    if siege := position.state.sieges.get(here):
        return Illegal(f"Only one army can besiege {here}, and {siege.besieger} came first.", "C4")
    return Illegal("A siege takes the whole of a move, and part of this one is spent.", "C10")
