"""C8, C9: what follows from a battle's result."""

from dataclasses import dataclass

from strategikon.battle.forces import Force, Losses, Result
from strategikon.battle.troops import written
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import Battle, Task
from strategikon.campaign.steps.battles import forces
from strategikon.campaign.steps.conquest import capture
from strategikon.campaign.steps.contingents import recall
from strategikon.campaign.steps.losses import lose
from strategikon.campaign.steps.muster import NameGeneral
from strategikon.campaign.steps.retreats import Retreat
from strategikon.campaign.turn import Turn, with_entry
from strategikon.core.events import News
from strategikon.core.words import listed


@dataclass(frozen=True, slots=True)
class BattleDecided(News):
    RULE = "C8"
    region: str
    label: str
    attacker: Force
    defender: Force
    result: Result

    def words(self) -> str:
        return result_in_words(self.region, self.attacker, self.defender, self.result)


@dataclass(frozen=True, slots=True)
class PrestigeGained(News):
    RULE = "C9"
    realm: str
    for_elements: int
    for_general: int
    for_camp: int
    total: int

    def words(self) -> str:
        parts = {"elements": self.for_elements, "the general": self.for_general, "the camp": self.for_camp}
        sums = listed(f"{amount} for {cause}" for cause, amount in parts.items() if amount)
        return f"{self.realm} gained {sum(parts.values())} prestige ({sums}), making {self.total}."


def result_in_words(region: str, attacker: Force, defender: Force, result: Result) -> str:
    loser = defender.name if result.winner == attacker.name else attacker.name
    verdict = (
        f"{result.winner} beat {loser} in {region}" if result.winner else f"The battle in {region} was drawn"
    )
    return f"{verdict}. {_losses(attacker, result.attacker)}. {_losses(defender, result.defender)}."


def _losses(force: Force, lost: Losses) -> str:
    own = written(lost.elements, force.general if lost.general else None)
    camp = (" but the camp" if own == "nothing" else " and the camp") if lost.camp else ""
    lent = "".join(f", and {each.realm} {written(each.elements)}" for each in lost.contingents)
    return f"{force.name} lost {own}{camp}{lent}"


class Aftermath(Procedure):
    kind = "aftermath"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        battle = turn.state.battles[task.region]
        result = battle.result
        assert result is not None
        event = BattleDecided(battle.region, battle.label, *forces(turn, battle), result)
        turn.change(battles=with_entry(turn.state.battles, task.region, None))
        lost = dict(zip(battle.sides, (result.attacker, result.defender), strict=True))
        for side in battle.sides:
            _bury(turn, battle, side, lost[side], result.winner == battle.enemy_of(side))
        extra = [each for side in battle.sides for each in _desertions(turn, side, lost[side])]
        turn.then(*extra, *_leaving(turn, battle, result))
        turn.tell(event)
        for side in battle.sides:
            _honour(turn, side, lost[side], lost[battle.enemy_of(side)])


def _bury(turn: Turn, battle: Battle, side: str, lost: Losses, beaten: bool) -> None:
    realm = turn.realm(side)
    turn.to_reserve(side, lost.elements, lost.general)
    followers = realm.camp_followers and not lost.camp
    turn.change_realm(side, camp_followers=followers, defeats=realm.defeats + 1 if beaten else 0)
    fallen = {each.realm: each.elements for each in lost.contingents}
    for loan in battle.loans:
        if loan.side == side:
            recall(turn, loan, fallen.get(loan.realm, ()))


def _honour(turn: Turn, side: str, lost: Losses, destroyed: Losses) -> None:
    rules = turn.settings
    parts = (
        max(0, destroyed.count - lost.count) * rules.prestige_per_element,
        destroyed.general * rules.prestige_for_general,
        destroyed.camp * rules.prestige_for_camp,
    )
    if any(parts) and turn.realm(side).seated:
        turn.change_realm(side, prestige=turn.realm(side).prestige + sum(parts))
        turn.tell(PrestigeGained(side, *parts, turn.realm(side).prestige))


def _desertions(position: Position, side: str, lost: Losses) -> list[Task]:
    rules = position.settings
    count = lost.general * rules.lost_with_general + lost.camp * rules.lost_with_camp
    cause = listed(["the general"] * lost.general + ["the camp"] * lost.camp)
    return [lose(side, count, f"for the loss of {cause}", "C8"), Task(NameGeneral.kind, side)]


def _leaving(position: Position, battle: Battle, result: Result) -> list[Task]:
    if result.winner != battle.attacker:
        return [] if battle.kind == "sally" else [Task(Retreat.kind, battle.attacker, battle.region)]
    falls = battle.kind == "invasion" and position.settings.city_falls_with_battle
    fall = [Task(CityFalls.kind, battle.attacker, battle.region)] if falls else []
    return [Task(Retreat.kind, battle.defender, battle.region), *fall]


class CityFalls(Procedure):
    kind = "city-falls"

    def applies(self, position: Position, task: Task) -> bool:
        return position.is_hostile(task.realm, task.region)

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        # Where an ally fought in its place, the owner's own army may still be there.
        if owner := turn.owner(task.region):
            turn.then(Task(Retreat.kind, owner, task.region))
        capture(turn, task.region, task.realm, "C8")
