"""C6: an army has come to a region, and those that it meets choose, one after another, what to do."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from strategikon.campaign.orders import object_of, with_synonyms
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.roads import Road, road_to
from strategikon.campaign.state import Task
from strategikon.campaign.steps.losses import storms
from strategikon.campaign.steps.marching import march
from strategikon.campaign.steps.moves import ARRIVED, SALLY, Move
from strategikon.campaign.steps.retreats import fall_back, ways_back, why_no_refuge
from strategikon.campaign.steps.tribute import submit
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal
from strategikon.core.events import News
from strategikon.core.prompts import Choice, Prompt
from strategikon.core.reading import after_verb, verb_of

_REFUSED = "refused"
_ALSO = {"retreat": "withdraw", "decline": "refuse", "reject": "refuse"}  # elsewhere these mean other things


@dataclass(frozen=True, slots=True)
class StoodSiege(News):
    RULE = "C6"
    realm: str
    region: str
    army_inside: bool

    def words(self) -> str:
        return f"{self.realm} shut the gates of {self.region}{', with the army inside' * self.army_inside}."


@dataclass(frozen=True, slots=True)
class SubmissionRefused(News):
    RULE = "C6"
    realm: str
    invader: str

    def words(self) -> str:
        return f"{self.realm} offered to submit, and {self.invader} refused."


class Arrival(Procedure):
    """A task whose `realm` has come to its `region`, with `count` stages left."""

    def applies(self, position: Position, task: Task) -> bool:
        return position.realm(task.realm).region == task.region

    def orders_in(self, position: Position, task: Task, prompt: Prompt, line: str) -> list[str]:
        if meant := _ALSO.get(verb_of(line)):
            line = f"{meant} {after_verb(line)}"
        return super().orders_in(position, task, prompt, line)

    def explain(self, position: Position, task: Task, seat: str, order: str) -> None:
        if order.startswith("withdraw"):
            if position.realm(seat).region != task.region or position.is_besieged(seat):
                raise Illegal(f"You have no army in the open in {task.region} to withdraw.", "C6")
            if not object_of(order):
                raise Illegal("Your army has no adjacent friendly region to withdraw to.", "C6")
            raise why_no_refuge(position, seat, object_of(order), "C6")


class Confront(Arrival):
    """Armies other than the owner's: a rival invader's, or an ally's that may fight in the owner's place."""

    kind, rule, verbs = "confront", "C6", with_synonyms("give", "withdraw", "retreat")
    when = "when an enemy comes against you"

    def _next(self, position: Position, task: Task) -> str | None:
        name, owner = task.realm, position.owner(task.region)
        others = [other for other in position.armies_in(task.region) if other not in (name, owner)]
        friends = [other for other in others if position.is_friendly(other, task.region)]
        if position.is_friendly(name, task.region):
            met = [other for other in others if position.at_war(name, other)]
        else:
            rivals = [other for other in others if other not in friends and position.at_war(name, other)]
            met = rivals + [friend for friend in friends if not position.allied(name, friend)]
        return next((other for other in met if position.is_besieging(other)), next(iter(met), None))

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        if (met := self._next(position, task)) is None:
            return ()
        stake = f"in place of {position.owner(task.region)}" if self._defends(position, task, met) else ""
        choices = [*ways_back(position, met, "withdraw"), Choice("give battle", stake, (task.region,))]
        strength = len(position.realm(task.realm).army)
        question = f"The army of {task.realm}, {strength} strong, comes against yours in {task.region}."
        return [self.one_of(position.step(task, met), met, question, choices)]

    def _defends(self, position: Position, task: Task, met: str) -> bool:
        return position.is_friendly(met, task.region) and not position.is_friendly(task.realm, task.region)

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        met = self._next(turn, task)
        if met is None:
            turn.then(replace(task, kind=Invasion.kind))
        elif answers[met] == ("give battle",):
            kind = "invasion" if self._defends(turn, task, met) else "field"
            kind = SALLY if task.how == SALLY else kind
            turn.then(replace(task, kind="battle", other=met, how=kind))
        else:
            turn.then(task)
            fall_back(turn, met, answers[met][0])


class Invasion(Arrival):
    kind, rule, verbs = "invasion", "C6", with_synonyms("give", "withdraw", "retreat", "stand", "submit")
    when = "when one of your regions is invaded"

    def applies(self, position: Position, task: Task) -> bool:
        return super().applies(position, task) and position.is_hostile(task.realm, task.region)

    def _road(self, position: Position, owner: str, region: str) -> Road | None:
        road = road_to(position, owner, region)
        return None if road is None or position.house.bars_march(position, owner, road.sea_stages) else road

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        if (owner := position.owner(task.region)) is None:
            return ()
        realm = position.realm(owner)
        there = realm.region == task.region
        choices = [Choice("stand siege", "your army goes inside" * there, (task.region,))]
        if road := self._road(position, owner, task.region):
            way = f"marching from {realm.region}{' by sea' * bool(road.sea_stages)}, " if road.stages else ""
            fight = Choice("give battle", f"{way}with {len(realm.army)} elements", road.regions)
            choices = [*choices, fight] if realm.seated else [fight]
        if there and not position.is_besieged(owner):
            choices += ways_back(position, owner, "withdraw")
        if task.how != _REFUSED:
            choices.append(Choice("submit", f"as a tributary, if {task.realm} accept"))
        strength = len(position.realm(task.realm).army)
        question = f"The army of {task.realm}, {strength} strong, has invaded {task.region}."
        return [self.one_of(position.step(task, owner), owner, question, choices)]

    def explain(self, position: Position, task: Task, seat: str, order: str) -> None:
        super().explain(position, task, seat, order)
        if order == "submit":
            raise Illegal(f"{task.realm} refused your submission.", "C6")
        if order in ("give", "give battle"):
            road = road_to(position, seat, task.region)
            if road and (barred := position.house.bars_march(position, seat, road.sea_stages)):
                raise barred
            if position.is_locked(seat):
                raise Illegal("Your army is locked until its battle has been fought.", "C14")
            raise Illegal(
                f"To give battle, your army must be within {position.settings.reach} stages of {task.region} "
                "by friendly regions, and not besieged.",
                "C6",
            )

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        owner = turn.owner(task.region) or ""
        order = answers[owner][0] if owner else ""
        if order == "submit":
            turn.then(replace(task, kind=Submission.kind, other=owner))
        elif order == "give battle" and (road := self._road(turn, owner, task.region)):
            battle = replace(task, kind="battle", other=owner, how="invasion")
            turn.then(*storms(turn, owner, road), battle)
            march(turn, owner, road, ", to give battle", "C6")
        else:
            turn.then(Task(Move.kind, task.realm, count=task.count, how=ARRIVED))
            if order == "stand siege":
                turn.tell(StoodSiege(owner, task.region, turn.realm(owner).region == task.region))
            elif order:
                fall_back(turn, owner, order)


class Submission(Arrival):
    kind, rule, verbs = "submission", "C6", ("accept", "refuse", "decline", "reject")
    when = "when something has been offered to you"

    def applies(self, position: Position, task: Task) -> bool:
        return super().applies(position, task) and not position.realm(task.other).out

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        choices = [Choice("accept submission", "ends your war with them"), Choice("refuse submission")]
        question = f"{task.other} offer to submit, and to be your tributary."
        return [self.one_of(position.step(task), task.realm, question, choices)]

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        if answers[task.realm] == ("accept submission",):
            submit(turn, task.other, task.realm)
        else:
            turn.then(replace(task, kind=Invasion.kind, how=_REFUSED))
            turn.tell(SubmissionRefused(task.other, task.realm))
