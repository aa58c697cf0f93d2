"""C7: other realms lend elements to one side of a battle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from strategikon.battle.troops import in_order, written
from strategikon.campaign.elements import element_choices, elements_of, picked
from strategikon.campaign.mentions import take_name
from strategikon.campaign.orders import object_of
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.roads import road_to
from strategikon.campaign.state import Battle, Loan, Task
from strategikon.campaign.turn import Turn, without
from strategikon.core.errors import Ambiguous, Illegal
from strategikon.core.events import News
from strategikon.core.names import find, fold
from strategikon.core.prompts import Answer, Choice, Menu, Prompt
from strategikon.core.reading import after_verb
from strategikon.core.words import listed

_NOTHING = ("", "none", "nothing", "nobody", "no contingent", "contingent")


@dataclass(frozen=True, slots=True)
class ContingentOrdered(News):
    RULE = "C7"
    overlord: str
    realm: str

    def words(self) -> str:
        return f"{self.overlord} ordered a contingent from {self.realm}."


@dataclass(frozen=True, slots=True)
class ContingentSent(News):
    RULE = "C7"
    loan: Loan
    region: str

    def words(self) -> str:
        return (
            f"{self.loan.realm} sent {written(self.loan.elements)} to help {self.loan.side} in {self.region}."
        )


def helpers(position: Position, battle: Battle) -> dict[str, list[str]]:
    """The realms that could send a contingent, each with the sides that it could help."""
    found = {}
    for realm in position.playing():
        if (
            realm.name in battle.sides
            or realm.lent
            or not realm.troops
            or not position.settings.contingent_size
        ):
            continue
        sides = [side for side in battle.sides if not position.allied(realm.name, battle.enemy_of(side))]
        if sides and road_to(position, realm.name, battle.region):
            found[realm.name] = sides
    return found


class BattleTask(Procedure):
    """A task about the battle in its region, which the umpire may have called off."""

    def applies(self, position: Position, task: Task) -> bool:
        return task.region in position.state.battles


class CallTributaries(BattleTask):
    kind, rule, verbs = "call", "C7", ("call", "spare")
    when = "before your battle, if a tributary's army is near"

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        battle, prompts = position.state.battles[task.region], []
        lords = [side for side in battle.sides if position.tributaries(side)]
        near = helpers(position, battle) if lords else {}
        for side in lords:
            menus = tuple(
                Menu(name, (Choice(f"spare {name}"), Choice(f"call {name}", "they must send a contingent")))
                for name in position.tributaries(side)
                if side in near.get(name, ())
            )
            question = f"Will you order a contingent for the battle in {task.region}?"
            default = tuple(menu.choices[0].order for menu in menus)
            prompts.append(self.form(position.step(task), side, question, menus, default))
        return prompts

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        called = [
            (lord, object_of(o)) for lord, orders in answers.items() for o in orders if o.startswith("call")
        ]
        turn.then(replace(task, kind=Contingents.kind, waiting=tuple(name for _, name in called)))
        for lord, name in called:
            turn.change_realm(name, called=True)
            turn.tell(ContingentOrdered(lord, name))


class Contingents(BattleTask):
    """`waiting` has the tributaries that were ordered to send one."""

    kind, rule, verbs = "contingent", "C7", ("send", "no", "none")
    when = "before a battle near your army"

    def _sides(self, position: Position, task: Task) -> dict[str, list[str]]:
        near = helpers(position, position.state.battles[task.region])
        return {
            name: [
                side for side in sides if name not in task.waiting or side == position.realm(name).overlord
            ]
            for name, sides in near.items()
        }

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        battle, rules, prompts = position.state.battles[task.region], position.settings, []
        for name, sides in self._sides(position, task).items():
            troops = position.house.cheapest_first(position.realm(name).troops)
            most = min(rules.contingent_size, len(troops))
            least = min(rules.ordered_contingent, most) if name in task.waiting and sides else 0
            choices = tuple(c for side in sides for c in element_choices("send {} to ", troops, side))
            duty = (
                f"Your overlord orders you to send {least} to {most}"
                if least
                else f"You may send up to {most}"
            )
            question = f"{battle.attacker} and {battle.defender} will fight in {task.region}. {duty} elements"
            question += "." if least else ", or none."
            default = tuple(f"send {troop} to {sides[0]}" for troop in troops[:least])
            menus = (Menu("Contingent", choices, least, most),)
            prompts.append(self.form(position.step(task), name, question, menus, default))
        return prompts

    def orders_in(self, position: Position, task: Task, prompt: Prompt, line: str) -> list[str]:
        battle, sides = position.state.battles[task.region], self._sides(position, task)[prompt.seat]
        if fold(after_verb(line)) in _NOTHING:
            if prompt.menus[0].least:
                raise Illegal("Your overlord has ordered a contingent, so you must send one.", "C7")
            return []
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
        troops = picked(elements, position.realm(prompt.seat).troops, "your army, but for its general,", "C7")
        return [f"send {troop} to {side}" for troop in troops]

    def read(self, position: Position, task: Task, prompt: Prompt, text: str, earlier: Answer) -> Answer:
        answer = super().read(position, task, prompt, text, ())
        if len({order.partition(" to ")[2] for order in answer}) > 1:
            raise Illegal("A contingent goes to one side only.", "C7")
        return answer

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for name, answer in answers.items():
            if answer:
                loan = Loan(name, answer[0].partition(" to ")[2], in_order(elements_of(answer)))
                turn.change_realm(name, troops=without(turn.realm(name).troops, loan.elements), lent=True)
                turn.change_battle(task.region, loans=(*turn.state.battles[task.region].loans, loan))
                turn.tell(ContingentSent(loan, task.region))


def recall(turn: Turn, loan: Loan, lost: Sequence[str] = ()) -> None:
    """Survivors rejoin their army. If it has been destroyed meanwhile, they go to the reserve."""
    realm, survivors = turn.realm(loan.realm), without(loan.elements, lost)
    home, gone = (survivors, lost) if realm.region else ((), loan.elements)
    turn.change_realm(
        loan.realm, troops=in_order([*realm.troops, *home]), reserve=in_order([*realm.reserve, *gone])
    )
    battle = turn.state.battles.get(realm.region or "")
    if battle and loan.realm in battle.sides:
        late = (*battle.latecomers.get(loan.realm, ()), *home)
        turn.change_battle(battle.region, latecomers={**battle.latecomers, loan.realm: late})
