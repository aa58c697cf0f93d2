"""The campaign on the common loop."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from strategikon.campaign import agenda, companion, display
from strategikon.campaign.module import HouseRules
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Procedure
from strategikon.campaign.state import Realm, State, Task
from strategikon.campaign.steps import (
    aftermath,
    battles,
    calendar,
    contingents,
    correcting,
    invasion,
    leave,
    losses,
    moves,
    muster,
    opening,
    proposals,
    retreats,
    table,
    tribute,
)
from strategikon.campaign.turn import Turn
from strategikon.campaign.world import World
from strategikon.core.dice import Dice
from strategikon.core.events import PhaseBegan
from strategikon.core.names import suggestion
from strategikon.core.prompts import UMPIRE, Answer, Prompt, Table
from strategikon.core.reading import verb_of
from strategikon.core.rules import Outcome, Rules
from strategikon.core.scene import Arrow, Network, Scene
from strategikon.core.side_games import SideGame
from strategikon.core.words import listed, quoted

V = TypeVar("V")

_PROCEDURES: tuple[Procedure, ...] = (
    muster.Muster(),
    muster.NameGeneral(),
    tribute.Renounce(),
    opening.Opening(),
    opening.FirstMover(),
    moves.Moves(),
    moves.Move(),
    losses.Storm(),
    losses.Lose(),
    invasion.Invasion(),
    invasion.Confront(),
    invasion.Submission(),
    battles.Gather(),
    contingents.CallTributaries(),
    contingents.Contingents(),
    battles.Join(),
    table.TableBattle(),
    aftermath.Aftermath(),
    aftermath.CityFalls(),
    retreats.Retreat(),
    retreats.GoHome(),
    retreats.WinterQuarters(),
    tribute.CapitalLost(),
    tribute.Landless(),
    calendar.NewSeason(),
    calendar.NewYear(),
    calendar.End(),
)
_OFFERS = (proposals.AnswerProposal(), proposals.WithdrawProposal(), leave.Leave(), table.TableOffer())
_UMPIRES_OFFERS = (table.TableOffer(), correcting.Correct())


class CampaignRules(Rules[State]):
    state_type = State

    def __init__(self, world: World, house: HouseRules) -> None:
        self.world = world
        self.house = house
        self.seats = tuple(world.realms)
        house.deals[leave.LeaveDeal.kind] = leave.LeaveDeal()
        self._offers = (*_OFFERS, *(offer for module in house.modules for offer in module.offers()))
        self._procedures = {each.kind: each for each in (*_PROCEDURES, *_OFFERS, *_UMPIRES_OFFERS)}
        for added in (each for module in house.modules for each in (*module.procedures(), *module.offers())):
            if self._procedures.setdefault(added.kind, added) is not added:
                raise ValueError(f"there is a procedure called {quoted(added.kind)} already. Rename yours.")
        self._agenda = agenda.Agenda(self._procedures)

    def position(self, state: State) -> Position:
        return Position(self.world, self.house, state)

    def start(self, dice: Dice) -> Outcome[State]:
        realms = {}
        for name, founding in self.world.realms.items():
            army = founding.army_list.pick()
            realms[name] = Realm(name, founding.capital, founding.capital, army.general, army.elements)
        owners = {
            name: region.first_owner for name, region in self.world.regions.items() if region.first_owner
        }
        turn = Turn(self.world, self.house, State(self.world.first_year, "opening", realms, owners, ()), dice)
        turn.tell(PhaseBegan(calendar.phase_of(turn.state)))
        calendar.plan_year(turn)
        for module in self.house.modules:
            module.begin(turn)
        turn.then(Task(muster.Muster.kind))
        return self._finish(turn)

    def prompts(self, state: State) -> Sequence[Prompt]:
        if state.finished:
            return ()
        position = self.position(state)
        tasks = agenda.table_tasks(position)
        battles = (prompt for task in tasks for prompt in self._procedures[task.kind].ask(position, task))
        return [
            prompt for prompt in (*battles, *self._agenda.ask(position)) if agenda.is_asked(position, prompt)
        ]

    def offers(self, state: State, seat: str) -> Sequence[Prompt]:
        if state.finished or (seat != UMPIRE and state.realms[seat].out):
            return ()
        position = self.position(state)
        return [p for offer in self._offers_to(seat) for p in offer.ask(position, Task(offer.kind, seat))]

    def _offers_to(self, seat: str) -> Sequence[Procedure]:
        return _UMPIRES_OFFERS if seat == UMPIRE else self._offers

    def task_of(self, state: State, step: str, seat: str) -> Task:
        """The task behind a seat's open prompt or offer."""
        position = self.position(state)
        offers = (Task(offer.kind, seat) for offer in self._offers_to(seat))
        for tasks in ((agenda.current(position),), agenda.table_tasks(position), offers):
            for task in tasks:
                if step.startswith(position.stem(task) + "/"):
                    return task
        raise LookupError(f"no open step is called {step}")

    def read(self, state: State, prompt: Prompt, text: str, earlier: Answer = ()) -> Answer:
        task = self.task_of(state, prompt.step, prompt.seat)
        return self._procedures[task.kind].read(self.position(state), task, prompt, text, earlier)

    def warnings(self, state: State, prompt: Prompt, answer: Answer) -> Sequence[str]:
        task = self.task_of(state, prompt.step, prompt.seat)
        return self._procedures[task.kind].warnings(self.position(state), task, prompt, answer)

    def why_not(self, state: State, seat: str, line: str) -> str | None:
        verb = verb_of(line)
        if state.finished:
            return None
        if seat == UMPIRE:
            return _why_no_correction(self.position(state), line)
        if state.realms[seat].out:
            return "Your realm is out of the game. (rule C11)"
        field = verb in self.house.field_verbs
        if (field or verb in moves.Move.verbs) and self.position(state).is_locked(seat):
            return "Your move waits until the battle where your army stands has been fought. (rule C14)"
        knowing = [each for each in self._procedures.values() if verb in each.verbs and each.when]
        knowing += [self._procedures[moves.Move.kind]] * field
        if not knowing:
            return None
        times = listed(dict.fromkeys(each.when for each in knowing), "or")
        return f"You can't order {quoted(line)} now, but only {times}. (rule {knowing[0].rule})"

    def resolve(self, state: State, step: str, answers: Mapping[str, Answer], dice: Dice) -> Outcome[State]:
        turn = Turn(self.world, self.house, state, dice)
        task = self.task_of(state, step, next(iter(answers)))
        procedure = self._procedures[task.kind]
        if task is agenda.current(turn):
            self._agenda.carry_out(turn, step, answers)
        else:
            # Offers are not counted: the count would tell others that there had been a secret one.
            if task.kind == table.TableBattle.kind:
                agenda.count_step(turn, step)
            procedure.run(turn, task, answers)
        return self._finish(turn)

    def _finish(self, turn: Turn) -> Outcome[State]:
        self._agenda.run_on(turn)
        return Outcome(turn.state, tuple(turn.events))

    def visible(self, state: State, seat: str | None) -> State:
        return replace(
            state,
            proposals=tuple(offer for offer in state.proposals if seat in (offer.by, offer.to)),
            books=self._visible_pages(state.books, seat),
            notes=self._visible_pages(state.notes, seat),
        )

    def _visible_pages(
        self, pages: Mapping[str, Mapping[str, V]], seat: str | None
    ) -> dict[str, Mapping[str, V]]:
        shown: dict[str, Mapping[str, V]] = {}
        for name, page in pages.items():
            if name in self.house.books and self.house.books[name].public:
                shown[name] = page
            elif seat is not None and seat in page:
                shown[name] = {seat: page[seat]}
        return shown

    def phase(self, state: State) -> str:
        return calendar.phase_of(state)

    def finished(self, state: State) -> bool:
        return state.finished

    def scores(self, state: State) -> Mapping[str, int]:
        position = self.position(state)
        return {seat: calendar.score_of(position, seat).total for seat in self.seats}

    def winners(self, state: State) -> tuple[str, ...]:
        return calendar.leaders(self.position(state))

    def eliminated(self, state: State) -> tuple[str, ...]:
        return tuple(seat for seat in self.seats if state.realms[seat].out)

    def tables(self, state: State) -> Sequence[Table]:
        return tuple(display.tables(self.position(state)))

    def for_scripts(self, state: State, stored: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in stored.items() if key not in ("plan", "tasks", "used")}

    def side_games(self, state: State) -> Sequence[SideGame]:
        return companion.side_games(self.position(state))

    def network(self) -> Network:
        return display.network(self.world)

    def scene(self, state: State) -> Scene:
        return display.scene(self.position(state))

    def arrows(self, state: State, prompt: Prompt, answer: Answer) -> Sequence[Arrow]:
        chosen = (c for menu in prompt.menus for c in menu.choices if c.order in answer and c.places)
        return [Arrow(prompt.seat, "move" if len(c.places) > 1 else "hold", c.places) for c in chosen]


def _why_no_correction(position: Position, line: str) -> str:
    if verb_of(line) in table.TableBattle.verbs:
        return "No battle is waiting for the table. (rule C14)"
    verbs = tuple(correcting.corrections_in(position))
    hint = suggestion(verb_of(line), verbs) or f"One begins with {listed(verbs, 'or')}."
    return f"{quoted(line)} is not a correction. {hint}"
