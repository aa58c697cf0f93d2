"""C2, C13: seasons and years go by, until the end."""

from dataclasses import dataclass, replace

from strategikon.campaign.module import YearStep
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import SEASONS, State, Task
from strategikon.campaign.steps.proposals import close
from strategikon.campaign.turn import Turn
from strategikon.core.events import News, PhaseBegan
from strategikon.core.words import listed

YEAR = (
    YearStep("opening", 20, "renounce"),
    YearStep("opening", 50, "opening"),
    YearStep("opening", 90, "first-mover"),
    YearStep("spring", 50, "moves"),
    YearStep("summer", 50, "moves"),
    YearStep("autumn", 50, "moves"),
    YearStep("winter", 10, "quarters"),
)


@dataclass(frozen=True, slots=True)
class Score:
    realm: str
    prestige: int
    for_cities: int
    for_tributaries: int

    @property
    def total(self) -> int:
        return self.prestige + self.for_cities + self.for_tributaries


@dataclass(frozen=True, slots=True)
class YearEnded(News):
    RULE = "C13"
    year: int
    scores: tuple[Score, ...]

    def words(self) -> str:
        return f"So ended {self.year}. The score: {', '.join(f'{s.realm} {s.total}' for s in self.scores)}."


@dataclass(frozen=True, slots=True)
class CampaignEnded(News):
    RULE = "C13"
    master: str | None
    winners: tuple[str, ...]
    scores: tuple[Score, ...]

    def words(self) -> str:
        cause = f"With no rival left to {self.master}" if self.master else "After its last year"
        return f"{cause}, the campaign ended. {listed(self.winners) or 'Nobody'} won."

    def details(self) -> tuple[str, ...]:
        return tuple(
            f"{s.realm}: {s.total} = {s.prestige} prestige + {s.for_cities} for cities "
            f"+ {s.for_tributaries} for tributaries' cities"
            for s in self.scores
        )


def phase_of(state: State) -> str:
    return f"{state.year} {state.season}"


def score_of(position: Position, name: str) -> Score:
    rules = position.settings
    tributary_cities = sum(len(position.cities(other)) for other in position.tributaries(name))
    own = len(position.cities(name)) * rules.score_per_city
    return Score(name, position.realm(name).prestige, own, tributary_cities * rules.score_per_tributary_city)


def ranking(position: Position) -> tuple[Score, ...]:
    return tuple(sorted((score_of(position, name) for name in position.world.realms), key=lambda s: -s.total))


def leaders(position: Position) -> tuple[str, ...]:
    """A realm that is out keeps its prestige, but can't win."""
    scores = [score for score in ranking(position) if not position.realm(score.realm).out]
    return tuple(score.realm for score in scores if score.total == scores[0].total)


def master_of_all(position: Position) -> str | None:
    playing = position.playing()
    free = [realm.name for realm in playing if realm.overlord is None]
    return free[0] if len(free) == 1 and all(realm.overlord in (None, *free) for realm in playing) else None


def plan_year(turn: Turn) -> None:
    steps = sorted(
        [*YEAR, *(step for module in turn.house.modules for step in module.year())], key=lambda s: s.rank
    )
    plan = []
    for season in SEASONS:
        plan += [Task(NewSeason.kind, how=season)] if season != "opening" else []
        plan += [Task(step.kind) for step in steps if step.season == season]
    turn.change(plan=(*plan, Task(NewYear.kind)))


class NewSeason(Procedure):
    kind = "season"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        plan = tuple(
            replace(t, waiting=turn.state.movers) if t.kind == "moves" else t for t in turn.state.plan
        )
        turn.change(season=task.how, used={}, plan=plan)
        for realm in turn.playing():
            if realm.lent:
                turn.change_realm(realm.name, lent=False)
        turn.tell(PhaseBegan(phase_of(turn.state)))


class NewYear(Procedure):
    kind = "year"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        year = turn.state.year
        for proposal in turn.state.proposals:
            if proposal.kind != "leave":  # which is for the opening to come
                close(turn, proposal, "left to lapse")
        if year + 1 >= turn.world.first_year + turn.world.years:
            turn.then(Task(End.kind))
            return
        turn.tell(YearEnded(year, ranking(turn)))
        realms = {name: replace(realm, enemies=(), called=False) for name, realm in turn.state.realms.items()}
        turn.change(year=year + 1, season="opening", used={}, realms=realms)
        plan_year(turn)
        turn.tell(PhaseBegan(phase_of(turn.state)))


class End(Procedure):
    kind = "end"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        turn.change(finished=True, plan=(), tasks=(), proposals=())
        turn.tell(CampaignEnded(master_of_all(turn), leaders(turn), ranking(turn)))
