"""C2, C13, O2: seasons and years go by, until the end."""

from collections.abc import Iterable, Mapping, Sequence

from strategikon.campaign import victory
from strategikon.campaign.kept import kept
from strategikon.campaign.module import Module, YearStep
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, AnyProcedure, Procedure
from strategikon.campaign.steps.proposals import close
from strategikon.campaign.tasks import MovesTask, PlainTask, SeasonTask, Task, WaitTask
from strategikon.campaign.turn import Turn, changed
from strategikon.campaign.world import USUAL_SEASONS, World
from strategikon.core.events import News, PhaseBegan, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.kinds import Progress
from strategikon.core.words import listed
from strategikon.core.years import add_years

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
    for_figures: int = 0  # what modules and a club's own figures add

    @property
    def total(self) -> int:
        return self.prestige + self.for_cities + self.for_tributaries + self.for_figures


@dataclass(frozen=True, slots=True)
class YearEnded(News):
    RULE = "C13"
    IN_FOG = "all"
    year: int
    scores: tuple[Score, ...]
    name: str = ""  # such as "220 BC"

    def words(self) -> str:
        scores = ", ".join(f"{s.realm} {s.total}" for s in self.scores)
        return f"So ended {self.name or self.year}. The score: {scores}."


@dataclass(frozen=True, slots=True)
class CampaignEnded(News):
    RULE = "C13"
    WEIGHT = Weight.GRAVE
    IN_FOG = "all"
    master: str | None
    winners: tuple[str, ...]
    scores: tuple[Score, ...]
    achieved: str = ""  # the victory conditions that were met, in sentences

    @property
    def rule(self) -> str:
        return "O3" if self.achieved else self.RULE

    def words(self) -> str:
        if self.achieved:
            return f"{self.achieved} The campaign ended, and {listed(self.winners)} won."
        cause = f"With no rival left to {self.master}" if self.master else "After its last year"
        return f"{cause}, the campaign ended. {listed(self.winners) or 'Nobody'} won."

    def details(self) -> tuple[str, ...]:
        return tuple(
            f"{s.realm}: {s.total} = {s.prestige} prestige + {s.for_cities} for cities "
            f"+ {s.for_tributaries} for tributaries' cities"
            + (f" + {s.for_figures} for other figures" if s.for_figures else "")
            for s in self.scores
        )


def phase_of(position: Position) -> str:
    return f"{position.world.year_words(position.state.year)} {position.state.season}"


def score_of(position: Position, name: str) -> Score:
    rules, cities = position.settings, position.cities_by_owner()
    own = len(cities.get(name, ())) * rules.score_per_city
    for_tributaries = for_figures = 0
    for other in position.tributaries(name):
        for_tributaries += len(cities.get(other, ())) * rules.score_per_tributary_city
    for module in position.house.scorers:
        for_figures += module.points(position, name)
    return Score(name, position.realm(name).prestige, own, for_tributaries, for_figures)


@kept()
def ranking(position: Position) -> tuple[Score, ...]:
    return tuple(sorted((score_of(position, name) for name in position.world.realms), key=lambda s: -s.total))


def progress(position: Position) -> list[Progress]:
    """O3: how near each realm is to the scenario's victory, and to its own goal."""
    world, state = position.world, position.state
    if not world.victory and not world.goals:
        return []
    over = state.finished and (world.years_after(state.year) <= 0 or master_of_all(position) is not None)
    return [
        victory.progress(position, name, goal, score_of(position, name).total, over)
        for name in world.realms
        for goal in (world.victory, world.goals.get(name))
        if goal
    ]


def achieved(position: Position) -> str:
    """The victory conditions that have been met, in sentences."""
    met = {each.seat: each for each in progress(position) if each.met}
    return " ".join(f"{name} met the conditions for victory: {each.words}." for name, each in met.items())


