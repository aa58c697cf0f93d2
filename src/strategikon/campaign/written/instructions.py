"""W4: instructions answer the questions that come up while written orders are carried out."""

from collections.abc import Mapping, Sequence
from math import inf

from strategikon.battle.line.plans import PLAN, PLANS
from strategikon.campaign.army_orders import unwrapped
from strategikon.campaign.commands import Call, Defence, FallBack, LoseElement, Tribute
from strategikon.campaign.formulas import seems_ahead_by
from strategikon.campaign.module import Instruction
from strategikon.campaign.position import Position
from strategikon.campaign.rebuilding import troop_types
from strategikon.campaign.roads import stages_to
from strategikon.campaign.steps.invasion import Confront, Invasion
from strategikon.campaign.tasks import AttackTask, ContingentsTask, FieldTask, InvasionTask, LossTask, Task
from strategikon.core.prompts import Commands, Prompt

_LEAST_ADVANTAGE = {"equal": 0, "always": -inf, "weaker": -2, "stronger": 2, "never": inf}


class GiveBattle(Instruction):
    key, title, kinds = "battle", "Give battle", (Invasion.kind, Confront.kind)

    @staticmethod
    def fights(option: str, advantage: float) -> bool:
        """`advantage` is how many more elements the army has than its enemy."""
        return advantage >= _LEAST_ADVANTAGE[option]

    def options(self, position: Position, realm: str) -> Mapping[str, str]:
        return {
            "equal": "With at least as many elements",
            "always": "Always",
            "weaker": "Even with 2 fewer",
            "stronger": "Only with 2 more",
            "never": "Never, if it can be avoided",
        }

    def answer(self, position: Position, task: FieldTask, prompt: Prompt, option: str) -> Commands | None:
        fights = [c for c in prompt.choices if unwrapped(c.command, "")[1] is Defence.GIVE_BATTLE]
        if not fights:
            return None
        procedure = Invasion() if isinstance(task, InvasionTask) else Confront()
        sizes = [army.size for army in procedure.fighters(position, task)]  # type: ignore[arg-type]
        advantage = seems_ahead_by(position.settings, max(sizes), position.army(task.army).size)
        if not self.fights(option, advantage):
            return None
        return (fights[sizes.index(max(sizes))].command,)


class Submit(Instruction):
    key, title, kinds = "submit", "Submit to an invader", (Invasion.kind,)

    def options(self, position: Position, realm: str) -> Mapping[str, str]:
        options = {
            "never": "Never",
            "capital": "Rather than have my capital besieged",
            "always": "Rather than stand any siege",
        }
        return options if position.settings.tribute else {"never": "Never"}

    def answer(self, position: Position, task: FieldTask, prompt: Prompt, option: str) -> Commands | None:
        at_stake = option == "always" or (
            option == "capital" and task.region == position.realm(prompt.seat).capital
        )
        return (Defence.SUBMIT,) if at_stake and Defence.SUBMIT in _commands(prompt) else None


class AvoidBattle(Instruction):
    key, title, kinds = "otherwise", "An army that does not give battle", (Invasion.kind, Confront.kind)

    def options(self, position: Position, realm: str) -> Mapping[str, str]:
        return {"withdraw": "Withdraws if it can", "stand": "Stands siege in its own city"}

    def answer(self, position: Position, task: FieldTask, prompt: Prompt, option: str) -> Commands | None:
        ways, may_stand = _ways_back(prompt), Defence.STAND_SIEGE in _commands(prompt)
        if may_stand and (option == "stand" or not ways):
            return (Defence.STAND_SIEGE,)
        return (
            (_towards(position, prompt.seat, option_of(position, prompt.seat, Retreat()), ways),)
            if ways
            else None
        )


class Retreat(Instruction):
    key, title, kinds = "retreat", "Retreat", ("retreat",)

    def options(self, position: Position, realm: str) -> Mapping[str, str]:
        cities = (city for city in position.cities(realm) if city != position.home(realm))
        return {"home": "Towards my capital"} | {f"towards {city}": f"Towards {city}" for city in cities}

    def answer(self, position: Position, task: Task, prompt: Prompt, option: str) -> Commands:
        return (_towards(position, prompt.seat, option, _ways_back(prompt)),)


def _commands(prompt: Prompt) -> list[object]:
    return [choice.command for choice in prompt.choices]


def _ways_back(prompt: Prompt) -> list[FallBack]:
    return [command for command in _commands(prompt) if isinstance(command, FallBack)]


def _towards(position: Position, realm: str, option: str, ways: Sequence[FallBack]) -> FallBack:
    goal = position.home(realm) if option == "home" else option.removeprefix("towards ")
    if goal is None or len(ways) == 1:
        return ways[0]
    stages = stages_to(position.world, goal)
    return min(ways, key=lambda way: stages.get(way.region, len(stages)))


