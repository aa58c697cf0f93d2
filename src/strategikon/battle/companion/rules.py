"""The companion's rules: what each step of a table battle does."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from strategikon.battle.army_lists import read_army_list
from strategikon.battle.combat import Score, fates, supporter_dies, terms_of
from strategikon.battle.combat_table import CAMP_FOLLOWERS
from strategikon.battle.companion import display, forms, labels, mustering, orders, rolls
from strategikon.battle.companion.forms import Say
from strategikon.battle.companion.orders import FIGHT, INCOMING, SHOOT, Clash, read_clash
from strategikon.battle.companion.pacts import BattlePacts
from strategikon.battle.companion.state import Entry, Setup, TableBattle
from strategikon.battle.forces import Force, Result, toward_defeat
from strategikon.battle.line.battle import fight
from strategikon.battle.line.plans import PLAN, PlanChosen, read_plan
from strategikon.battle.quality import grading
from strategikon.battle.quality.events import QualityRevealed
from strategikon.battle.quality.grading import Grading
from strategikon.battle.quality.methods import Method
from strategikon.battle.roster import CAMP, CITY
from strategikon.core.dice import Dice
from strategikon.core.events import Event, PhaseBegan
from strategikon.core.prompts import Answer, Commands, Prompt, Table
from strategikon.core.reading import lines_of, verb_of
from strategikon.core.rules import Outcome, Rules
from strategikon.core.words import listed

MUSTER, QUALITY, BATTLE, OVER = "The armies", "Troop quality", "The battle", "After the battle"
_CLASHES = (FIGHT, SHOOT, INCOMING)

Step = Outcome[TableBattle]


class Companion(Rules[TableBattle]):
    state_type = TableBattle

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.seats = setup.sides

    def start(self, dice: Dice) -> Step:
        state = TableBattle(self.setup.lists)
        # Only a step can wait for a player's die, so the start leaves any open roll to one.
        rolls_first = self.setup.method == Method(3) or self.setup.aggression
        begun = Outcome(state, ()) if rolls_first else self._field_if_ready(state, dice)
        return _after((PhaseBegan(MUSTER),), begun)

    def prompts(self, state: TableBattle) -> Sequence[Prompt]:
        if not state.forces:
            return mustering.prompts(self.setup, state.lists) or [mustering.nothing_to_pick(self.seats[0])]
        if state.under_way:
            return forms.prompts(self.setup, state)
        return grading.prompts(state.grading) if state.grading else ()

    def offers(self, state: TableBattle, seat: str) -> Sequence[Prompt]:
        playing = state.under_way and seat in self.seats
        return forms.offers(self.setup, state.seen_by(seat), seat) if playing else ()

    def read(self, state: TableBattle, prompt: Prompt, text: str, earlier: Answer = ()) -> Commands:
        kind = kind_of_step(prompt.step)
        if kind == mustering.ARMIES:
            return (mustering.read_army(self.setup, text),)
        if kind == mustering.OPTIONS:
            return mustering.read_options(self.setup.table, state.lists[prompt.seat], prompt, text, earlier)
        if kind in _CLASHES:
            return (read_clash(state, self.setup.table, prompt.seat, kind, " ".join(lines_of(text))),)
        if kind == labels.LABEL:
            return labels.read(self.setup.table, state, prompt.seat, text)
        if kind == PLAN:
            return (read_plan(text),)
        if kind == rolls.ARRIVAL:
            return (rolls.read_arrival(state, " ".join(lines_of(text))),)
        if kind == orders.LOSSES:
            return orders.read_losses(self.setup.table, state, prompt.seat, " ".join(lines_of(text)))
        if state.grading and not state.grading.lists:
            return grading.read(self.setup.table.types, state.grading, prompt, text)
        return super().read(state, prompt, text, earlier)

    def warnings(self, state: TableBattle, prompt: Prompt, commands: Commands) -> Sequence[str]:
        if prompt.step != mustering.ARMIES:
            return ()
        return read_army_list(commands[0].army_list, self.setup.table).warnings

    def why_not(self, state: TableBattle, seat: str, line: str) -> str | None:
        verb = verb_of(line)
        if verb in (*_CLASHES, labels.LABEL, rolls.ARRIVAL, PLAN) and not state.under_way:
            return "The battle has not begun: the armies, and any troop quality, come first."
        if verb in (SHOOT, INCOMING) and seat in self.seats:
            side = seat if verb == SHOOT else state.enemy_of(seat)
            return f"{side}: nothing is left that can shoot (rule K4)"
        if verb == rolls.ARRIVAL:
            return "No contingent is awaited (rule C7)."
        if verb in ("retake", "return"):
            return "Only a camp that has been taken can be retaken (rule K6)."
        if verb in (Say.PROGRAM, PLAN) and state.entries:
            return "The program can't take over a battle that has begun on the table."
        return None

    def resolve(self, state: TableBattle, step: str, answers: Mapping[str, Commands], dice: Dice) -> Step:
        if step == mustering.ARMIES:
            given = {side: army.army_list for side, (army,) in answers.items()}
            numbers = {side: army.number for side, (army,) in answers.items() if army.number}
            return self._field_if_ready(replace(state, lists={**state.lists, **given}, numbers=numbers), dice)
        if step == mustering.OPTIONS:
            return self._field(state, answers, dice)
        if state.grading and not state.grading.lists:
            return _graded(state, grading.resolve(state.grading, answers, dice))
        return _at_the_table(self.setup, state, kind_of_step(step), answers, dice)

    def _field_if_ready(self, state: TableBattle, dice: Dice) -> Step:
        return (
            Outcome(state, ()) if mustering.prompts(self.setup, state.lists) else self._field(state, {}, dice)
        )

    def _field(self, state: TableBattle, picks: Mapping[str, Commands], dice: Dice) -> Step:
        setup = self.setup.with_armies(state.numbers)
        sides, rolled = rolls.roles(setup, dice)
        first, second = (
            mustering.force_from(self.setup.table, s, state.lists[s], picks.get(s, ())) for s in sides
        )
        terrain = setup.terrain or setup.home_terrains.get(second.name, "")
        state = replace(state, forces=(first, second), terrain=terrain)
        fielded = (*rolled, *_terrain_named(terrain), display.ArmyFielded(first), display.ArmyFielded(second))
        if not self.setup.quality:
            return Outcome(state, (*fielded, PhaseBegan(BATTLE)))
        ungraded, method = grading.ungraded("quality", (first, second)), self.setup.method
        begun = grading.by_method(ungraded, method, dice) if method else Outcome(ungraded, ())
        return _after((*fielded, PhaseBegan(QUALITY)), _graded(state, begun))

    def seat_changed(self, state: TableBattle, seat: str) -> TableBattle:
        return replace(state, regretted_by=None, turn=state.turn + 1) if state.regretted_by == seat else state

    def pact_rules(self) -> BattlePacts:
        return BattlePacts()

    def visible(self, state: TableBattle, seat: str | None) -> TableBattle:
        return state.seen_by(seat)

    def phase(self, state: TableBattle) -> str:
        if state.result:
            return OVER
        return BATTLE if state.under_way else QUALITY if state.forces else MUSTER

    def finished(self, state: TableBattle) -> bool:
        return state.result is not None

    def scores(self, state: TableBattle) -> Mapping[str, int]:
        """The elements that each side has destroyed."""
        if not state.forces:
            return dict.fromkeys(self.seats, 0)
        lost = dict(zip(state.sides, state.losses(), strict=True))
        return {seat: lost[state.enemy_of(seat)].count for seat in self.seats}

    def winners(self, state: TableBattle) -> tuple[str, ...]:
        return (state.result.winner,) if state.result and state.result.winner else self.seats

    def tables(self, state: TableBattle) -> Sequence[Table]:
        return display.tables(self.setup.table, state)


def _terrain_named(terrain: str) -> tuple[Event, ...]:
    return (display.TerrainNamed(terrain),) if terrain else ()


def joined(
    forces: tuple[Force, Force],
    graded: Grading | None,
    terrain: str = "",
    plans: Mapping[str, str] | None = None,
) -> Step:
    """The opening of a battle whose armies and quality were settled elsewhere."""
    sealed = grading.sealings(graded) if graded else ()
    return Outcome(
        TableBattle(forces=forces, grading=graded, terrain=terrain, plans=plans or {}),
        (PhaseBegan(BATTLE), *_terrain_named(terrain), *map(display.ArmyFielded, forces), *sealed),
    )


def kind_of_step(step: str) -> str:
    return step.partition("/")[0]


def _after(events: tuple[Event, ...], step: Step) -> Step:
    return Outcome(step.state, events + step.events)


def _graded(state: TableBattle, step: Outcome[Grading]) -> Step:
    begins = (PhaseBegan(BATTLE),) if step.state.lists else ()
    return Outcome(replace(state, grading=step.state), step.events + begins)


def _at_the_table(
    setup: Setup, state: TableBattle, kind: str, answers: Mapping[str, Commands], dice: Dice
) -> Step:
    seat, answer = next(iter(answers.items()))
    if kind in _CLASHES:
        return _settle(setup, state, answer[0], dice)
    if kind == labels.LABEL:
        state = labels.labelled(state, seat, answer)
        return Outcome(state, (display.Labelled(seat, state.labels[seat]),))
    if kind == PLAN:  # the turn stays as it is, or the other side would learn of it
        key = answer[0].key
        return Outcome(replace(state, plans={**state.plans, seat: key}), (PlanChosen(seat, key),))
    if kind == rolls.ARRIVAL:
        roll = rolls.roll_arrival(setup, state, answer[0], dice)
        arrived = roll.realm if roll.die >= roll.needed else None
        entry = Entry(f"the roll for the contingent of {roll.realm}", arrived=arrived, outcome=roll.words())
        return _record(setup, state, (*state.entries, entry), roll)
    if kind == orders.LOSSES:
        sides = seat, state.enemy_of(seat)
        lost = {side: tuple(loss.name for loss in answer if loss.side == side) for side in sides}
        told = [display.Lost(side, name) for side in sides for name in lost[side]]
        names = listed(f"{'the ' if e.element in (CAMP, CITY) else ''}{e.element} of {e.side}" for e in told)
        return _record(setup, state, (*state.entries, Entry(f"the loss of {names}", lost)), *told)
    if answer == (Say.CONCEDE,):
        entry = Entry(f"the concession by {seat}", conceded_by=seat)
        return _record(setup, state, (*state.entries, entry), display.Conceded(seat))
    if answer[0] in forms.RETAKINGS:
        place, own = forms.RETAKINGS[answer[0]]
        side = seat if own else state.enemy_of(seat)
        entry = Entry(f"the retaking of the {place} of {side}")
        entry = (
            replace(entry, camp_retaken_by=side) if place == CAMP else replace(entry, city_retaken_by=side)
        )
        return _record(setup, state, (*state.entries, entry), display.CampRetaken(side, place))
    if answer == (Say.TAKE_BACK,):
        asked = replace(state, regretted_by=seat, regretted=len(state.entries) - 1, turn=state.turn + 1)
        return Outcome(asked, (display.Regretted(seat, state.entries[-1].summary),))
    if kind == forms.REGRET:  # a quality that the entry revealed stays revealed
        kept = list(state.entries)
        reply = display.RegretAnswered(seat, kept.pop(state.regretted).summary, agreed=answer == (Say.AGREE,))
        entries = tuple(kept) if reply.agreed else state.entries
        return _record(setup, replace(state, regretted_by=None), entries, reply)
    if len(set(answers.values())) > 1:
        return Outcome(replace(state, turn=state.turn + 1), (display.NotAgreed(),))
    if answer == (Say.PROGRAM,):
        return _by_program(setup, state, dice)
    return _end(setup, state, state.verdict(setup) or Result(None, *state.losses()))


def _settle(setup: Setup, state: TableBattle, clash: Clash, dice: Dice) -> Step:
    """Resolve one close combat or shot."""
    parties, combat = (clash.first, clash.second), clash.combat(state)
    scores = [
        Score(p.die or dice.roll(f"combat/{state.turn}/{p.side}", by=p.side, purpose=p.element.name), terms)
        for p, terms in zip(parties, terms_of(setup.table, combat), strict=True)
    ]
    ends, shown = fates(setup.table, combat, scores[0].total, scores[1].total), []
    for i, (own, enemy) in enumerate(((combat.first, combat.second), (combat.second, combat.first))):
        party = parties[i]
        dies_too = ends[i] == "destroyed" and supporter_dies(setup.table, own, enemy.troop, clash.shooting)
        behind = party.behind.name if party.behind and dies_too else None
        name = party.element.name
        shown.append(
            display.Showing(party.side, name, scores[i], ends[i], behind, state.label_of(party.side, name))
        )
    lost = {each.side: _lost(each, clash.shooting) for each in shown if each.fate == "destroyed"}
    fought = display.Fought(shown[0], shown[1], clash.shooting)
    told: list[Event] = [fought]
    told += [
        display.Lost(side, name) for side, names in lost.items() for name in names if name in (CAMP, CITY)
    ]
    for party in () if clash.shooting else parties:
        name = party.element.name
        if state.grading and state.grading.list_of(party.side).is_secret(name):
            told.append(QualityRevealed(party.side, name, state.quality_of(party.side, name) or 0))
            state = replace(state, grading=state.grading.revealing(party.side, name))
    summary = f"the {'shot' if clash.shooting else 'combat'} between {shown[0].name} and {shown[1].name}"
    entry = Entry(summary, lost, between={s.side: s.element for s in shown}, outcome=fought.in_short())
    return _record(setup, state, (*state.entries, entry), *told)


def _lost(showing: display.Showing, shooting: bool) -> tuple[str, ...]:
    if showing.element == CAMP:  # shooting empties a camp, but doesn't take it
        return (CAMP_FOLLOWERS,) if shooting else (CAMP_FOLLOWERS, CAMP)
    if showing.element == CITY:
        return (orders.DENIZENS.troop,) if shooting else (orders.DENIZENS.troop, CITY)
    return tuple(filter(None, (showing.element, showing.second_rank_lost)))


def _record(setup: Setup, before: TableBattle, entries: tuple[Entry, ...], *told: Event) -> Step:
    """Store the new entries, and announce the losses if they or the result have changed."""
    # A request to take an entry back keeps waiting while later ones are made.
    regretted = before.regretted % len(before.entries) if before.regretted_by else -1
    state = replace(before, entries=entries, turn=before.turn + 1, regretted=regretted)
    losses, verdict = state.losses(), state.verdict(setup)
    if losses != before.losses() or verdict != before.verdict(setup):
        first, second = (toward_defeat(setup.table, *side) for side in zip(state.forces, losses, strict=True))
        told += (display.Counted(state.sides, (losses[0].count, losses[1].count), verdict, (first, second)),)
    return Outcome(state, told)


def _by_program(setup: Setup, state: TableBattle, dice: Dice) -> Step:
    attacker, defender = (state.grading.graded(force) if state.grading else force for force in state.forces)
    report = fight(
        attacker,
        defender,
        dice,
        "battle",
        setup.table,
        breaking_point=setup.breaking_point,
        contingents_arrive_on=setup.contingents_arrive_on,
        terrain=state.terrain,
        plans=(state.plan_of(attacker.name), state.plan_of(defender.name)),
        recorded=True,
    )
    return _after((display.FoughtByProgram(report),), _end(setup, state, report.result))


def _end(setup: Setup, state: TableBattle, result: Result) -> Step:
    opened = state.grading.openings() if state.grading else ()
    events = (display.Ended(state.sides, result), PhaseBegan(OVER), *opened)
    return Outcome(replace(state, result=result), events)
