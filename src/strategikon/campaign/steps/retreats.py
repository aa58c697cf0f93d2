"""Armies that must leave: retreats (C8), going home from a closed region (C11), winter quarters (C12)."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Literal

from strategikon.campaign.army_orders import full_name, your_army
from strategikon.campaign.commands import FallBack
from strategikon.campaign.parsing import object_of
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.roads import refuges, way_home
from strategikon.campaign.state import Army
from strategikon.campaign.steps.losses import destroy, storms
from strategikon.campaign.steps.marching import march
from strategikon.campaign.steps.sieges import lift
from strategikon.campaign.tasks import GoHomeTask, RetreatTask, Task
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import Choice, Prompt
from strategikon.core.scene import Arrow
from strategikon.core.words import listed


@dataclass(frozen=True, slots=True)
class FellBack(News):
    WEIGHT = Weight.NOTABLE
    DECISION = True
    realm: str
    army: str
    start: str
    end: str
    after_battle: bool

    @property
    def rule(self) -> str:
        return "C8" if self.after_battle else "C6"

    def words(self) -> str:
        verb = "retreated" if self.after_battle else "withdrew"
        return f"{full_name(self.army, self.realm)} {verb} from {self.start} to {self.end}."

    def arrows(self) -> tuple[Arrow, ...]:
        return (Arrow(self.realm, "retreat", (self.start, self.end)),)


def ways_back(position: Position, army: Army, verb: Literal["withdraw", "retreat"]) -> list[Choice]:
    return [_way_back(verb, army.region or "", to) for to in refuges(position, army)]


@lru_cache(maxsize=1024)
def _way_back(verb: Literal["withdraw", "retreat"], here: str, to: str) -> Choice:
    return Choice.of(FallBack(verb, to), f"{verb.capitalize()} to {to}", places=(here, to))


def fall_back(turn: Turn, army: Army, command: FallBack) -> None:
    turn.change_army(army.name, region=command.region)
    turn.tell(FellBack(army.realm, army.name, army.region or "", command.region, command.verb == "retreat"))


def why_no_refuge(position: Position, army: Army, named: str, rule: str) -> Illegal:
    region, options = position.region_named(named), listed(refuges(position, army), "or")
    return Illegal(
        f"Not to {region}: an army falls back to an adjacent friendly region with no enemy army in it. "
        + (f"You can go to {options}." if options else "You have none."),
        rule,
    )


class Retreat(Procedure[RetreatTask]):
    kind, rule, verbs = RetreatTask.kind, "C8", ("retreat",)
    when = "after a battle that you did not win"

    def applies(self, position: Position, task: RetreatTask) -> bool:
        return position.army(task.army).region == task.region

    def ask(self, position: Position, task: RetreatTask) -> Sequence[Prompt]:
        army = position.army(task.army)
        choices = ways_back(position, army, "retreat")
        question = f"{your_army(army)} must retreat from {task.region}."
        return [self.one_of(position.step(task), army.realm, question, choices)] if choices else []

    def explain(self, position: Position, task: RetreatTask, seat: str, order: str) -> None:
        raise why_no_refuge(position, position.army(task.army), object_of(order), self.rule)

    def run(self, turn: Turn, task: RetreatTask, answers: Answers[FallBack]) -> None:
        army = turn.army(task.army)
        if answers:
            fall_back(turn, army, answers[army.realm][0])
        else:
            destroy(turn, army.name, f"with no way to retreat from {task.region}", self.rule)


class GoHome(Procedure[GoHomeTask]):
    kind = GoHomeTask.kind

    def run(self, turn: Turn, task: GoHomeTask, answers: Answers) -> None:
        army = turn.army(task.army)
        is_friendly = partial(turn.is_friendly, army.realm)

        def is_safe(region: str) -> bool:
            contested = turn.enemies_in(army.realm, region) or region in turn.state.battles
            return is_friendly(region) and not contested

        if road := way_home(turn, army, is_safe) or way_home(turn, army, is_friendly):
            march(turn, army, road, f", since {road.regions[0]} was now closed to them", "C11")
        else:
            destroy(turn, army.name, "with no way home", "C11")


class WinterQuarters(Procedure):
    kind = "quarters"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for region in turn.state.sieges:
            lift(turn, region)
        crossings: list[Task] = []
        for realm in turn.state.realms.values():
            for army in realm.armies if realm.role in ("player", "settlers") else ():
                if army.region and not turn.is_friendly(army.realm, army.region):
                    crossings += self._quarter(turn, army)
        turn.then(*crossings)

    def _quarter(self, turn: Turn, army: Army) -> list[Task]:
        road = way_home(turn, army, partial(turn.is_friendly, army.realm))
        if road is None:
            destroy(turn, army.name, "with no way to winter quarters", "C12")
            return []
        march(turn, army, road, ", for the winter", "C12")
        return storms(turn, army, road)
