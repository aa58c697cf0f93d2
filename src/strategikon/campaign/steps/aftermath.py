"""C8, C9: what follows from a battle's result."""

from dataclasses import replace

from strategikon.battle.forces import Force, Losses, Result
from strategikon.battle.troops import written
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import Battle
from strategikon.campaign.steps.battles import forces, realms_in
from strategikon.campaign.steps.conquest import capture
from strategikon.campaign.steps.contingents import recall
from strategikon.campaign.tasks import (
    BattleTask,
    CityFallsTask,
    GeneralTask,
    LossTask,
    MoveTask,
    RetreatTask,
    Task,
)
from strategikon.campaign.turn import Turn, with_entry
from strategikon.campaign.world import Settings
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.words import listed


@dataclass(frozen=True, slots=True)
class BattleDecided(News):
    RULE = "C8"
    WEIGHT = Weight.MAJOR
    IN_FOG = "battle"
    region: str
    label: str
    attacker: Force
    defender: Force
    result: Result
    realms: tuple[str, ...] = ()  # of the attacker and the defender

    def public_part(self) -> "BattleDecided":
        """F1: the result is public, and the armies are not."""
        attacker, defender = (
            Force(force.name, force.general if lost.general else "", ())
            for force, lost in ((self.attacker, self.result.attacker), (self.defender, self.result.defender))
        )
        return replace(self, attacker=attacker, defender=defender)

    def words(self) -> str:
        return result_in_words(self.region, self.attacker, self.defender, self.result)


@dataclass(frozen=True, slots=True)
class PrestigeGained(News):
    RULE = "C9"
    WEIGHT = Weight.ROUTINE
    IN_FOG = "all"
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


class Aftermath(Procedure[BattleTask]):
    kind = "aftermath"

    def run(self, turn: Turn, task: BattleTask, answers: Answers) -> None:
        battle = turn.state.battles[task.region]
        result = battle.result
        assert result is not None
        event = BattleDecided(
            battle.region, battle.label, *forces(turn, battle), result, realms_in(turn, battle)
        )
        leaving = _leaving(turn, battle, result)
        turn.change(battles=with_entry(turn.state.battles, task.region, None))
        lost = dict(zip(battle.sides, (result.attacker, result.defender), strict=True))
        for side in battle.sides:
            _apply_losses(turn, battle, side, lost[side], result.winner == battle.enemy_of(side))
        extra = [each for side in battle.sides for each in _desertions(turn, side, lost[side])]
        turn.then(*extra, *leaving)
        turn.tell(event)
        for side in battle.sides:
            _gain_prestige(turn, side, lost[side], lost[battle.enemy_of(side)])


def _apply_losses(turn: Turn, battle: Battle, side: str, lost: Losses, beaten: bool) -> None:
    turn.to_reserve(side, lost.elements, lost.general)
    if lost.camp:
        turn.change_army(side, camp_followers=False)
    realm = turn.realm_of(side)
    if beaten or realm.defeats:
        turn.change_realm(realm.name, defeats=realm.defeats + 1 if beaten else 0)
    fallen = {each.realm: each.elements for each in lost.contingents}
    for loan in battle.loans:
        if loan.side == side:
            recall(turn, loan, fallen.get(loan.army, ()))


def prestige_parts(rules: Settings, lost: Losses, destroyed: Losses) -> tuple[int, int, int]:
    """C9: what a side gains for elements, for the general and for the camp."""
    return (
        max(0, destroyed.count - lost.count) * rules.prestige_per_element,
        rules.prestige_for_general if destroyed.general else 0,
        rules.prestige_for_camp if destroyed.camp else 0,
    )


def _gain_prestige(turn: Turn, side: str, lost: Losses, destroyed: Losses) -> None:
    rules, realm = turn.settings, turn.realm_of(side)
    parts = prestige_parts(rules, lost, destroyed)
    if any(parts) and realm.seated:
        turn.change_realm(realm.name, prestige=realm.prestige + sum(parts))
        turn.tell(PrestigeGained(realm.name, *parts, realm.prestige + sum(parts)))


def _desertions(position: Position, side: str, lost: Losses) -> list[Task]:
    rules, causes = position.settings, {}
    if lost.general:
        causes["the general"] = rules.lost_with_general
    if lost.camp:
        causes["the camp"] = rules.lost_with_camp
    if not causes:
        return [GeneralTask(side)]
    return [
        LossTask(side, sum(causes.values()), f"for the loss of {listed(causes)}", "C8"),
        GeneralTask(side),
    ]


def _leaving(position: Position, battle: Battle, result: Result) -> list[Task]:
    if result.winner != battle.attacker:
        return [] if battle.kind == "sally" else _retreats(position, battle, battle.attacker)
    tasks = _retreats(position, battle, battle.defender)
    falls = position.settings.city_falls_with_battle or position.realm_of(battle.defender).role == "garrison"
    if battle.kind == "invasion" and position.realm_of(battle.attacker).role == "raiders":
        tasks.append(MoveTask(battle.attacker, 0, "arrived"))  # N2: they plunder, and take no city
    elif battle.kind == "invasion" and falls:
        tasks.append(CityFallsTask(battle.attacker, battle.region))
    return tasks


def _retreats(position: Position, battle: Battle, side: str) -> list[Task]:
    """G3: the side's other armies in the region go too, and its allies', unless they are behind walls."""
    realm, enemy, names = position.army(side).realm, position.army(battle.enemy_of(side)).realm, [side]
    for army in position.armies_in(battle.region) if position.world.has_several_armies else ():
        is_ally = position.allied(realm, army.realm) and not position.allied(enemy, army.realm)
        if army.name != side and (army.realm == realm or is_ally) and not position.is_besieged(army):
            names.append(army.name)
    return [RetreatTask(name, battle.region) for name in names]


class CityFalls(Procedure[CityFallsTask]):
    kind = CityFallsTask.kind

    def applies(self, position: Position, task: CityFallsTask) -> bool:
        return position.is_hostile(position.army(task.army).realm, task.region)

    def run(self, turn: Turn, task: CityFallsTask, answers: Answers) -> None:
        # Where an ally fought in its place, the owner's own army may still be there.
        turn.then(*(RetreatTask(army.name, task.region) for army in turn.defenders(task.region)))
        capture(turn, task.region, turn.army(task.army).realm, "C8")
