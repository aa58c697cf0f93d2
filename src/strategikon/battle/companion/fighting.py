"""Carrying out what the players enter at the table."""

from collections.abc import Mapping
from dataclasses import replace

from strategikon.battle.combat import Score, fates, supporter_dies, terms_of
from strategikon.battle.combat_table import CAMP_FOLLOWERS
from strategikon.battle.companion import events
from strategikon.battle.companion.clashes import Clash, Party
from strategikon.battle.companion.state import Entry, Setup, TableBattle
from strategikon.battle.forces import Result
from strategikon.battle.line import fight
from strategikon.battle.quality.events import QualityRevealed
from strategikon.battle.roster import CAMP
from strategikon.core.dice import Dice
from strategikon.core.events import Event, PhaseBegan
from strategikon.core.rules import Outcome
from strategikon.core.words import listed

OVER = "After the battle"

Step = Outcome[TableBattle]


def settle(setup: Setup, state: TableBattle, clash: Clash, dice: Dice) -> Step:
    """One combat or shot."""
    parties, combat = (clash.first, clash.second), clash.combat(state)
    first, second = (
        Score(party.die or _roll(state, party, dice), terms)
        for party, terms in zip(parties, terms_of(setup.table, combat), strict=True)
    )
    ends = fates(setup.table, combat, first.total, second.total)
    showings = []
    for party, own, enemy, score, fate in zip(
        parties, combat[:2], combat[1::-1], (first, second), ends, strict=True
    ):
        dies_too = fate == "destroyed" and supporter_dies(setup.table, own, enemy.troop, clash.shooting)
        behind = party.behind.name if party.behind and dies_too else None
        showings.append(events.Showing(party.side, party.element.name, score, fate, behind))
    lost = {
        showing.side: _lost(showing, clash.shooting) for showing in showings if showing.fate == "destroyed"
    }
    told: list[Event] = [events.Fought(showings[0], showings[1], clash.shooting)]
    told += [events.Lost(side, CAMP) for side, names in lost.items() if CAMP in names]
    for party in () if clash.shooting else parties:
        name = party.element.name
        if state.grading and state.grading.list_of(party.side).is_secret(name):
            told.append(QualityRevealed(party.side, name, state.quality_of(party.side, name) or 0))
            state = replace(state, grading=state.grading.revealing(party.side, name))
    kind = "shot" if clash.shooting else "combat"
    return _enter(
        setup, state, Entry(f"the {kind} between {showings[0].name} and {showings[1].name}", lost), told
    )


def _roll(state: TableBattle, party: Party, dice: Dice) -> int:
    return dice.roll(f"combat/{state.turn}/{party.side}", by=party.side, purpose=party.element.name)


def _lost(showing: events.Showing, shooting: bool) -> tuple[str, ...]:
    if showing.element == CAMP:
        # Shooting empties a camp; somebody still has to walk in.
        return (CAMP_FOLLOWERS,) if shooting else (CAMP_FOLLOWERS, CAMP)
    return tuple(filter(None, (showing.element, showing.second_rank_lost)))


def lose(setup: Setup, state: TableBattle, lost: Mapping[str, tuple[str, ...]]) -> Step:
    told = [events.Lost(side, name) for side, names in lost.items() for name in names]
    summary = listed(f"{'the camp' if e.element == CAMP else e.element} of {e.side}" for e in told)
    return _enter(setup, state, Entry(f"the loss of {summary}", lost), [*told])


def concede(setup: Setup, state: TableBattle, seat: str) -> Step:
    return _enter(setup, state, Entry(f"the concession by {seat}", conceded_by=seat), [events.Conceded(seat)])


def regret(state: TableBattle, seat: str) -> Step:
    asked = replace(state, regretted_by=seat, turn=state.turn + 1)
    return Outcome(asked, (events.Regretted(seat, state.entries[-1].summary),))


def answer_regret(setup: Setup, state: TableBattle, seat: str, agreed: bool) -> Step:
    """A quality that was revealed stays so: nobody can forget it."""
    told = [events.RegretAnswered(seat, state.entries[-1].summary, agreed)]
    return _moved_on(setup, state, state.entries[:-1] if agreed else state.entries, [*told])


def _enter(setup: Setup, state: TableBattle, entry: Entry, told: list[Event]) -> Step:
    return _moved_on(setup, state, (*state.entries, entry), told)


def _moved_on(setup: Setup, before: TableBattle, entries: tuple[Entry, ...], told: list[Event]) -> Step:
    state = replace(before, entries=entries, turn=before.turn + 1, regretted_by=None)
    counts, verdict = [lost.count for lost in state.losses()], state.verdict(setup.breaking_point)
    if counts != [lost.count for lost in before.losses()] or verdict != before.verdict(setup.breaking_point):
        told.append(events.Counted(setup.sides, (counts[0], counts[1]), verdict))
    return Outcome(state, tuple(told))


def by_program(setup: Setup, state: TableBattle, dice: Dice) -> Step:
    attacker, defender = (state.grading.graded(force) if state.grading else force for force in state.forces)
    report = fight(
        attacker,
        defender,
        dice,
        "battle",
        setup.table,
        breaking_point=setup.breaking_point,
        contingents_arrive_on=setup.contingents_arrive_on,
    )
    ending = end(setup, state, report.result)
    return Outcome(ending.state, (events.FoughtByProgram(report), *ending.events))


def end(setup: Setup, state: TableBattle, result: Result) -> Step:
    opened = state.grading.openings() if state.grading else ()
    return Outcome(
        replace(state, result=result), (events.Ended(setup.sides, result), PhaseBegan(OVER), *opened)
    )