class Lend(Instruction):
    key, title, kinds = "lend", "Lend elements to", ("contingent",)

    def options(self, position: Position, realm: str) -> Mapping[str, str]:
        options = {"allies": "My own side and my allies", "nobody": "Nobody"}
        if not position.settings.contingent_size:
            return {"nobody": "Nobody"}
        if position.world.has_several_armies:
            options["own armies"] = "Only my own armies"
        others = [other.name for other in position.playing() if other.name != realm]
        return options | {f"to {other}": f"My own side and {other}" for other in others}

    def answer(
        self, position: Position, task: ContingentsTask, prompt: Prompt, option: str
    ) -> Commands | None:
        def is_helped(side: str) -> bool:
            other = position.army(side).realm
            allied = option == "allies" and position.allied(prompt.seat, other)
            return other == prompt.seat or allied or option == f"to {other}"

        sides = (unwrapped(command, "")[1].side for command in _commands(prompt))
        if option == "nobody" or (side := next(filter(is_helped, sides), None)) is None:
            return None
        sent = []
        for menu in prompt.menus:
            choices = (c for c in menu.choices if unwrapped(c.command, "")[1].side == side)
            sent += [choice.command for choice in choices for _ in range(choice.times)][: menu.most]
        return tuple(sent)


class LoseFirst(Instruction):
    key, title, kinds = "lose", "Lose first", (LossTask.kind,)

    def options(self, position: Position, realm: str) -> Mapping[str, str]:
        names = position.world.combat_table.types.names
        types = {troop: names[troop].capitalize() for troop in troop_types(position.world, realm)}
        return {"cheapest": "The cheapest elements"} | types

    def answer(self, position: Position, task: LossTask, prompt: Prompt, option: str) -> Commands:
        pool: list[LoseElement] = [c.command for c in prompt.choices for _ in range(c.times)]
        pool.sort(key=lambda each: (each.general, each.troop != option))
        riders = position.world.combat_table.types.mounted
        if task.mounted_first and (mounted := next((each for each in pool if each.troop in riders), None)):
            pool.insert(0, pool.pop(pool.index(mounted)))
        return tuple(pool[: prompt.menus[0].most])


class TakeSubmission(Instruction):
    key, title, kinds = "submission", "If a realm offers to submit", ("submission",)

    def options(self, position: Position, realm: str) -> Mapping[str, str]:
        return {"accept": "Accept"} | (
            {"refuse": "Refuse, and fight on"} if position.settings.tribute else {}
        )

    def answer(self, position: Position, task: Task, prompt: Prompt, option: str) -> Commands:
        return (Tribute.ACCEPT if option == "accept" else Tribute.REFUSE,)


class CallTributaries(Instruction):
    key, title, kinds = "tributaries", "Tributaries near my battle", ("call",)

    def options(self, position: Position, realm: str) -> Mapping[str, str]:
        call = {"call": "Must send a contingent"} if position.tributaries(realm) else {}
        return {"spare": "Need not send a contingent"} | call

    def answer(self, position: Position, task: Task, prompt: Prompt, option: str) -> Commands:
        return tuple(each for each in _commands(prompt) if isinstance(each, Call) and each.verb == option)


class LostCapital(Instruction):
    key, title, kinds = "capital", "If my capital falls", ("capital",)

    def options(self, position: Position, realm: str) -> Mapping[str, str]:
        has_choice = position.settings.tribute and position.settings.capital_lost == "choice"
        return {"submit": "Submit, and have it back"} | ({"resign": "Leave the game"} if has_choice else {})

    def answer(self, position: Position, task: Task, prompt: Prompt, option: str) -> Commands:
        return (Tribute.SUBMIT if option == "submit" else Tribute.RESIGN,)


class FightWithLargest(Instruction):
    key, title, kinds = "fight", "Of several armies, fight with", (AttackTask.kind,)

    def options(self, position: Position, realm: str) -> Mapping[str, str]:
        newcomer = {"attacker": "The one that attacked"} if len(position.realm(realm).armies) > 1 else {}
        return {"largest": "The largest"} | newcomer

    def answer(self, position: Position, task: AttackTask, prompt: Prompt, option: str) -> Commands:
        armies = [choice.command for choice in prompt.choices]
        return (
            max(armies, key=lambda each: position.army(each.army).size) if option == "largest" else armies[0],
        )


class BattlePlan(Instruction):
    """K7: no question is asked. A battle looks this up for itself."""

    key, title, kinds = PLAN, "When the program fights my battle", ()

    def options(self, position: Position, realm: str) -> Mapping[str, str]:
        return {key: plan.title for key, plan in PLANS.items()}


# Where several could answer one question, the first that does so decides.
BASE_INSTRUCTIONS = (
    GiveBattle(),
    Submit(),
    AvoidBattle(),
    Retreat(),
    Lend(),
    LoseFirst(),
    TakeSubmission(),
    CallTributaries(),
    FightWithLargest(),
    BattlePlan(),
    LostCapital(),
)


def option_of(position: Position, realm: str, instruction: Instruction) -> str:
    """An option that names a city that has since been lost gives way to the default."""
    options = instruction.options(position, realm)
    given = position.state.instructions.get(realm, {}).get(instruction.key)
    return given if given is not None and given in options else next(iter(options))
