"""X2: what a row or a choice does."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from strategikon.battle.troops import in_order, written
from strategikon.campaign.army_orders import full_name
from strategikon.campaign.books import Booked, Posting
from strategikon.campaign.club import invaders, leaders, rebels
from strategikon.campaign.club.subjects import Subject, armies_at_stake, holder_of, value_of
from strategikon.campaign.club.tables import Effects
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import Army
from strategikon.campaign.tasks import GeneralTask, LossTask, MovesTask, SeasonTask, Task
from strategikon.campaign.turn import Turn
from strategikon.core.events import Event, News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.words import quoted

RULE = "X2"


@dataclass(frozen=True, slots=True)
class PrestigeChanged(News):
    """F1: prestige is public, even where its cause is not."""

    RULE = RULE
    realm: str
    by: int

    def words(self) -> str:
        return f"{self.realm} {'gained' if self.by > 0 else 'lost'} {abs(self.by)} prestige."


@dataclass(frozen=True, slots=True)
class TableResult(Booked):
    """What a table did to one realm. With no realm, it was news for all."""

    table: str
    realm: str
    army: str  # empty unless it was about one
    region: str
    say: str
    effects: tuple[str, ...]  # in words
    prestige: int

    def public_part(self) -> Event | None:
        if not (self.realm or self.region):
            return replace(self, postings=())
        return PrestigeChanged(self.realm, self.prestige) if self.prestige else None

    def _did(self) -> str:
        who = self.army or self.realm or self.region
        return f"{who}: {', '.join(self.effects)}" if who and self.effects else ", ".join(self.effects)


@dataclass(frozen=True)
class ElementsTask(Task):
    kind = "table-elements"
    table: str
    about: Subject
    count: int  # those regained; negative for those lost

    def known_to(self, own: Collection[str]) -> Task | None:
        return self if self.about.realm in own else None

    def passed_on(self, old: str, new: str) -> Task:
        return replace(self, about=self.about.passed_on(old, new))


def _after_a_roll(table: str) -> str:
    return f"after a roll on the table {quoted(table)}"


@dataclass(frozen=True, slots=True)
class ElementsRegained(News):
    RULE = RULE
    WEIGHT = Weight.NOTABLE
    table: str
    realm: str
    army: str
    troops: tuple[str, ...]
    size: int

    def words(self) -> str:
        army = full_name(self.army, self.realm)
        return f"{army} regained {written(self.troops)} {_after_a_roll(self.table)}, making {self.size}."


@dataclass(frozen=True, slots=True)
class MoveMissed(News):
    RULE = RULE
    realm: str
    army: str

    def words(self) -> str:
        return f"{full_name(self.army, self.realm)} was halted, and missed this season's move."


def possible(position: Position, effects: Effects, subject: Subject) -> Effects:
    """The effects as they would really be now. No figure goes below 0, and no army past its limits."""
    figures = {
        name: max(amount, -value_of(position, name, subject))
        for name, amount in effects.figures.items()
        if holder_of(position, name, subject)
    }
    figures = {name: amount for name, amount in figures.items() if amount}
    invade = effects.invade if effects.invade and _can_invade(position, effects.invade) else ""
    if not subject.realm:
        return Effects(figures, invade=invade, roll=effects.roll)
    armies = armies_at_stake(position, subject) if effects.elements or effects.halt else []
    return replace(
        effects,
        figures=figures,
        prestige=max(effects.prestige, -position.realm(subject.realm).prestige),
        elements=_elements_possible(position, armies, effects.elements),
        halt=effects.halt and armies[0].size > 0,
        rebel=effects.rebel and rebels.can_rise(position, subject.region),
        invade=invade,
    )


def _landings(people: str) -> str:
    return f"brought by a table/{people}"


def _can_invade(position: Position, people: str) -> bool:
    """Tables bring a people at most once in a season, so that its defeats can't bring it back for ever."""
    return invaders.can_invade(position, people) and _landings(people) not in position.state.used


