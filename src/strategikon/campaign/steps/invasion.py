"""C6: an army has come to a region, and those that it meets choose, one after another, what to do."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from strategikon.campaign.army_orders import ArmyOrder, army_verbs, full_name, naming, split_army, unwrapped
from strategikon.campaign.commands import Defence, FallBack, Tribute
from strategikon.campaign.formulas import roughly
from strategikon.campaign.parsing import object_of, plain, with_synonyms
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.roads import Road, road_to
from strategikon.campaign.state import Army
from strategikon.campaign.steps.losses import storms
from strategikon.campaign.steps.marching import march
from strategikon.campaign.steps.retreats import fall_back, ways_back, why_no_refuge
from strategikon.campaign.steps.tribute import submit
from strategikon.campaign.tasks import (
    AttackTask,
    BattleKind,
    ConfrontTask,
    FieldTask,
    InvasionTask,
    MoveTask,
    SubmissionTask,
)
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import Choice, Prompt
from strategikon.core.reading import after_verb, verb_of
from strategikon.core.words import counted

F = TypeVar("F", bound=FieldTask)
_ALSO = {"retreat": "withdraw", "decline": "refuse", "reject": "refuse"}  # elsewhere these mean other things


@dataclass(frozen=True, slots=True)
class StoodSiege(News):
    RULE = "C6"
    WEIGHT = Weight.NOTABLE
    DECISION = True
    IN_FOG = "nearby"
    realm: str
    region: str
    army_inside: bool

    def words(self) -> str:
        inside = ", with the army inside" if self.army_inside else ""
        return f"{self.realm} shut the gates of {self.region}{inside}."


@dataclass(frozen=True, slots=True)
class SubmissionRefused(News):
    RULE = "C6"
    WEIGHT = Weight.NOTABLE
    DECISION = True
    IN_FOG = "parties"
    realm: str
    invader: str

    def words(self) -> str:
        return f"{self.realm} offered to submit, and {self.invader} refused."


class Arrival(Procedure[F]):
    """A procedure for an army that has come to a region."""

    def applies(self, position: Position, task: F) -> bool:
        return position.army(task.army).region == task.region

    def fighters(self, position: Position, task: F) -> list[Army]:
        """The armies with which the seat that is asked could give battle (G3)."""
        return []

    def ask_defender(
        self, position: Position, task: F, seat: str, choices: Sequence[Choice], ending: str
    ) -> Prompt:
        army, realm = position.army(task.army), position.realm(seat)
        size = f"about {roughly(army.size)}" if position.settings.fog else army.size
        question = f"The army of {full_name(army.name, army.realm)}, {size} strong, {ending} {task.region}."
        verbs = (*self.verbs, *army_verbs(realm))
        return self.one_of(position.step(task, seat), seat, question, choices, verbs=verbs)

    def orders_in(self, position: Position, task: F, prompt: Prompt, line: str) -> Sequence[object]:
        named, line = split_army(position.realm(prompt.seat), line, self.verbs)
        if named and plain(line, position).startswith("give"):
            if named not in (fighters := self.fighters(position, task)):
                raise Illegal(f"{named.name} can't give battle in {task.region}.", "C6")
            return [ArmyOrder(named.name, Defence.GIVE_BATTLE) if len(fighters) > 1 else Defence.GIVE_BATTLE]
        if meant := _ALSO.get(verb_of(line)):
            line = f"{meant} {after_verb(line)}"
        return super().orders_in(position, task, prompt, line)

    def explain(self, position: Position, task: F, seat: str, order: str) -> None:
        if order.startswith("withdraw"):
            army = next((army for army in position.armies_in(task.region) if army.realm == seat), None)
            if army is None or position.is_besieged(army):
                raise Illegal(f"You have no army in the open in {task.region} to withdraw.", "C6")
            if not object_of(order):
                raise Illegal("Your army has no adjacent friendly region to withdraw to.", "C6")
            raise why_no_refuge(position, army, object_of(order), "C6")


@lru_cache(maxsize=2048)
def _defence(command: Defence, note: str, places: tuple[str, ...] = ()) -> Choice:
    return Choice.of(command, note=note, places=places, grave=command is Defence.SUBMIT)


def _fights(choices: Mapping[str, Choice]) -> list[Choice]:
    """The choices of giving battle, by army. They name it only if there are several."""
    return list(map(naming, choices, choices.values()) if len(choices) > 1 else choices.values())


class Confront(Arrival[ConfrontTask]):
    """Armies other than the owner's: a rival invader's, or an ally's that may fight in the owner's place."""

    kind, rule, verbs = ConfrontTask.kind, "C6", with_synonyms("give", "withdraw", "retreat")
    when = "when an enemy comes against you"

    def _next(self, position: Position, task: ConfrontTask) -> Army | None:
        realm, region = position.army(task.army).realm, task.region
        own = realm, position.owner(region)
        if not (others := [army for army in position.armies_in(region) if army.realm not in own]):
            return None
        met = [army for army in others if position.at_war(realm, army.realm)]
        if not position.is_friendly(realm, region):
            friends = [army for army in others if position.is_friendly(army.realm, region)]
            met = [army for army in met if army not in friends]
            met += [army for army in friends if not position.allied(realm, army.realm)]
        return next((army for army in met if position.is_besieging(army)), next(iter(met), None))

    def fighters(self, position: Position, task: ConfrontTask) -> list[Army]:
        met = self._next(position, task)
        return [army for army in position.armies_in(task.region) if army.realm == met.realm] if met else []

    def ask(self, position: Position, task: ConfrontTask) -> Sequence[Prompt]:
        if not (armies := self.fighters(position, task)):
            return ()
        met, size, fights = armies[0], position.army(task.army).size, {}
        stake = f", in place of {position.owner(task.region)}" if self._defends(position, task, met) else ""
        for army in armies:
            note = f"your {counted(army.size, 'element')} against {size}{stake}"
            fights[army.name] = _defence(Defence.GIVE_BATTLE, note, (task.region,))
        ways = ways_back(position, met, "withdraw") if position.realm(met.realm).seated else []
        return [
            self.ask_defender(position, task, met.realm, [*ways, *_fights(fights)], "comes against yours in")
        ]

    def _defends(self, position: Position, task: ConfrontTask, met: Army) -> bool:
        comer = position.army(task.army).realm
        return position.is_friendly(met.realm, task.region) and not position.is_friendly(comer, task.region)

    def run(self, turn: Turn, task: ConfrontTask, answers: Answers[Defence | FallBack | ArmyOrder]) -> None:
        if not answers or not (armies := self.fighters(turn, task)):
            turn.then(InvasionTask(task.army, task.region, task.stages))
            return
        name, command = unwrapped(answers[armies[0].realm][0], armies[0].name)
        if isinstance(command, FallBack):
            turn.then(task)
            for army in armies:
                fall_back(turn, army, command)
        else:
            kind: BattleKind = "invasion" if self._defends(turn, task, armies[0]) else "field"
            turn.then(AttackTask(task.army, task.region, task.stages, name, "sally" if task.sally else kind))


class Invasion(Arrival[InvasionTask]):
    kind, rule = InvasionTask.kind, "C6"
    verbs = with_synonyms("give", "withdraw", "retreat", "stand", "submit")
    when = "when one of your regions is invaded"

    def applies(self, position: Position, task: InvasionTask) -> bool:
        return super().applies(position, task) and position.is_hostile(
            position.army(task.army).realm, task.region
        )

    def _roads(self, position: Position, task: InvasionTask) -> dict[str, Road]:
        """The road of each of the owner's armies that can come to give battle."""
        owner, roads = position.owner(task.region), {}
        for army in position.realm(owner).armies if owner else ():
            road = road_to(position, army, task.region)
            if road and not position.house.bars_march(position, army, road.sea_stages):
                roads[army.name] = road
        return roads

    def fighters(self, position: Position, task: InvasionTask) -> list[Army]:
        return list(map(position.army, self._roads(position, task)))

    def ask(self, position: Position, task: InvasionTask) -> Sequence[Prompt]:
        if (owner := position.owner(task.region)) is None:
            return ()
        inside, invader, fights = position.defenders(task.region), position.realm_of(task.army), {}
        for name, road in self._roads(position, task).items():
            way = f"marching from {road.regions[0]}{' by sea' if road.sea_stages else ''}, "
            note = f"{way if road.stages else ''}with {position.army(name).size} elements"
            fights[name] = _defence(Defence.GIVE_BATTLE, note, road.regions)
        note = ("", "your army goes inside", "your armies go inside")[min(len(inside), 2)]
        choices = [_defence(Defence.STAND_SIEGE, note, (task.region,)), *_fights(fights)]
        if fights and not position.realm(owner).seated:
            choices = _fights(fights)
        if inside and not position.is_besieged(inside[0]):
            choices += ways_back(position, inside[0], "withdraw")
        if not task.refused and _takes_tribute(position, task):
            note = f"as a tributary, if {invader.name} accept"
            choices.append(_defence(Defence.SUBMIT, note))
        return [self.ask_defender(position, task, owner, choices, "has invaded")]

    def explain(self, position: Position, task: InvasionTask, seat: str, order: str) -> None:
        super().explain(position, task, seat, order)
        if order == "submit" and not position.settings.tribute:
            raise Illegal("This campaign has no tribute, so nobody can submit.", "O4")
        if order == "submit":
            refusal = "refused your submission" if task.refused else "take no tributaries"
            raise Illegal(f"{position.army(task.army).realm} {refusal}.", "C6")
        if order in ("give", "give battle"):
            army = next(iter(position.defenders(task.region)), position.realm(seat).first_army)
            road = road_to(position, army, task.region)
            if road and (barred := position.house.bars_march(position, army, road.sea_stages)):
                raise barred
            if position.is_locked(army):
                raise Illegal("Your army is locked until its battle has been fought.", "C14")
            raise Illegal(
                f"To give battle, your army must be within {position.settings.reach} stages of {task.region} "
                "by friendly regions, and not besieged.",
                "C6",
            )

    def run(self, turn: Turn, task: InvasionTask, answers: Answers[Defence | FallBack | ArmyOrder]) -> None:
        region, go_on = task.region, MoveTask(task.army, task.stages, "arrived")
        if (owner := turn.owner(region)) is None:
            turn.then(go_on)
            return
        name, command = unwrapped(answers[owner][0], "")
        if isinstance(command, FallBack):
            turn.then(go_on)
            for army in turn.defenders(region):
                fall_back(turn, army, command)
        elif command is Defence.SUBMIT:
            turn.then(SubmissionTask(task.army, region, task.stages, owner))
        elif command is Defence.GIVE_BATTLE and (roads := self._roads(turn, task)):
            army = turn.army(name or next(iter(roads)))
            road = roads[army.name]
            turn.then(
                *storms(turn, army, road), AttackTask(task.army, region, task.stages, army.name, "invasion")
            )
            march(turn, army, road, ", to give battle", "C6")
        else:
            turn.then(go_on)
            turn.tell(StoodSiege(owner, region, bool(turn.defenders(region))))


