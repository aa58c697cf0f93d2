"""C8: a battle is joined, and is fought by the program or left to the table."""

from collections.abc import Sequence
from functools import lru_cache

from strategikon.battle.combat_table import CombatTable
from strategikon.battle.forces import Contingent, Force
from strategikon.battle.line import LINE, PLANS, Plan, Report
from strategikon.battle.line.field import roll_ground
from strategikon.battle.line.plans import PLAN
from strategikon.battle.troops import written
from strategikon.campaign.army_orders import full_name
from strategikon.campaign.commands import FightWith
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import Army, Battle, Loan
from strategikon.campaign.steps.contingents import BattleProcedure, CallTributaries, recall
from strategikon.campaign.tasks import AttackTask, BattleTask, MoveTask
from strategikon.campaign.turn import Turn, with_entry, without
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.names import find
from strategikon.core.prompts import Choice, Prompt
from strategikon.core.reading import after_verb
from strategikon.core.words import counted

ASK_PLANS = "battle plan"  # the kind of the procedure


@dataclass(frozen=True, slots=True)
class BattleJoined(News):
    RULE = "C8"
    WEIGHT = Weight.MAJOR
    SETTLED_BY = ("BattleDecided", "BattleCalledOff")
    IN_FOG = "battle"
    region: str
    attacker: Force
    defender: Force
    sally: bool
    terrain: str = ""
    realms: tuple[str, ...] = ()  # of the attacker and the defender

    def words(self) -> str:
        attacker, defender = (
            f"{force.name} ({force.size})"
            if force.name.startswith(realm)
            else f"{force.name} ({realm}, {force.size})"
            for force, realm in zip((self.attacker, self.defender), self.realms or ("", ""), strict=True)
        )
        verb = "sallied against" if self.sally else "attacked"
        where = f", in {self.terrain} terrain" if self.terrain else ""
        return f"Battle in {self.region}: {attacker} {verb} {defender}{where}."

    def public_part(self) -> "BattleHeardOf":
        return BattleHeardOf(self.region, (self.attacker.name, self.defender.name), self.realms)

    def details(self) -> tuple[str, ...]:
        return tuple(f"{force.name}: {order_of_battle(force)}" for force in (self.attacker, self.defender))


@dataclass(frozen=True, slots=True)
class BattleHeardOf(News):
    RULE = "C8"
    WEIGHT = Weight.ROUTINE
    region: str
    sides: tuple[str, str]
    realms: tuple[str, ...]

    def words(self) -> str:
        attacker, defender = map(full_name, self.sides, self.realms)
        return f"Battle in {self.region}: {attacker} attacked {defender}."


@dataclass(frozen=True, slots=True)
class BattleFought(News):
    RULE = "K5"
    WEIGHT = Weight.ROUTINE
    IN_FOG = "battle"
    region: str
    report: Report

    def words(self) -> str:
        return f"The program fought the battle in {self.region}, over {self.report.bounds} bounds."

    def details(self) -> tuple[str, ...]:
        return self.report.lines()


@dataclass(frozen=True, slots=True)
class BattleCalledOff(News):
    RULE = "C14"
    WEIGHT = Weight.NOTABLE
    IN_FOG = "all"
    region: str

    def words(self) -> str:
        return f"The battle in {self.region} was called off."


def order_of_battle(force: Force) -> str:
    lent = "".join(f"; from {each.realm}, {written(each.elements)}" for each in force.contingents)
    return (
        f"{written(force.elements, force.general)}{lent}{'' if force.camp_followers else '; camp undefended'}"
    )


def realms_in(position: Position, battle: Battle) -> tuple[str, str]:
    """The attacker's realm and the defender's."""
    return position.army(battle.attacker).realm, position.army(battle.defender).realm


def forces(position: Position, battle: Battle) -> tuple[Force, Force]:
    """The attacker and the defender, as everyone knows them."""
    return _force(position, battle, battle.attacker), _force(position, battle, battle.defender)


def _force(position: Position, battle: Battle, side: str) -> Force:
    army = position.army(side)
    late, table = battle.latecomers.get(army.name, ()), position.world.combat_table
    return _mustered(table, army.name, army.elements, late, battle.loans, army.camp_followers)


@lru_cache(maxsize=64)  # each step of a battle needs them again
def _mustered(
    table: CombatTable,
    name: str,
    elements: tuple[str, ...],
    late: tuple[str, ...],
    loans: tuple[Loan, ...],
    camp_followers: bool,
) -> Force:
    lent = tuple([Contingent(loan.army, loan.elements) for loan in loans if loan.side == name])
    return Force(name, elements[0], without(elements[1:], late), lent, camp_followers).typed(table)


