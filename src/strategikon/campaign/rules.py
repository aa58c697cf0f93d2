"""The campaign on the common loop."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from strategikon.campaign import agenda, display, upgrading, visibility
from strategikon.campaign.club.neutrals import CommandNeutrals
from strategikon.campaign.fog import guessing
from strategikon.campaign.fog.news import FoggyTurn
from strategikon.campaign.module import Economy, Module, combine
from strategikon.campaign.pacts import CampaignPacts
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import AnyProcedure
from strategikon.campaign.state import Army, Realm, State
from strategikon.campaign.steps import (
    aftermath,
    battles,
    calendar,
    contingents,
    corrections,
    invasion,
    leave,
    losses,
    moves,
    muster,
    opening,
    plans,
    proposals,
    retreats,
    table_battles,
    tribute,
)
from strategikon.campaign.tasks import PlainTask, Task, WaitTask
from strategikon.campaign.turn import Turn
from strategikon.campaign.world import World
from strategikon.campaign.written import following
from strategikon.campaign.written.agenda import WrittenAgenda
from strategikon.campaign.written.instructing import Instructing
from strategikon.campaign.written.instructions import BASE_INSTRUCTIONS
from strategikon.campaign.written.orders import SeasonOrders
from strategikon.campaign.written.waits import Wait
from strategikon.core.dice import Dice
from strategikon.core.events import Event, PhaseBegan
from strategikon.core.names import fold, suggestion
from strategikon.core.prompts import UMPIRE, Answer, Commands, Prompt, Table
from strategikon.core.reading import verb_of
from strategikon.core.rules import Outcome, Rules
from strategikon.core.scene import Arrow, Network, Scene
from strategikon.core.side_games import SideGame
from strategikon.core.words import listed, quoted

_PROCEDURES: tuple[AnyProcedure, ...] = (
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
    battles.Attack(),
    contingents.CallTributaries(),
    contingents.Contingents(),
    battles.Join(),
    plans.AskPlans(),
    table_battles.TableBattle(),
    aftermath.Aftermath(),
    aftermath.CityFalls(),
    retreats.Retreat(),
    retreats.GoHome(),
    retreats.WinterQuarters(),
    tribute.CapitalLost(),
    tribute.Landless(),
    calendar.NewSeason(),
    calendar.End(),
)
_INTERNAL = ("plan", "tasks", "used", "waits", "postponed", "written")


class CampaignRules(Rules[State]):
    state_type = State

    def __init__(self, world: World, economy: Economy, others: Sequence[Module] = ()) -> None:
        self.world = world
        self.economy = economy
        self.has_fog = world.settings.fog
        self.modules = modules = (economy, *others)
        self.house = combine(economy, others)
        if world.settings.written:
            self.house.listeners = (*self.house.listeners, following.give_up_if_beaten)
        self.seats = tuple(world.realms)
        self._pact_rules = CampaignPacts(self.position)
        instructions = (*BASE_INSTRUCTIONS, *(each for module in modules for each in module.instructions()))
        instructing = Instructing(instructions)
        deals = (leave.LeaveDeal(), *(deal for module in modules for deal in module.deals()))
        result, added_offers = (
            table_battles.TableOffer(),
            [each for module in modules for each in module.offers()],
        )
        offers = (
            proposals.AnswerProposal(deals),
            proposals.WithdrawProposal(),
            leave.Leave(),
            result,
            CommandNeutrals(),
            plans.PlanBeforehand(),
        )
        self._offers: Sequence[AnyProcedure] = (
            *offers,
            *added_offers,
            *([instructing] if world.settings.written else []),
        )
        self._correct = corrections.Correct(each for module in modules for each in module.corrections())
        self._umpires_offers: Sequence[AnyProcedure] = (result, self._correct)
        self._new_year = calendar.NewYear()
        own: Sequence[AnyProcedure] = (*_PROCEDURES, self._new_year, *offers, self._correct)
        self._procedures = {each.kind: each for each in own}
        self._wait = Wait(self._procedures)
        for added in (each for module in modules for each in (*module.procedures(), *module.offers())):
            if self._procedures.setdefault(added.kind, added) is not added:
                raise ValueError(f"there is a procedure called {quoted(added.kind)} already. Rename yours.")
        self.year_plan = self._new_year.plan = calendar.year_plan(world, modules, self._procedures)
        # A club's module that is older than these may have a procedure of the same kind.
        for procedure in (self._wait, SeasonOrders(), instructing):
            if (
                self._procedures.setdefault(procedure.kind, procedure) is not procedure
                and world.settings.written
            ):
                raise ValueError(f"written orders use the procedure {quoted(procedure.kind)}. Rename yours.")
        self._agenda = (
            WrittenAgenda(self._procedures, instructing)
            if world.settings.written
            else agenda.Agenda(self._procedures)
        )

    def position(self, state: State) -> Position:
        return Position(self.world, self.house, state)

    def turn(self, state: State, dice: Dice) -> Turn:
        return (FoggyTurn if self.has_fog else Turn)(self.world, self.house, state, dice)

    def start(self, dice: Dice, plan: tuple[Task, ...] | None = None) -> Outcome[State]:
        """`plan` stands in for the first year."""
        realms = {}
        for name, setup in self.world.realms.items():
            picks = ((army, army.army_list.pick()) for army in setup.armies)
            armies = tuple(
                Army(a.name, name, a.start, picked.general, picked.elements) for a, picked in picks
            )
            realms[name] = Realm(name, setup.capital, armies)
        owners = {
            name: region.first_owner for name, region in self.world.regions.items() if region.first_owner
        }
        state = State(self.world.first_year, "opening", realms, owners, plan or self.year_plan)
        turn = self.turn(state, dice)
        turn.tell(PhaseBegan(calendar.phase_of(turn)))
        for module in self.modules:
            module.begin(turn)
        turn.then(PlainTask(muster.Muster.kind))
        return self.carry_on(turn)

    def prompts(self, state: State) -> Sequence[Prompt]:
        if state.finished:
            return ()
        position = self.position(state)
        prompts: list[Prompt] = []
        for task in agenda.table_tasks(position) if state.battles else ():
            prompts += self._procedures[task.kind].ask(position, task)
        prompts += self._agenda.ask(position)
        return [prompt for prompt in prompts if agenda.is_asked(position, prompt)]

    def offers(self, state: State, seat: str) -> Sequence[Prompt]:
        return self._ask(state, seat, self._offers_to(seat))

    def offer_of_kind(self, state: State, seat: str, kind: str) -> Prompt | None:
        if kind == proposals.AnswerProposal.kind and not any(each.to == seat for each in state.proposals):
            return None  # bots look for one very often, and under fog a view is slow to make
        return next(iter(self._ask(state, seat, [o for o in self._offers_to(seat) if o.kind == kind])), None)

    def _ask(self, state: State, seat: str, offers: Sequence[AnyProcedure]) -> Sequence[Prompt]:
        if state.finished or (seat != UMPIRE and state.realms[seat].out):
            return ()
        position = visibility.known_to(self.position(state), seat)
        return [prompt for offer in offers for prompt in offer.ask(position, offer.new_task(seat))]

    def _offers_to(self, seat: str) -> Sequence[AnyProcedure]:
        return self._umpires_offers if seat == UMPIRE else self._offers

    def task_of(self, position: Position, step: str, seat: str) -> Task:
        """The task behind a seat's open prompt or offer."""
        current = agenda.current(position)
        if step.startswith(position.stem(current) + "/"):
            return current
        for task in chain(agenda.table_tasks(position), (o.new_task(seat) for o in self._offers_to(seat))):
            if step.startswith(position.stem(task) + "/"):
                return task
        if isinstance(current, WaitTask) and (part := self._wait.task_behind(position, current, step)):
            return part
        raise LookupError(f"no open step is called {step}")

    def read(self, state: State, prompt: Prompt, text: str, earlier: Answer = ()) -> Commands:
        position, task = self._behind(state, prompt)
        return self._procedures[task.kind].read(position, task, prompt, text, earlier)

    def _behind(self, state: State, prompt: Prompt) -> tuple[Position, Task]:
        """The position from which a prompt or an offer was made, and its task."""
        position = self.position(state)
        task = self.task_of(position, prompt.step, prompt.seat)
        return position if isinstance(task, WaitTask) else visibility.known_to(position, prompt.seat), task

    def commands(self, state: State, prompt: Prompt, answer: Answer) -> Commands:
        if answer == prompt.default or prompt.offered().keys() >= set(answer):
            return prompt.commands(answer)
        return super().commands(state, prompt, answer)

    def warnings(self, state: State, prompt: Prompt, commands: Commands) -> Sequence[str]:
        position, task = self._behind(state, prompt)
        return self._procedures[task.kind].warnings(position, task, prompt, commands)

    def all_verbs(self) -> Sequence[str]:
        timed = (each for each in self._procedures.values() if each.when)
        return [*(verb for each in timed for verb in each.verbs), *self.house.field_verbs]

    def why_not(self, state: State, seat: str, line: str) -> str | None:
        verb = verb_of(line)
        if state.finished:
            return None
        if seat == UMPIRE:
            return self._why_no_correction(line)
        if state.realms[seat].out:
            return "Your realm is out of the game. (rule C11)"
        field = verb in self.house.field_verbs
        position = visibility.known_to(self.position(state), seat)
        locked = all(map(position.is_locked, state.realms[seat].armies))
        if (field or verb in moves.Move.verbs) and locked:
            return "Your move waits until the battle where your army stands has been fought. (rule C14)"
        knowing = [each for each in self._procedures.values() if verb in each.verbs and each.when]
        if verb == "give":  # either battle, or else goods or recruits
            is_battle = fold(line) == verb or "battle" in fold(line).split()
            knowing = [each for each in knowing if isinstance(each, invasion.Arrival) == is_battle] or knowing
        if field:
            knowing.append(self._procedures[moves.Move.kind])
        if not knowing:
            return None
        if bar := knowing[0].bar(position, seat):
            return str(bar)
        times = listed(dict.fromkeys(each.when for each in knowing), "or")
        return f"You can't order {quoted(line)} now, but only {times}. (rule {knowing[0].rule})"

    def _why_no_correction(self, line: str) -> str:
        if verb_of(line) in table_battles.TableBattle.verbs:
            return "No battle is waiting for the table. (rule C14)"
        verbs = tuple(self._correct.corrections)
        hint = suggestion(verb_of(line), verbs) or f"One begins with {listed(verbs, 'or')}."
        return f"{quoted(line)} is not a correction. {hint}"

    def resolve(self, state: State, step: str, answers: Mapping[str, Commands], dice: Dice) -> Outcome[State]:
        turn = self.turn(state, dice)
        task = self.task_of(turn, step, next(iter(answers)))
        procedure = self._procedures[task.kind]
        if task is agenda.current(turn):
            self._agenda.carry_out(turn, step, answers)
        else:
            # Offers are not counted: the count would tell others that there had been a secret one.
            if task.kind == table_battles.TableBattle.kind:
                agenda.count_step(turn, step)
            procedure.run(turn, task, answers)
        return self.carry_on(turn)

    def has_procedure_for(self, task: Task) -> bool:
        return task.kind in self._procedures

    def carry_on(self, turn: Turn) -> Outcome[State]:
        """Run on until somebody has a choice."""
        self._agenda.run_on(turn)
        if isinstance(turn, FoggyTurn):
            turn.look()
        return Outcome(turn.state, tuple(turn.events))

    def seat_changed(self, state: State, seat: str) -> State:
        battles = {
            region: table_battles.without_word_of(each, seat) for region, each in state.battles.items()
        }
        return replace(state, battles=battles, proposals=tuple(p for p in state.proposals if p.by != seat))

    def visible(self, state: State, seat: str | None) -> State:
        return visibility.visible(self.position(state), seat)

    def visible_afterwards(self, state: State, seat: str | None) -> State:
        return visibility.without_fog(self.position(state), seat)

    def imagine(self, state: State) -> State:
        return guessing.imagine(self.position(state)) if self.has_fog else state

    def phase(self, state: State) -> str:
        return calendar.phase_of(self.position(state))

    def pact_rules(self) -> CampaignPacts:
        return self._pact_rules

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
        """A realm repeats the keys of its first army."""
        armies: dict[str, Any] = {}
        for realm in stored["realms"].values():
            own = realm.pop("armies")
            realm |= {key: value for key, value in own[0].items() if key not in ("name", "realm")}
            armies |= {army.pop("name"): army for army in own}
        return {key: value for key, value in stored.items() if key not in _INTERNAL} | {"armies": armies}

    def upgrade(self, stored: dict[str, Any], version: int) -> dict[str, Any]:
        if version == 1:
            return upgrading.from_format_1(stored, self._procedures)
        return upgrading.from_format_2(stored) if version == 2 else stored

    def side_games(self, state: State) -> Sequence[SideGame]:
        from strategikon.campaign import companion  # slow to import, and only for a game that changes

        return companion.side_games(self.position(state))

    def credit_side_game(self, event: Event) -> Event:
        return table_battles.from_companion(event)

    def network(self) -> Network:
        return display.network(self.world)

    def scene(self, state: State) -> Scene:
        return display.scene(self.position(state))

    def arrows(self, state: State, prompt: Prompt, commands: Commands) -> Sequence[Arrow]:
        chosen = (choice for choice in prompt.choices if choice.places and choice.command in commands)
        return [Arrow(prompt.seat, "move" if len(c.places) > 1 else "hold", c.places) for c in chosen]