def leaders(position: Position) -> tuple[str, ...]:
    """The realms that lead, or that have won. A realm that is out keeps its prestige, but can't win."""
    scores = [score for score in ranking(position) if not position.realm(score.realm).out]
    if position.state.finished:
        met = {each.seat for each in progress(position) if each.met}
        failed = {name for name, goal in position.world.goals.items() if goal.only}
        scores = [s for s in scores if s.realm in met] or [s for s in scores if s.realm not in failed]
    return tuple(score.realm for score in scores if score.total == scores[0].total)


def master_of_all(position: Position) -> str | None:
    if len(position.world.realms) == 1:  # it stands against garrisons and invaders
        return None
    playing = position.playing()
    free = [realm.name for realm in playing if realm.overlord is None]
    return free[0] if len(free) == 1 and all(realm.overlord in (None, *free) for realm in playing) else None


def year_plan(
    world: World, modules: Iterable[Module], procedures: Mapping[str, AnyProcedure]
) -> tuple[Task, ...]:
    steps = sorted([*YEAR, *(step for module in modules for step in module.year())], key=lambda s: s.rank)
    if unknown := [step.kind for step in steps if step.kind not in procedures]:
        raise ValueError(f"the year has a step called {unknown[0]}, but no procedure is of that kind.")
    plan: dict[str, list[Task]] = {"opening": []}
    plan |= {season: [SeasonTask(season)] for season in (*world.seasons, "winter")}
    usual = {step for step in steps if step.season in USUAL_SEASONS and not step.exact}
    for step in steps:
        for season in _seasons_of(step, usual, world):
            if season not in plan:
                raise ValueError(f"the step {step.kind} is in {season}, but the year has no such season.")
            plan[season].append(procedures[step.kind].new_task())
    return *(task for tasks in plan.values() for task in tasks), PlainTask(NewYear.kind)


def _seasons_of(step: YearStep, usual: set[YearStep], world: World) -> Sequence[str]:
    """O2: where a step that was written for spring, summer and autumn falls in a scenario's calendar."""
    if step not in usual:
        return (step.season,)
    if all(step._replace(season=season) in usual for season in USUAL_SEASONS):
        return world.seasons if step.season == "spring" else ()
    first, last = world.seasons[0], world.seasons[-1]
    return ({"spring": first, "summer": (first, *world.summer)[-1], "autumn": last}[step.season],)


class NewSeason(Procedure[SeasonTask]):
    kind = SeasonTask.kind

    def run(self, turn: Turn, task: SeasonTask, answers: Answers) -> None:
        moves = MovesTask(tuple(army.name for name in turn.state.movers for army in turn.realm(name).armies))
        plan = tuple(moves if isinstance(each, MovesTask) else each for each in turn.state.plan)
        if turn.settings.written and task.season != "winter":
            at = plan.index(moves)
            plan = (*plan[:at], WaitTask("orders"), *plan[at:])
        turn.change(season=task.season, used={}, plan=plan, orders={})
        for army in (army for realm in turn.playing() for army in realm.armies if army.lent):
            turn.change_army(army.name, lent=False)
        turn.tell(PhaseBegan(phase_of(turn)))


class NewYear(Procedure):
    kind = "year"
    plan: tuple[Task, ...]  # of each year

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        year = turn.state.year
        for proposal in turn.state.proposals:
            if proposal.kind != "leave":  # which is for the opening to come
                close(turn, proposal, "left to lapse")
        if turn.world.years_after(year) <= 0 or any(each.met for each in progress(turn)):
            turn.then(PlainTask(End.kind))
            return
        turn.tell(YearEnded(year, ranking(turn), turn.world.year_words(year)))
        realms = {name: changed(realm, enemies=(), called=False) for name, realm in turn.state.realms.items()}
        turn.change(
            year=add_years(year, 1), season="opening", used={}, realms=realms, plan=self.plan, waits=()
        )
        turn.tell(PhaseBegan(phase_of(turn)))


class End(Procedure):
    kind = "end"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        turn.change(finished=True, plan=(), tasks=(), proposals=(), postponed=(), written=(), orders={})
        turn.tell(CampaignEnded(master_of_all(turn), leaders(turn), ranking(turn), achieved(turn)))