def plan_of(position: Position, realm: str) -> Plan:
    """K7: the plan that a realm last chose."""
    return PLANS.get(position.state.instructions.get(realm, {}).get(PLAN, ""), LINE)


def fight_by_program(turn: Turn, region: str) -> None:
    from strategikon.battle.line.battle import fight  # slow to import

    battle, rules = turn.state.battles[region], turn.settings
    attacker, defender = forces(turn, battle)
    for module in turn.house.modules:
        attacker, defender = module.arm(turn, battle, attacker), module.arm(turn, battle, defender)
    first, second = realms_in(turn, battle)
    report = fight(
        attacker,
        defender,
        turn.dice,
        turn.label("field", region),
        turn.world.combat_table,
        breaking_point=rules.breaking_point,
        contingents_arrive_on=rules.contingents_arrive_on,
        ground=battle.ground,
        terrain=turn.world.regions[region].terrain,
        plans=(plan_of(turn, first), plan_of(turn, second)),
        recorded=True,
    )
    turn.change_battle(region, result=report.result, on_table=False, claim=None)
    turn.tell(BattleFought(region, report))


def call_off(turn: Turn, region: str) -> None:
    for loan in turn.state.battles[region].loans:
        recall(turn, loan)
    turn.change(battles=with_entry(turn.state.battles, region, None))
    turn.tell(BattleCalledOff(region))


class Attack(Procedure[AttackTask]):
    """G3: an attacker with several armies in the region chooses the one that fights."""

    kind, rule, verbs = AttackTask.kind, "G3", ("fight",)
    when = "when you attack with several armies in one region"

    def _fighters(self, position: Position, task: AttackTask) -> list[Army]:
        first = position.army(task.army)
        others = (army for army in position.realm(first.realm).armies if army is not first)
        # In a realm's own besieged city, only a sally comes from inside the walls.
        walled = task.battle != "sally" and position.is_besieged(first)
        return [first, *(army for army in others if army.region == task.region and not walled)]

    def ask(self, position: Position, task: AttackTask) -> Sequence[Prompt]:
        enemy = position.army(task.defender)
        if len(armies := self._fighters(position, task)) == 1 or enemy.region != task.region:
            return ()
        choices = [Choice.of(FightWith(army.name), note=counted(army.size, "element")) for army in armies]
        question = (
            f"Which army fights the {enemy.size} of {full_name(enemy.name, enemy.realm)} in {task.region}?"
        )
        return [self.one_of(position.step(task), armies[0].realm, question, choices)]

    def orders_in(self, position: Position, task: AttackTask, prompt: Prompt, line: str) -> Sequence[object]:
        names = [army.name for army in self._fighters(position, task)]
        return [FightWith(find(after_verb(line).removeprefix("with "), names, "army of yours there"))]

    def applies(self, position: Position, task: AttackTask) -> bool:
        return position.army(task.army).region == task.region

    def run(self, turn: Turn, task: AttackTask, answers: Answers[FightWith]) -> None:
        region = task.region
        if turn.army(task.defender).region != region:  # it was wrecked on the way
            turn.then(MoveTask(task.army, task.stages, "arrived"))
            return
        attacker = next((chosen.army for (chosen,) in answers.values()), task.army)
        battle = Battle(region, attacker, task.defender, task.battle, turn.label("fight", region))
        turn.change(battles={**turn.state.battles, region: battle})
        before = [each for module in turn.house.modules for each in module.before_battle(turn, battle)]
        turn.then(BattleTask(CallTributaries.kind, region), *before, BattleTask(Join.kind, region))


class Join(BattleProcedure[BattleTask]):
    kind = "join"

    def run(self, turn: Turn, task: BattleTask, answers: Answers) -> None:
        battle = turn.state.battles[task.region]
        terrain = turn.world.regions[task.region].terrain
        realms = realms_in(turn, battle)
        turn.tell(BattleJoined(task.region, *forces(turn, battle), battle.kind == "sally", terrain, realms))
        rules, has_player = turn.settings, any(turn.realm(name).seated for name in realms)
        if has_player and rules.battles == "table":
            turn.change_battle(task.region, on_table=True)
        elif has_player and rules.plans == "asked" and not rules.written:
            ground = roll_ground(turn.dice, turn.label("ground", task.region), terrain)
            turn.change_battle(task.region, ground=ground)
            turn.then(BattleTask(ASK_PLANS, task.region))
        else:
            fight_by_program(turn, task.region)
