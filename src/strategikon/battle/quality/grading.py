"""Q2, step by step: settle a method, name the elements, and seal the two lists."""

from collections.abc import Mapping, Sequence
from dataclasses import field, replace

from strategikon.battle.forces import Force
from strategikon.battle.quality import events as news
from strategikon.battle.quality.lists import SecretList, sealed
from strategikon.battle.quality.methods import METHODS, Method
from strategikon.battle.quality.naming import Allowance, naming_prompt, qualities_named, read_naming
from strategikon.battle.roster import Stand, own_elements
from strategikon.battle.troops import TroopTypes
from strategikon.core.dice import Dice
from strategikon.core.events import Event
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import Choice, Commands, Menu, Prompt
from strategikon.core.reading import assemble, choose, lines_of
from strategikon.core.rules import Outcome
from strategikon.core.visibility import only


@dataclass(frozen=True, slots=True)
class Grading:
    """The quality of two armies, for one battle."""

    label: str  # unique in the game; the names of its steps and rolls begin with it
    armies: Mapping[str, tuple[Stand, ...]]
    method: Method | None = None
    allowances: tuple[Allowance, ...] = ()
    lists: tuple[SecretList, ...] = ()  # empty until both are sealed
    seats: Mapping[str, str] = field(default_factory=dict)  # by side, where the two names differ

    def seat_of(self, side: str) -> str:
        return self.seats.get(side, side)

    def list_of(self, side: str) -> SecretList:
        return next(kept for kept in self.lists if kept.side == side)

    def seen_by(self, seat: str | None) -> "Grading":
        lists = tuple(kept.seen_by(seat) for kept in self.lists)
        return only(self, "label armies method allowances seats", lists=lists)

    def revealing(self, side: str, name: str) -> "Grading":
        return replace(self, lists=tuple(k.revealing([name]) if k.side == side else k for k in self.lists))

    def graded(self, force: Force) -> Force:
        return self.list_of(force.name).graded(force)

    def openings(self) -> tuple[Event, ...]:
        return tuple(news.ListOpened(kept) for kept in self.lists)


def ungraded(label: str, forces: tuple[Force, Force]) -> Grading:
    """The sides will be asked for a method, unless `by_method` is given one first."""
    return Grading(label, {force.name: own_elements(force) for force in forces})


