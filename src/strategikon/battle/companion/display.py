"""A table battle, laid out for reading."""

from strategikon.battle.combat import QUALITY_NAMES, Fighter
from strategikon.battle.combat_table import CombatTable
from strategikon.battle.companion.state import TableBattle
from strategikon.battle.forces import Force, Losses
from strategikon.battle.line.report import losses_in_words
from strategikon.battle.odds import army_odds, army_table
from strategikon.battle.roster import Stand, roster
from strategikon.battle.troops import NAMES
from strategikon.core.prompts import Table


def score(attacker: Losses, defender: Losses) -> str:
    """Such as 4G-1C: what each side destroyed, the attacker first."""
    return "-".join(f"{lost.count}{'G' * lost.general}{'C' * lost.camp}" for lost in (defender, attacker))


def tables(table: CombatTable, state: TableBattle) -> list[Table]:
    if not state.forces:
        return [Table("Army lists", ("Side", "List"), tuple(state.lists.items()))] if state.lists else []
    losses = state.losses()
    rows = tuple(
        (force.name, role, f"{lost.count} of {force.size}", losses_in_words(lost))
        for force, role, lost in zip(state.forces, ("attacks", "defends"), losses, strict=True)
    )
    summary = Table(f"Score {score(*losses)}", ("Side", "Role", "Lost", "Which"), rows)
    return [summary, *(_army(state, force) for force in state.forces), *_odds(table, state), *_hashes(state)]


def _army(state: TableBattle, force: Force) -> Table:
    lost = state.lost(force.name)
    graded = bool(state.grading and state.grading.lists)
    rows = tuple(
        (
            stand.name,
            NAMES[stand.troop] + (f" of {stand.realm}" if stand.realm else ""),
            *([_quality(state, force.name, stand)] if graded else []),
            "lost" if stand.name in lost else "",
        )
        for stand in roster(force)
    )
    return Table(force.name, ("Element", "Type", *["Quality"] * graded, "State"), rows)


def _quality(state: TableBattle, side: str, stand: Stand) -> str:
    quality = state.quality_of(side, stand.name)
    if quality is None:
        return "?"
    secret = state.result is None and state.grading and state.grading.list_of(side).is_secret(stand.name)
    return QUALITY_NAMES[quality] + (" (secret)" if secret else "")


def _hashes(state: TableBattle) -> list[Table]:
    rows = tuple((kept.side, kept.digest) for kept in (state.grading.lists if state.grading else ()))
    return [Table("Sealed lists of quality", ("Side", "Hash"), rows)] if rows else []


def _known_kinds(state: TableBattle, side: str) -> dict[str, Fighter]:
    """Each kind of element that a side has left, marked + or - where this state knows its quality."""
    kinds = {}
    for stand in state.standing(side):
        quality = state.quality_of(side, stand.name) or 0
        name = f"{stand.troop}{'G' * stand.general}{('', '+', '-')[quality]}"
        kinds[name] = Fighter(stand.troop, stand.general, quality)
    return kinds


def _odds(table: CombatTable, state: TableBattle) -> list[Table]:
    """From a view, so an element whose quality is hidden counts as ordinary."""
    attacker, defender = (_known_kinds(state, force.name) for force in state.forces)
    title = f"Odds in the open, for {state.forces[0].name}"
    worth_showing = attacker and defender and not state.result
    return [army_table(title, army_odds(table, attacker, defender))] if worth_showing else []