def _takes_tribute(position: Position, task: InvasionTask) -> bool:
    return position.settings.tribute and position.realm_of(task.army).seated


class Submission(Arrival[SubmissionTask]):
    kind, rule, verbs = SubmissionTask.kind, "C6", ("accept", "refuse", "decline", "reject")
    when = "when something has been offered to you"

    def applies(self, position: Position, task: SubmissionTask) -> bool:
        return super().applies(position, task) and not position.realm(task.owner).out

    def ask(self, position: Position, task: SubmissionTask) -> Sequence[Prompt]:
        choices = [
            Choice.of(Tribute.ACCEPT, note="ends your war with them"),
            Choice.of(Tribute.REFUSE, note="your invasion goes on"),
        ]
        question = f"{task.owner} offer to submit, and to be your tributary."
        return [self.one_of(position.step(task), position.army(task.army).realm, question, choices)]

    def goes_without_saying(self, task: SubmissionTask) -> Sequence[str]:
        return *task.subject, task.owner

    def run(self, turn: Turn, task: SubmissionTask, answers: Answers[Tribute]) -> None:
        invader = turn.army(task.army).realm
        if answers[invader] == (Tribute.ACCEPT,):
            submit(turn, task.owner, invader)
        else:
            turn.then(InvasionTask(task.army, task.region, task.stages, refused=True))
            turn.tell(SubmissionRefused(task.owner, invader))
