"""C4: where an army may march, and why not."""

from dataclasses import dataclass

from strategikon.campaign.position import Position
from strategikon.campaign.roads import Road, roads_from
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal
from strategikon.core.events import News
from strategikon.core.prompts import Choice
from strategikon.core.scene import Arrow
from strategikon.core.words import counted, listed


@dataclass(frozen=True, slots=True)
class Marched(News):
    realm: str
    regions: tuple[str, ...]
    sea_stages: int
    purpose: str  # such as ", to give battle"
    cites: str

    @property
    def rule(self) -> str:
        return self.cites

    def words(self) -> str:
        start, *through, end = self.regions
        way = f" through {listed(through)}" if through else ""
        verb = "sailed" if self.sea_stages else "marched"
        return f"{self.realm} {verb} from {start}{way} to {end}{self.purpose}."

    def arrows(self) -> tuple[Arrow, ...]:
        return (Arrow(self.realm, "move", self.regions),)


def march(turn: Turn, realm: str, road: Road, purpose: str, rule: str) -> None:
    if road.stages:
        turn.change_realm(realm, region=road.end)
        turn.tell(Marched(realm, road.regions, road.sea_stages, purpose, rule))


def marches(position: Position, realm: str, stages: int, may_fight: bool) -> dict[str, Road]:
    """Each legal march by its order. It takes the safest road, unless the order says "by sea"."""
    if position.is_besieged(realm):
        return {}
    found: dict[str, Road] = {}
    for road in roads_from(position, realm, stages):
        end = road.end
        friendly = position.is_friendly(realm, end)
        if end in position.state.battles or not (friendly or position.is_hostile(realm, end)):
            continue
        attack = friendly and bool(position.enemies_in(realm, end))
        if ((attack or not friendly) and not may_fight) or position.house.bars_march(
            position, realm, road.sea_stages
        ):
            continue
        order = f"{'attack' if attack else 'march'} {end}"
        if order in found:
            found.setdefault(f"{order} by sea", found[order])
        found[order] = road
    return found


def march_choice(position: Position, realm: str, order: str, road: Road) -> Choice:
    notes = [f"through {listed(road.regions[1:-1])}"] if road.stages > 1 else []
    if road.sea_stages:
        notes.append(counted(road.sea_stages, "sea stage"))
    if not position.is_friendly(realm, road.end):
        notes.append(f"invades {position.owner(road.end) or 'a neutral region'}")
    if enemies := position.enemies_in(realm, road.end):
        notes.append(f"meets the army of {listed(enemies)}")
    return Choice(order, "; ".join(notes), (road.regions[0], road.end))


def why_no_march(position: Position, realm: str, region: str, stages: int, may_fight: bool) -> Illegal:
    here, owner = position.realm(realm).region, position.owner(region)
    if position.is_besieged(realm):
        return Illegal(f"Your army is besieged in {here}, and can only sally or hold.", "C6")
    if region == here:
        return Illegal(f"Your army is in {region} already. To stay, write: hold.", "C4")
    if region in position.state.battles:
        return Illegal(f"{region} is locked until its battle has been fought.", "C14")
    if not (position.is_friendly(realm, region) or position.is_hostile(realm, region)):
        return Illegal(f"{region} is closed to you: you are neither at war nor allied with {owner}.", "C4")
    roads = [road for road in roads_from(position, realm, stages) if road.end == region]
    if not roads:
        reach = counted(stages, "stage")
        return Illegal(f"No way leads from {here} to {region} in {reach} through friendly regions.", "C4")
    if barred := position.house.bars_march(position, realm, roads[-1].sea_stages):
        return barred
    if not may_fight:
        return Illegal(
            "With the rest of this move, you can only march where there will be no fighting.", "C4"
        )
    return Illegal(f"There is no other way to {region} by sea. Write: march {region}.", "C4")
