"""A club's own combat table. Whatever it leaves out stays as in the standard one."""

import tomllib
from collections.abc import Callable
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from strategikon.battle.combat_table import (
    CAMP_FOLLOWERS,
    CombatTable,
    read_verdict,
    standard_text,
    table_from,
    troops_in,
)
from strategikon.battle.troops import troop_named
from strategikon.core.errors import Mistake
from strategikon.core.names import fold
from strategikon.scenarios.schema import Entry, checked


def _read_by(reader: Callable[[str], object]) -> AfterValidator:
    def check(text: str) -> str:
        try:
            reader(text)
        except Mistake as mistake:
            raise ValueError(str(mistake)) from None
        return text

    return AfterValidator(check)


def _as_text(types: object) -> object:
    return ", ".join(map(str, types)) if isinstance(types, list) else types


def _as_list(verdicts: object) -> object:
    return [verdicts] if isinstance(verdicts, str) else verdicts


def _troop_key(name: str) -> str:
    return CAMP_FOLLOWERS if fold(name) == CAMP_FOLLOWERS else troop_named(name)


Number = Annotated[int, Field(ge=-12, le=12)]
Types = Annotated[str, Field(max_length=300), BeforeValidator(_as_text), _read_by(troops_in)]
VerdictText = Annotated[str, Field(max_length=300), _read_by(read_verdict)]
Verdicts = Annotated[list[VerdictText], Field(max_length=30), BeforeValidator(_as_list)]


class ModifiersEntry(Entry):
    general: Number | None = None
    uphill: Number | None = None
    camp: Number | None = None
    overlap: Number | None = None
    bad_going: Number | None = None
    extra_shooter: Number | None = None


class TroopEntry(Entry):
    foot: Number | None = None
    mounted: Number | None = None
    shooting: Number | None = None
    range: Annotated[int, Field(ge=0, le=2000)] | None = None
    ignores_bad_going: bool | None = None
    tied: Verdicts | None = None
    beaten: Verdicts | None = None
    doubled: Verdicts | None = None


class SupportEntry(Entry):
    front: Types
    behind: Types
    bonus: Number
    against: Types = ""
    not_against: Types = ""
    in_bad_going: bool = False
    dies_too: bool = False


class TableFile(Entry):
    name: str = Field("house rules", max_length=100)
    modifiers: ModifiersEntry = ModifiersEntry()
    troops: dict[str, TroopEntry] = Field(default_factory=dict)
    support: Annotated[list[SupportEntry], Field(max_length=50)] | None = None


def read_combat_table(data: dict[str, Any], source: str) -> CombatTable:
    if not data:
        raise Mistake(f"{source}: it is empty. `strategikon combat-table` prints one to start from.")
    changes = checked(TableFile, data, source).model_dump(exclude_none=True)
    table = tomllib.loads(standard_text())
    table["modifiers"] |= changes.pop("modifiers")
    changed: set[str] = set()
    for name, entry in changes.pop("troops").items():
        try:
            troop = _troop_key(name)
        except Mistake as mistake:
            raise Mistake(f"{source}: troops: {mistake}") from None
        if troop in changed:
            raise Mistake(f"{source}: troops: {troop} is given twice. Keep one.")
        changed.add(troop)
        table["troops"][troop] |= entry
    return table_from(table | changes)