def _elements_possible(position: Position, armies: Sequence[Army], count: int) -> int:
    if count <= 0:
        return count and max(count, -armies[0].size)
    army = armies[-1]
    if not (army.region or position.home(army.realm)):
        return 0
    room = position.largest_army(army.realm) - army.size
    return max(0, min(count, room, len(position.realm(army.realm).reserve)))


def halted_army(position: Position, effects: Effects, subject: Subject) -> str:
    """The name of the army that would be halted, if its realm has several."""
    is_unclear = effects.halt and subject.realm and len(position.realm(subject.realm).armies) > 1
    return armies_at_stake(position, subject)[0].name if is_unclear else ""


def in_words(position: Position, wanted: Effects, done: Effects, subject: Subject) -> tuple[str, ...]:
    """What was done, and which losses there was nothing to meet. A further roll speaks for itself."""
    lacking = [name for name, amount in wanted.amounts.items() if amount < 0 and name not in done.amounts]
    army = halted_army(position, done, subject)
    words = [*replace(done, roll="").words(army), *(f"no {name} to lose" for name in lacking)]
    if wanted.elements > 0 and not done.elements:
        words.append("no element to regain")
    return tuple(words)


def postings(position: Position, effects: Effects, subject: Subject, cause: str) -> tuple[Posting, ...]:
    figures = effects.figures.items()
    return tuple(Posting(name, holder_of(position, name, subject), amount, cause) for name, amount in figures)


def carry_out(turn: Turn, effects: Effects, subject: Subject, table: str) -> list[Task]:
    """Do what is possible, except the postings and any further roll. Returns the tasks that remain."""
    if effects.prestige:
        turn.change_realm(subject.realm, prestige=turn.realm(subject.realm).prestige + effects.prestige)
    if effects.halt:
        turn.change_army(armies_at_stake(turn, subject)[0].name, halted=True)
        miss_moves(turn)
    if effects.ruler_dies:
        leaders.ruler_dies(turn, subject.realm)
    if effects.rebel:
        rebels.rise(turn, subject.region)
    if effects.invade:
        turn.use(_landings(effects.invade))
        invaders.invade(turn, effects.invade)
    return [ElementsTask(table, subject, effects.elements)] if effects.elements else []


def miss_moves(turn: Turn) -> None:
    """Each halted army that has yet to move in this season gives up that move."""
    plan = turn.state.plan
    place = next((n for n, task in enumerate(plan) if isinstance(task, MovesTask | SeasonTask)), None)
    if place is None or not isinstance(moves := plan[place], MovesTask):
        return
    for army in [army for army in map(turn.army, moves.waiting) if army.halted]:
        moves = replace(moves, waiting=tuple(name for name in moves.waiting if name != army.name))
        turn.change(plan=(*plan[:place], moves, *plan[place + 1 :]))
        turn.change_army(army.name, halted=False)
        turn.tell(MoveMissed(army.realm, army.name))


class ChangeElements(Procedure[ElementsTask]):
    """The largest army at stake bears a loss, and the smallest gets what is regained."""

    kind = ElementsTask.kind

    def run(self, turn: Turn, task: ElementsTask, answers: Answers) -> None:
        armies = armies_at_stake(turn, task.about)
        army, count = armies[0 if task.count < 0 else -1], _elements_possible(turn, armies, task.count)
        if any(army.name in battle.armies for battle in turn.state.battles.values()):
            # A battle on the table was set up with these elements. The season's moves wait for it.
            first, *rest = turn.state.plan
            turn.change(plan=(first, task, *rest))
        elif count < 0:
            turn.then(LossTask(army.name, -count, _after_a_roll(task.table), RULE))
        elif count > 0:
            troops = in_order(turn.house.dearest_first(turn.realm(army.realm).reserve)[:count])
            turn.from_reserve(army.name, troops)
            turn.then(GeneralTask(army.name))
            turn.tell(ElementsRegained(task.table, army.realm, army.name, troops, turn.army(army.name).size))