def allowance(method: Method, side: str, army: Sequence[Stand], pairs: int) -> Allowance:
    """Never more pairs than half the army. Only in method 2 must all be named."""
    most = min(pairs, len(army) // 2)
    return Allowance(side, most if method.number == 2 else 0, most)


def prompts(grading: Grading, step: str = "", start: str = "", *, on_table: bool = True) -> list[Prompt]:
    """A campaign names the `step`, puts a `start` before the question, and may know that no table is used."""
    if grading.lists:
        return []
    if grading.method is None:
        step = step or f"{grading.label}/method"
        return [_method_prompt(grading, step, side, start) for side in grading.armies]
    step, asked = step or f"{grading.label}/naming", []
    for allowed in grading.allowances:
        army, end = grading.armies[allowed.side], ""
        if allowed.most < grading.method.pairs:
            end = f" Your army of {len(army)} is too small for {grading.method.pairs} of each."
        if on_table:
            end += " For the table, mark your elements so that you can tell them apart."
        asked.append(naming_prompt(step, grading.seat_of(allowed.side), start, allowed, army, end))
    return asked


def read(types: TroopTypes, grading: Grading, prompt: Prompt, text: str) -> Commands:
    if grading.method is None:
        return assemble(prompt, [choose(prompt, line) for line in lines_of(text)])
    allowed = next(allowed for allowed in grading.allowances if grading.seat_of(allowed.side) == prompt.seat)
    return read_naming(types, text, allowed, grading.armies[allowed.side])


def resolve(grading: Grading, answers: Mapping[str, Commands], dice: Dice) -> Outcome[Grading]:
    answers = {side: answers[grading.seat_of(side)] for side in grading.armies}
    if grading.method is None:
        method, events = _agree(grading, [answers[side][0] for side in grading.armies], dice)
        outcome = by_method(grading, method, dice)
        return Outcome(outcome.state, events + outcome.events)
    qualities = {
        a.side: qualities_named(answers[a.side], a, grading.armies[a.side], dice, grading.label)
        for a in grading.allowances
    }
    return _seal(grading, qualities, dice)


def _method_note(method: Method, side: str, army: Sequence[Stand]) -> str:
    if method.pairs and (most := allowance(method, side, army, method.pairs).most) < method.pairs:
        return f"{method.pairs} of each, but your army of {len(army)} names only {most} of each"
    return method.words()


def _method_prompt(grading: Grading, step: str, side: str, start: str) -> Prompt:
    choices = [Choice.of(method, note=_method_note(method, side, grading.armies[side])) for method in METHODS]
    return Prompt(
        step=step,
        seat=grading.seat_of(side),
        kind="quality method",
        question=f"{start}How shall troop quality be given out? If the two sides differ, they roll off.",
        rule="Q2",
        menus=(Menu("Method", choices),),
        default=(str(METHODS[0]),),
        verbs=("method",),
    )


def _agree(grading: Grading, wishes: list[Method], dice: Dice) -> tuple[Method, tuple[Event, ...]]:
    if wishes[0] == wishes[1]:
        return wishes[0], ()
    rolls: list[tuple[int, int]] = []
    while not rolls or rolls[-1][0] == rolls[-1][1]:
        name = f"roll-off/{len(rolls) + 1}"
        first, second = (_roll(grading, name, side, "the quality roll-off", dice) for side in grading.armies)
        rolls.append((first, second))
    winner = wishes[0] if rolls[-1][0] > rolls[-1][1] else wishes[1]
    return winner, (news.RolledOff(tuple(grading.armies), tuple(wishes), tuple(rolls)),)


def by_method(grading: Grading, method: Method, dice: Dice) -> Outcome[Grading]:
    grading = replace(grading, method=method)
    if method.number == 4:
        qualities = {side: _by_dice(grading, side, dice) for side in grading.armies}
        return _seal(grading, qualities, dice, news.MethodSettled(method))
    allowances, rolled = [], []
    for side, army in grading.armies.items():
        if method.number == 3:
            roll = _roll(grading, "allowance", side, "superior elements", dice)
            allowances.append(allowance(method, side, army, roll))
            rolled.append(news.AllowanceRolled(side, roll, allowances[-1].most))
        else:
            allowances.append(allowance(method, side, army, method.pairs or 1))
    fewer = tuple((each.side, each.most) for each in allowances if each.most < method.pairs)
    return Outcome(
        replace(grading, allowances=tuple(allowances)), (news.MethodSettled(method, fewer), *rolled)
    )


def _roll(grading: Grading, name: str, side: str, purpose: str, dice: Dice) -> int:
    return dice.roll(f"{grading.label}/{name}/{side}", by=grading.seat_of(side), purpose=purpose)


def _by_dice(grading: Grading, side: str, dice: Dice) -> tuple[int, ...]:
    """The program always rolls these: nobody could check a player's secret die."""
    rolls = (dice.roll(f"{grading.label}/{side}/{e.name}", hidden=True) for e in grading.armies[side])
    return tuple({1: 1, 6: -1}.get(roll, 0) for roll in rolls)


def _seal(
    grading: Grading, qualities: Mapping[str, tuple[int, ...]], dice: Dice, *events: Event
) -> Outcome[Grading]:
    lists = tuple(
        sealed(side, tuple([element.name for element in army]), qualities[side], dice, grading.label)
        for side, army in grading.armies.items()
    )
    grading = replace(grading, lists=lists)
    return Outcome(grading, events + sealings(grading))


def sealings(grading: Grading) -> tuple[Event, ...]:
    return tuple(
        event
        for kept in grading.lists
        for event in (
            news.ListSealed(kept.side, kept.digest),
            news.ListKept(kept, grading.seat_of(kept.side)),
        )
    )
