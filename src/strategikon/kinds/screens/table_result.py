"""A table battle's result: both armies, with the losses that have been entered so far."""

from collections import Counter
from collections.abc import Iterator, Sequence

from strategikon.battle.claims import Claim
from strategikon.battle.forces import Force, Losses
from strategikon.battle.results import Named
from strategikon.battle.roster import roster
from strategikon.campaign.modules.quality import list_of
from strategikon.campaign.position import Position
from strategikon.campaign.state import Battle
from strategikon.campaign.steps.battles import forces
from strategikon.campaign.steps.table_battles import is_seen, on_table, reading_of
from strategikon.core.frozen import dataclass
from strategikon.core.kinds import Screen
from strategikon.core.prompts import Choice, Prompt


@dataclass(frozen=True, slots=True)
class Piece:
    label: str
    written: str  # as a list of losses names it
    lost: bool


@dataclass(frozen=True, slots=True)
class Troops:
    """A side's own army and its camp, or a contingent."""

    realm: str
    lent: bool
    pieces: Sequence[Piece]

    @property
    def lost(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.lost]


@dataclass(frozen=True, slots=True)
class TableResult:
    region: str
    troops: Sequence[Troops]
    confirm: Choice | None  # None until the result is whole
    dispute: Choice | None
    margins: Sequence[Choice]  # a winner alone, with how decisive the victory was
    others: Sequence[Choice]
    has_score: bool
    own_quality: str  # the seat's secret list in words, if it has one


def screen(position: Position, prompt: Prompt) -> Screen | None:
    regions = {choice.command.region for choice in prompt.choices}
    if not all(is_seen(position, position.state.battles[region]) for region in regions):
        return None  # an umpire who plays another realm under fog gets the general form
    results = []
    for battle in on_table(position):
        if choices := [choice for choice in prompt.choices if choice.command.region == battle.region]:
            by_verb = {choice.command.verb: choice for choice in choices}
            confirm, dispute = by_verb.get("confirm"), by_verb.get("dispute")
            margins = [choice for choice in choices if choice.command.margin]
            others = [choice for choice in choices if choice not in (confirm, dispute, *margins)]
            has_score = bool(battle.claim and battle.claim.score)
            troops, own = list(_troops(position, battle)), _own_quality(position, battle, prompt.seat)
            results.append(
                TableResult(battle.region, troops, confirm, dispute, margins, others, has_score, own)
            )
    is_new = len(results) == 1 and not results[0].dispute
    heading = _heading(position, results[0].region) if is_new else ""
    return Screen("table_result", results, tall=True, heading=heading)


def _heading(position: Position, region: str) -> str:
    terrain = position.world.regions[region].terrain
    return f"What was lost in {region}{f' ({terrain} terrain)' if terrain else ''}?"


def _own_quality(position: Position, battle: Battle, seat: str) -> str:
    lists = (list_of(position, side) for side in battle.sides if position.army(side).realm == seat)
    return next((own.words() for own in lists if own.salt), "")


def _troops(position: Position, battle: Battle) -> Iterator[Troops]:
    result, entered = reading_of(position, battle).result, dict((battle.claim or Claim()).losses)
    attacker, defender = forces(position, battle)
    if result:  # it also has the losses that follow from a score
        entered = _by_realm(attacker, result.attacker) | _by_realm(defender, result.defender)
    for force in (attacker, defender):
        for realm in (force.name, *(contingent.realm for contingent in force.contingents)):
            lost = entered.get(realm, Named())
            pieces = list(_pieces(force, realm, lost))
            if realm == battle.defender and position.world.combat_table.losses.city:
                pieces.append(Piece("City", "city", lost.city))
            yield Troops(realm, realm != force.name, pieces)


def _by_realm(force: Force, lost: Losses) -> dict[str, Named]:
    own = Named(lost.elements, force.general if lost.general else None, lost.camp, lost.city)
    return {force.name: own} | {each.realm: Named(each.elements) for each in lost.contingents}


def _pieces(force: Force, realm: str, lost: Named) -> Iterator[Piece]:
    left = Counter(lost.troops)
    for stand in roster(force):
        if (stand.realm or force.name) != realm:
            continue
        if stand.general:
            yield Piece(stand.name, stand.name, lost.general is not None)
        else:
            yield Piece(stand.label, stand.troop, left[stand.troop] > 0)
            left[stand.troop] -= 1
    if realm == force.name:
        yield Piece("Camp", "camp", lost.camp)
