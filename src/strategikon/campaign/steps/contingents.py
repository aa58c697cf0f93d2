"""C7, G3: other armies lend elements to one side of a battle."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from strategikon.battle.troops import in_order, tally, written
from strategikon.campaign.army_orders import ArmyOrder, army_verbs, full_name, naming, split_army, unwrapped
from strategikon.campaign.commands import Call, SendElement
from strategikon.campaign.kept import kept
from strategikon.campaign.parsing import picked, take_name
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.roads import road_to, within
from strategikon.campaign.state import Army, Battle, Loan
from strategikon.campaign.tasks import BattleTask, ContingentsTask
from strategikon.campaign.turn import Turn, without
from strategikon.core.errors import Ambiguous, Illegal
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.names import find, fold
from strategikon.core.prompts import Answer, Choice, Commands, Menu, Prompt
from strategikon.core.reading import after_verb
from strategikon.core.words import counted, listed

B = TypeVar("B", bound=BattleTask)
_NOTHING = ("", "none", "nothing", "nobody", "no contingent", "contingent")


@dataclass(frozen=True, slots=True)
class ContingentOrdered(News):
    RULE = "C7"
    WEIGHT = Weight.NOTABLE
    IN_FOG = "parties"
    overlord: str
    realm: str

    def words(self) -> str:
        return f"{self.overlord} ordered a contingent from {self.realm}."


@dataclass(frozen=True, slots=True)
class ContingentSent(News):
    RULE = "C7"
    WEIGHT = Weight.NOTABLE
    DECISION = True
    IN_FOG = "battle"
    loan: Loan
    region: str

    def words(self) -> str:
        sender = full_name(self.loan.army, self.loan.realm)
        return f"{sender} sent {written(self.loan.elements)} to help {self.loan.side} in {self.region}."


class Helper(NamedTuple):
    armies: list[Army]
    sides: list[str]  # those that it could help


def helpers(position: Position, battle: Battle) -> dict[str, Helper]:
    """By realm, the armies that could send a contingent."""
    fighting, found = {side: position.army(side).realm for side in battle.sides}, dict[str, Helper]()
    near = within(position.world, battle.region, position.settings.reach)  # the others need no search
    for realm in position.playing() if position.settings.contingent_size else ():
        armies = []
        for army in realm.armies:
            is_free = army.region in near and army.troops and not army.lent and army.name not in fighting
            if is_free and road_to(position, army, battle.region):
                armies.append(army)
        if not armies:
            continue
        sides = [side for side, owner in fighting.items() if owner == realm.name] or [
            side for side in battle.sides if not position.allied(realm.name, fighting[battle.enemy_of(side)])
        ]
        if sides:
            found[realm.name] = Helper(armies, sides)
    return found


class BattleProcedure(Procedure[B]):
    """A procedure for the battle in a region, which the umpire may have called off."""

    def applies(self, position: Position, task: B) -> bool:
        return task.region in position.state.battles


class CallTributaries(BattleProcedure[BattleTask]):
    kind, rule, verbs = "call", "C7", ("call", "spare")
    when = "before your battle, if a tributary's army is near"

    def ask(self, position: Position, task: BattleTask) -> Sequence[Prompt]:
        battle, prompts = position.state.battles[task.region], []
        lords = [army for army in map(position.army, battle.sides) if position.tributaries(army.realm)]
        near = helpers(position, battle) if lords else {}
        for lord in lords:
            names = [n for n in position.tributaries(lord.realm) if n in near and lord.name in near[n].sides]
            menus = [Menu(name, self._choices(name)) for name in names]
            question = f"Will you order a contingent for the battle in {task.region}?"
            default = [Call("spare", name) for name in names]
            prompts.append(self.form(position.step(task), lord.realm, question, menus, default))
        return prompts

    def _choices(self, realm: str) -> list[Choice]:
        call = Choice.of(Call("call", realm), f"Call {realm}", "they must send a contingent")
        return [Choice.of(Call("spare", realm), f"Spare {realm}", "they need not send one"), call]

    def run(self, turn: Turn, task: BattleTask, answers: Answers[Call]) -> None:
        called = [
            (lord, call.realm) for lord, calls in answers.items() for call in calls if call.verb == "call"
        ]
        turn.then(ContingentsTask(Contingents.kind, task.region, tuple(name for _, name in called)))
        for lord, name in called:
            turn.change_realm(name, called=True)
            turn.tell(ContingentOrdered(lord, name))


@kept("realms", "owners", "battles", "sieges")
def _helpers(position: Position, task: ContingentsTask) -> dict[str, Helper]:
    """A tributary that was called may help only its overlord."""
    near = helpers(position, position.state.battles[task.region])
    for name in near.keys() & task.called:
        armies, sides = near[name]
        near[name] = Helper(
            armies, [s for s in sides if position.army(s).realm == position.realm(name).overlord]
        )
    return near


class Contingents(BattleProcedure[ContingentsTask]):
    kind, rule, verbs = "contingent", "C7", ("send", "no", "none")
    when = "before a battle near your army"

    def ask(self, position: Position, task: ContingentsTask) -> Sequence[Prompt]:
        battle, rules, prompts = position.state.battles[task.region], position.settings, []
        for name, (armies, sides) in _helpers(position, task).items():
            owed = rules.ordered_contingent if name in task.called and sides else 0
            strongest = max(armies, key=lambda army: army.size)
            menus = [
                _menu(position, a, sides, owed if a is strongest else 0, len(armies) > 1) for a in armies
            ]
            owing = menus[armies.index(strongest)]
            duty = f"You may send up to {counted(owing.most, 'element')}, or none."
            if owing.least:
                source = f" from {strongest.name}. Other armies may add to them" if len(armies) > 1 else ""
                duty = f"Your overlord orders you to send {owing.least} to {owing.most} elements{source}."
            elif len(armies) > 1:
                duty = f"Each army may send up to {counted(owing.most, 'element')}, or none."
            question = f"{battle.attacker} and {battle.defender} will fight in {task.region}. {duty}"
            default = [choice.order for choice in owing.choices for _ in range(choice.times)][: owing.least]
            verbs = (*self.verbs, *army_verbs(position.realm(name)))
            prompts.append(self.form(position.step(task), name, question, menus, default, verbs=verbs))
        return prompts

    def orders_in(
        self, position: Position, task: ContingentsTask, prompt: Prompt, line: str
    ) -> Sequence[object]:
        battle, (armies, sides) = (
            position.state.battles[task.region],
            _helpers(position, task)[prompt.seat],
        )
        army, line = split_army(position.realm(prompt.seat), line, self.verbs)
        if fold(after_verb(line)) in _NOTHING:
            if any(menu.least for menu in prompt.menus):
                raise Illegal("Your overlord has ordered a contingent, so you must send one.", "C7")
            return []
        if army is None and len(armies) > 1:
            raise Ambiguous(f"Say which army: {listed((f'{each.name}: {line}' for each in armies), 'or')}.")
        if (army := army or armies[0]) not in armies:
            raise Illegal(f"{army.name} can't send a contingent to this battle.", "C7")
        named, elements = take_name(after_verb(line), battle.sides)
        if not named:
            elements, _, named = elements.lower().partition(" to ")
        if not named and len(sides) > 1:
            raise Ambiguous(f"Say whom to help: end the order with to {listed(sides, 'or to')}.")
        side = find(named.removeprefix("the "), battle.sides, "side") if named else sides[0]
        if side not in sides:
            raise Illegal(
                f"No contingent fights against an ally, and {battle.enemy_of(side)} is yours.", "C7"
            )
        troops = picked(position, elements, army.troops, "your army, but for its general,", "C7")
        sent = [SendElement(troop, side) for troop in troops]
        return [ArmyOrder(army.name, each) for each in sent] if len(armies) > 1 else sent

    def read(
        self, position: Position, task: ContingentsTask, prompt: Prompt, text: str, earlier: Answer
    ) -> Commands:
        sent = super().read(position, task, prompt, text, ())
        if len({unwrapped(each, "")[1].side for each in sent}) > 1:
            raise Illegal("A contingent goes to one side only.", "C7")
        return sent

    def run(self, turn: Turn, task: ContingentsTask, answers: Answers[SendElement | ArmyOrder]) -> None:
        near = _helpers(turn, task) if any(answers.values()) else {}
        for name, answer in answers.items():
            for army in near[name].armies if answer else ():
                orders = (unwrapped(each, army.name) for each in answer)
                if sent := [command for sender, command in orders if sender == army.name]:
                    loan = Loan(name, army.name, sent[0].side, in_order(each.troop for each in sent))
                    turn.change_army(army.name, troops=without(army.troops, loan.elements), lent=True)
                    turn.change_battle(task.region, loans=(*turn.state.battles[task.region].loans, loan))
                    turn.tell(ContingentSent(loan, task.region))


def _menu(position: Position, army: Army, sides: Sequence[str], owed: int, named: bool) -> Menu:
    """The cheapest elements come first."""
    troops = position.house.cheapest_first(army.troops)
    most = min(position.settings.contingent_size, len(troops))
    choices = [_sending(troop, side, count) for side in sides for troop, count in tally(troops).items()]
    if named:
        choices = [naming(army.name, choice) for choice in choices]
    return Menu(f"From {army.name}" if named else "Contingent", choices, min(owed, most), most)


@lru_cache(maxsize=1024)
def _sending(troop: str, side: str, count: int) -> Choice:
    return Choice.of(SendElement(troop, side), note=f"you have {count}", times=count)


def recall(turn: Turn, loan: Loan, lost: Sequence[str] = ()) -> None:
    """Survivors rejoin their army. If it has been destroyed meanwhile, they go to the reserve."""
    army, survivors = turn.army(loan.army), without(loan.elements, lost)
    home, gone = (survivors, lost) if army.region else ((), loan.elements)
    turn.change_army(army.name, troops=in_order([*army.troops, *home]))
    turn.change_realm(army.realm, reserve=in_order([*turn.realm(army.realm).reserve, *gone]))
    battle = turn.state.battles.get(army.region or "")
    if battle and army.name in battle.sides:
        late = (*battle.latecomers.get(army.name, ()), *home)
        turn.change_battle(battle.region, latecomers={**battle.latecomers, army.name: late})
