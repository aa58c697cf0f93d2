"""Armies that must leave: retreats (C8), going home from a closed region (C11), winter quarters (C12)."""

from collections.abc import Sequence
from dataclasses import dataclass

from strategikon.campaign.orders import object_of
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.roads import refuges, way_home
from strategikon.campaign.state import Task
from strategikon.campaign.steps.losses import destroy, storms
from strategikon.campaign.steps.marching import march
from strategikon.campaign.steps.sieges import lift
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal
from strategikon.core.events import News
from strategikon.core.prompts import Choice, Prompt
from strategikon.core.scene import Arrow
from strategikon.core.words import listed


@dataclass(frozen=True, slots=True)
class FellBack(News):
    realm: str
    start: str
    end: str
    after_battle: bool

    @property
    def rule(self) -> str:
        return "C8" if self.after_battle else "C6"

    def words(self) -> str:
        verb = "retreated" if self.after_battle else "withdrew"
        return f"{self.realm} {verb} from {self.start} to {self.end}."

    def arrows(self) -> tuple[Arrow, ...]:
        return (Arrow(self.realm, "retreat", (self.start, self.end)),)


def ways_back(position: Position, realm: str, verb: str) -> list[Choice]:
    here = position.realm(realm).region or ""
    return [Choice(f"{verb} {region}", places=(here, region)) for region in refuges(position, realm)]


def fall_back(turn: Turn, realm: str, order: str) -> None:
    start, end = turn.realm(realm).region or "", object_of(order)
    turn.change_realm(realm, region=end)
    turn.tell(FellBack(realm, start, end, order.startswith("retreat")))


def why_no_refuge(position: Position, realm: str, named: str, rule: str) -> Illegal:
    region, options = position.region_named(named), listed(refuges(position, realm), "or")
    return Illegal(
        f"Not to {region}: an army falls back to an adjacent friendly region with no enemy army in it. "
        + (f"You can go to {options}." if options else "You have none."),
        rule,
    )


class Retreat(Procedure):
    kind, rule, verbs = "retreat", "C8", ("retreat",)
    when = "after a battle that you did not win"

    def applies(self, position: Position, task: Task) -> bool:
        return position.realm(task.realm).region == task.region

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        choices = ways_back(position, task.realm, "retreat")
        question = f"Your army must retreat from {task.region}."
        return [self.one_of(position.step(task), task.realm, question, choices)] if choices else []

    def explain(self, position: Position, task: Task, seat: str, order: str) -> None:
        raise why_no_refuge(position, seat, object_of(order), self.rule)

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        if answers:
            fall_back(turn, task.realm, answers[task.realm][0])
        else:
            destroy(turn, task.realm, f"with no way to retreat from {task.region}", self.rule)


class GoHome(Procedure):
    kind = "go-home"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        name = task.realm

        def is_safe(region: str) -> bool:
            quiet = not turn.enemies_in(name, region) and region not in turn.state.battles
            return quiet and turn.is_friendly(name, region)

        road = way_home(turn, name, is_safe) or way_home(turn, name, lambda r: turn.is_friendly(name, r))
        if road:
            march(turn, name, road, f", since {road.regions[0]} was now closed to them", "C11")
        else:
            destroy(turn, name, "with no way home", "C11")


class WinterQuarters(Procedure):
    kind = "quarters"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for region in turn.state.sieges:
            lift(turn, region)
        rolls = [roll for realm in turn.playing() if realm.region for roll in self._quarter(turn, realm.name)]
        turn.then(*rolls)

    def _quarter(self, turn: Turn, name: str) -> list[Task]:
        road = way_home(turn, name, lambda region: turn.is_friendly(name, region))
        if road is None:
            destroy(turn, name, "with no way to winter quarters", "C12")
            return []
        march(turn, name, road, ", for the winter", "C12")
        return storms(turn, name, road)
