"""N2: peoples with no homeland. They arrive by the dice, and the program moves them."""

from collections.abc import Collection, Iterable, Mapping

from strategikon.battle.troops import written
from strategikon.campaign.books import Book
from strategikon.campaign.club.neutrals import add_neutral, neutrals, rebuild_neutral, remove_neutral
from strategikon.campaign.commands import March, Stay
from strategikon.campaign.module import Module, NoSettings, YearStep
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, AnyProcedure, Procedure
from strategikon.campaign.rebuilding import BarsRegions
from strategikon.campaign.roads import way_home
from strategikon.campaign.state import Army, Realm
from strategikon.campaign.steps.marching import marches
from strategikon.campaign.steps.moves import Move, MoveCommand
from strategikon.campaign.steps.sieges import lift_abandoned
from strategikon.campaign.tasks import ConfrontTask, FieldTask, InvadersMoveTask, MovesTask, Task
from strategikon.campaign.turn import Turn
from strategikon.campaign.world import World
from strategikon.core.events import News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.scene import Mark

PLUNDERED = "plundered"  # notes, by region: who did it this year
_PER_CITY, _FOR_FIRST_CITY = 1, 2  # what settlers rebuild, as in the basic economy


@dataclass(frozen=True, slots=True)
class InvadersRolled(News):
    RULE = "N2"
    WEIGHT = Weight.ROUTINE
    people: str
    roll: int
    needed: int

    def words(self) -> str:
        outcome = "were coming" if self.roll >= self.needed else "stayed away"
        return f"{self.people} {outcome}: rolled {self.roll}, needed {self.needed}."


@dataclass(frozen=True, slots=True)
class InvadersArrived(News):
    RULE = "N2"
    WEIGHT = Weight.MAJOR
    army: str
    region: str
    owner: str | None
    aim: str
    general: str | None
    troops: tuple[str, ...]

    def words(self) -> str:
        return (
            f"{self.army} arrived in {self.region} to {self.aim}, with {written(self.troops, self.general)}."
        )


@dataclass(frozen=True, slots=True)
class Plundered(News):
    RULE = "N2"
    WEIGHT = Weight.MAJOR
    IN_FOG = "nearby"
    army: str
    region: str
    owner: str | None

    def words(self) -> str:
        cost = f", which gives {self.owner} nothing this year" if self.owner else ""
        return f"{self.army} plundered {self.region}{cost}."


@dataclass(frozen=True, slots=True)
class InvadersLeft(News):
    RULE = "N2"
    WEIGHT = Weight.NOTABLE
    people: str

    def words(self) -> str:
        return f"{self.people} went home for the winter."


def _is_here(position: Position, name: str) -> bool:
    return name in position.state.realms and position.realm(name).first_army.size > 0


def _open_lands(position: Position, name: str) -> list[str]:
    return [land for land in position.world.invaders[name].lands if land not in position.state.battles]


def can_invade(position: Position, name: str) -> bool:
    """Not if the people's army is here already, or each of its lands is locked for a battle."""
    return (
        name in position.world.invaders and not _is_here(position, name) and bool(_open_lands(position, name))
    )


def invade(turn: Turn, name: str) -> None:
    if not can_invade(turn, name):
        return
    people, lands = turn.world.invaders[name], _open_lands(turn, name)
    region = turn.by_lot(lands, "landing", name) if len(lands) > 1 else lands[0]
    elements = people.army_list.pick().with_general
    army = add_neutral(turn, name, "raiders" if people.aim == "raid" else "settlers", region, elements)
    _move_first(turn)
    turn.then(LandingTask(name, region))
    turn.tell(InvadersArrived(name, region, turn.owner(region), people.aim, army.general, army.troops))


def _move_first(turn: Turn) -> None:
    """Put the invaders that are here before the realms. None moves twice in a season."""
    state, here = turn.state, [name for name in turn.world.invaders if _is_here(turn, name)]
    new = tuple(name for name in here if name not in state.movers)
    plan = (MovesTask((*new, *t.waiting)) if isinstance(t, MovesTask) else t for t in state.plan)
    turn.change(movers=(*new, *state.movers), plan=tuple(plan))


@dataclass(frozen=True)
class LandingTask(FieldTask):
    kind = "landing"


class Landing(Procedure[LandingTask]):
    """In a season of campaigning, arriving is an invasion. Otherwise they wait for their first move."""

    kind = LandingTask.kind

    def run(self, turn: Turn, task: LandingTask, answers: Answers) -> None:
        if turn.is_ahead(MovesTask.kind) and turn.state.season != "opening":
            turn.then(ConfrontTask(task.army, task.region))


@dataclass(frozen=True)
class ArrivalsTask(Task):
    kind = "arrivals"
    rolled: int = 0  # how many peoples have had their roll


class Arrivals(Procedure[ArrivalsTask]):
    """One people at a time, since each arrival may bring a battle."""

    kind = ArrivalsTask.kind

    def new_task(self, realm: str = "") -> ArrivalsTask:
        return ArrivalsTask()

    def run(self, turn: Turn, task: ArrivalsTask, answers: Answers) -> None:
        _move_first(turn)
        for number, (name, people) in enumerate(turn.world.invaders.items(), 1):
            is_due = not people.years or any(turn.state.year in span for span in people.years)
            if number <= task.rolled or not is_due or _is_here(turn, name):
                continue
            if people.on > 1:
                roll = turn.dice.roll(turn.label("invaders", name))
                turn.tell(InvadersRolled(name, roll, people.on))
                if roll < people.on:
                    continue
            turn.change(plan=(ArrivalsTask(number), *turn.state.plan))
            invade(turn, name)
            return


