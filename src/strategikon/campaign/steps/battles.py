"""C8: a battle is joined, and is fought by the program or left to the table."""

from dataclasses import dataclass
from typing import cast

from strategikon.battle.forces import Contingent, Force
from strategikon.battle.line import Report, fight
from strategikon.battle.troops import written
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import Battle, BattleKind, Task
from strategikon.campaign.steps.contingents import BattleTask, CallTributaries, recall
from strategikon.campaign.steps.moves import ARRIVED, Move
from strategikon.campaign.turn import Turn, with_entry, without
from strategikon.core.events import News


@dataclass(frozen=True, slots=True)
class BattleJoined(News):
    RULE = "C8"
    region: str
    attacker: Force
    defender: Force
    sally: bool

    def words(self) -> str:
        attacker, defender = (f"{force.name} ({force.size})" for force in (self.attacker, self.defender))
        verb = "sallied against" if self.sally else "attacked"
        return f"Battle in {self.region}: {attacker} {verb} {defender}."

    def details(self) -> tuple[str, ...]:
        return tuple(f"{force.name}: {order_of_battle(force)}" for force in (self.attacker, self.defender))


@dataclass(frozen=True, slots=True)
class BattleFought(News):
    RULE = "K5"
    region: str
    report: Report

    def words(self) -> str:
        return f"The program fought the battle in {self.region}, over {self.report.bounds} bounds."

    def details(self) -> tuple[str, ...]:
        return self.report.lines()


@dataclass(frozen=True, slots=True)
class BattleCalledOff(News):
    RULE = "C14"
    region: str

    def words(self) -> str:
        return f"The battle in {self.region} was called off."


def order_of_battle(force: Force) -> str:
    lent = "".join(f"; from {each.realm}, {written(each.elements)}" for each in force.contingents)
    return (
        f"{written(force.elements, force.general)}{lent}{'' if force.camp_followers else '; camp undefended'}"
    )


def forces(position: Position, battle: Battle) -> tuple[Force, Force]:
    """The attacker and the defender, as everyone knows them."""
    attacker, defender = (
        Force(
            realm.name,
            realm.army[0],
            without(realm.army[1:], battle.latecomers.get(realm.name, ())),
            tuple(Contingent(loan.realm, loan.elements) for loan in battle.loans if loan.side == realm.name),
            realm.camp_followers,
        )
        for realm in map(position.realm, battle.sides)
    )
    return attacker, defender


def fight_by_program(turn: Turn, region: str) -> None:
    battle, rules = turn.state.battles[region], turn.settings
    attacker, defender = forces(turn, battle)
    for module in turn.house.modules:
        attacker, defender = module.arm(turn, battle, attacker), module.arm(turn, battle, defender)
    report = fight(
        attacker,
        defender,
        turn.dice,
        turn.label("field", region),
        turn.world.combat_table,
        breaking_point=rules.breaking_point,
        contingents_arrive_on=rules.contingents_arrive_on,
    )
    turn.change_battle(region, result=report.result, on_table=False, claim=None)
    turn.tell(BattleFought(region, report))


def call_off(turn: Turn, region: str) -> None:
    for loan in turn.state.battles[region].loans:
        recall(turn, loan)
    turn.change(battles=with_entry(turn.state.battles, region, None))
    turn.tell(BattleCalledOff(region))


class Gather(Procedure):
    """`realm` attacks `other`; `how` is the kind of battle."""

    kind = "battle"

    def applies(self, position: Position, task: Task) -> bool:
        return position.realm(task.realm).region == task.region

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        if turn.realm(task.other).region != task.region:  # it was wrecked on the way
            turn.then(Task(Move.kind, task.realm, count=task.count, how=ARRIVED))
            return
        kind = cast(BattleKind, task.how)
        battle = Battle(task.region, task.realm, task.other, kind, turn.label("fight", task.region))
        turn.change(battles={**turn.state.battles, task.region: battle})
        before = [each for module in turn.house.modules for each in module.before_battle(turn, battle)]
        turn.then(
            Task(CallTributaries.kind, region=task.region), *before, Task(Join.kind, region=task.region)
        )


class Join(BattleTask):
    kind = "join"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        battle = turn.state.battles[task.region]
        turn.tell(BattleJoined(task.region, *forces(turn, battle), battle.kind == "sally"))
        if turn.settings.battles == "program":
            fight_by_program(turn, task.region)
        else:
            turn.change_battle(task.region, on_table=True)