class InvadersMove(Procedure[InvadersMoveTask]):
    kind = InvadersMoveTask.kind

    def run(self, turn: Turn, task: InvadersMoveTask, answers: Answers) -> None:
        army, move = turn.army(task.army), task.move
        here = army.region or ""
        can_strike = turn.is_hostile(army.realm, here) and here not in turn.state.sieges
        if turn.realm(army.realm).role == "raiders":
            if move.progress == "fresh":
                Move().carry_out(turn, move, _march(turn, army))
            elif turn.is_hostile(army.realm, here) and not turn.note(PLUNDERED, here):
                turn.write(PLUNDERED, here, army.name)
                turn.tell(Plundered(army.name, here, turn.owner(here)))
        elif move.progress == "fresh":
            Move().carry_out(turn, move, _settlers_move(turn, army, can_strike))
        elif can_strike and _has_marched(turn, army):
            Move().carry_out(turn, move, Stay.BESIEGE)


def _has_marched(position: Position, army: Army) -> bool:
    """Settlers who have only just landed lay their siege on their move, so that it has one roll a season."""
    moves = next((task for task in position.state.plan if isinstance(task, MovesTask)), MovesTask())
    return position.state.plan[0] is moves and army.name not in moves.waiting


def _settlers_move(turn: Turn, army: Army, can_besiege: bool) -> MoveCommand:
    here = army.region or ""
    if turn.is_besieged(army):
        return Stay.SALLY
    if turn.is_besieging(army):
        return Stay.BESIEGE
    if turn.enemies_in(army.realm, here) and (not turn.defenders(here) or turn.owner(here) == army.realm):
        return March(here, attack=True)
    return Stay.BESIEGE if can_besiege else _march(turn, army)


def _march(turn: Turn, army: Army) -> MoveCommand:
    """Go for the hostile neighbour with the fewest elements in it. Raiders prefer one not yet plundered."""
    roads = {m: road for m, road in marches(turn, army, turn.settings.stages, True).items() if not m.by_sea}
    neighbours = turn.world.regions[army.region or ""].routes

    def strength(region: str) -> tuple[bool, bool, int]:
        spent = turn.realm(army.realm).role == "raiders" and bool(turn.note(PLUNDERED, region))
        return region not in neighbours, spent, sum(each.size for each in turn.armies_in(region))

    if targets := {m: strength(m.region) for m in roads if turn.is_hostile(army.realm, m.region)}:
        weakest = [march for march, size in targets.items() if size == min(targets.values())]
        return turn.by_lot(weakest, "target", army.name) if len(weakest) > 1 else weakest[0]
    road = way_home(turn, army, lambda region: region != army.region and turn.is_hostile(army.realm, region))
    nearer = (m for region in reversed(road.regions if road else ()) for m in roads if m.region == region)
    return next(nearer, Stay.HOLD)


class GoHomeForWinter(Procedure):
    """Raiders go home, and so do settlers who have taken nothing."""

    kind = "invaders-leave"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for people in neutrals(turn, "raiders", "settlers"):
            if not turn.cities(people.name):
                remove_neutral(turn, people.name)
                lift_abandoned(turn)
                if people.first_army.size:
                    turn.tell(InvadersLeft(people.name))


class EndOfWinter(Procedure):
    kind = "invaders-winter"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for people in neutrals(turn, "raiders", "settlers"):
            rebuild_neutral(turn, people.name, _allowance(turn, people), "N2")
        for region in turn.state.notes.get(PLUNDERED, {}):
            turn.write(PLUNDERED, region, "")


def _allowance(position: Position, people: Realm) -> int:
    cities = [city for city in position.cities(people.name) if position.house.raises(position, city)]
    return _FOR_FIRST_CITY + _PER_CITY * (len(cities) - 1) if cities else 0


class Invasions(BarsRegions, Module):
    title = "Invaders"
    room_rule, barred_as = "N2", "plundered"

    def __init__(self, world: World) -> None:
        super().__init__(NoSettings(), world)

    def doubts(self) -> Iterable[str]:
        first, last = self.world.first_year, self.world.last_year
        for name, people in self.world.invaders.items():
            if people.years and not any(span.start <= last and span.stop > first for span in people.years):
                yield f"invaders: {name}: years: none is in the campaign, so only a table can bring them."

    def books(self) -> Iterable[Book]:
        return (Book(PLUNDERED, "region", public=True, of_words=True),)

    def procedures(self) -> Iterable[AnyProcedure]:
        return Arrivals(), Landing(), InvadersMove(), GoHomeForWinter(), EndOfWinter()

    def year(self) -> Iterable[YearStep]:
        yield YearStep("spring", 5, Arrivals.kind)
        yield YearStep("winter", 9, GoHomeForWinter.kind)
        yield YearStep("winter", 85, EndOfWinter.kind)

    pays = BarsRegions.raises

    def regions_not_raising(self, position: Position) -> Collection[str]:
        return position.state.notes.get(PLUNDERED, ())

    def region_facts(self, position: Position, region: str) -> Mapping[str, str]:
        return {"Plundered by": position.note(PLUNDERED, region)}

    def marks(self, position: Position) -> Iterable[Mark]:
        for region, people in position.state.notes.get(PLUNDERED, {}).items():
            yield Mark(region, "pillage", meaning=f"plundered by {people}")
