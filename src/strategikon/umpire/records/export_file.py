"""The format of an exported game, and reading one within the size limits."""

import base64
import codecs
import hashlib
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Annotated, Any, Final, Literal, Self, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, GetPydanticSchema, ValidationError

from strategikon.core.errors import Mistake
from strategikon.core.stored_fields import FailFastList, FailFastTuple
from strategikon.core.words import quoted
from strategikon.scenarios.files import decoded
from strategikon.scenarios.scenario import Data
from strategikon.umpire.club import bookmarks, press
from strategikon.umpire.records.reports import VIEW
from strategikon.umpire.records.splitting import LazyList, SplitFile, TooLarge, split
from strategikon.umpire.storage.album import WriteUp
from strategikon.umpire.storage.migrations import FORMAT
from strategikon.umpire.storage.packing import adapter
from strategikon.umpire.storage.settings import GameSettings
from strategikon.umpire.storage.steps import PhaseScores, Step, StoredStep, scenario_seal

GAME: Final = "strategikon game"
LARGEST_EXPORT = 500_000_000  # bytes; docs/limits.md says why
_MOST_FAULTS = 1_000
_FOREIGN = "That file is not a Strategikon export"

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")

# It is a list when it is written, and a LazyList when it is read from the top level of a file.
_LongList = Annotated[
    Sequence[T],
    GetPydanticSchema(lambda kind, schema: schema(FailFastList[get_args(kind)[0]])),  # type: ignore[misc]
]


class _Header(BaseModel):
    format: str = ""
    version: int = 0
    phases: Any = None  # only a saved game of PyPI's `diplomacy` has these


class _StrictModel(BaseModel):
    model_config = ConfigDict(extra="forbid", ser_json_inf_nan="constants")


class ExportedStep(_StrictModel):
    step: Step
    standings: PhaseScores | None = None
    seal: str
    snapshot: str  # JSON, compressed by zlib, in base 64

    @classmethod
    def of(cls, row: StoredStep) -> Self:
        snapshot = base64.b64encode(row.snapshot).decode()
        return cls(step=row.step, standings=row.scores, seal=row.seal, snapshot=snapshot)

    def decoded(self) -> StoredStep:
        try:
            return StoredStep(
                self.step, base64.b64decode(self.snapshot, validate=True), self.seal, self.standings
            )
        except ValueError:
            raise damaged(f"the position of step {self.step.number} can't be read") from None


class ExportedWriteUp(_StrictModel):
    write_up: WriteUp
    jpegs: FailFastTuple[str]  # its photographs, in base 64


class ExportedGame(_StrictModel):
    scenario_name: str
    scenario: dict[str, Any]
    secret: str
    positions_seal: str
    desk: GameSettings
    steps: _LongList[ExportedStep]
    messages: _LongList[press.Message]
    write_ups: _LongList[ExportedWriteUp] = []
    links: dict[str, str]
    bookmarks: dict[str, bookmarks.Bookmark]


class Export(ExportedGame):
    format: Literal["strategikon game"]
    version: int
    side_games: _LongList[tuple[str, ExportedGame]]  # each with the end of its name


class ExportedView(BaseModel):
    secret: str | None
    steps: _LongList[Step]


def positions_seal(scenario: Data, rows: Iterable[StoredStep]) -> str:
    """The rules trust their positions, and an edited one can't be proved safe, so edits must be detected."""
    digest = hashlib.sha256(scenario_seal(scenario).encode())
    for row in rows:
        digest.update(row.snapshot)
    return digest.hexdigest()


def _split(content: bytes) -> SplitFile:
    if len(content) > LARGEST_EXPORT:
        raise TooLarge(f"{LARGEST_EXPORT:,} bytes")
    return split(content)


def limit_passed(content: bytes) -> str | None:
    try:
        _split(content)
    except TooLarge as fault:
        return fault.limit
    return None


def identify_export(content: bytes) -> tuple[str, SplitFile]:
    """Return which kind of export this is, and the file split into parts."""
    if content.startswith(b"SQLite format 3"):
        raise Mistake(f"{_FOREIGN}, but a database. `strategikon restore` puts a backup in place.")
    if content.startswith(codecs.BOM_UTF16_LE):  # it can't be split, so this refusal must come first
        decoded(codecs.BOM_UTF16_LE, "That file")
    file = _split(content)
    text = _utf8(file.outline)
    try:
        header = _Header.model_validate_json(text)
    except ValidationError:
        raise Mistake(f"{_FOREIGN}, or is cut short: it isn't whole JSON.") from None
    if header.format not in (GAME, VIEW):
        hint = " It looks like a saved game of Diplomacy, which `strategikon import-diplomacy` imports."
        raise Mistake(f"{_FOREIGN}.{'' if header.phases is None else hint}")
    if header.version > FORMAT:
        raise Mistake(
            f"That export is from a newer Strategikon (format {header.version}; this one reads {FORMAT}). "
            "Upgrade Strategikon to open it."
        )
    return header.format, file


def _utf8(part: bytes) -> bytes:
    return decoded(part, "That file").encode()  # one emoji would make a str four times as large


def parsed(model: type[M], file: SplitFile) -> M:
    """The long lists are parsed as they are read, so reading one may raise a Mistake too."""
    outline: M = _validated(model, file.outline)
    lists = {
        name: LazyList(file.content, bounds, partial(_item, get_args(field.annotation)[0], name))
        for name, field in model.model_fields.items()
        if (bounds := file.lists.get(name))
    }
    return outline.model_copy(update=lists)


def _item(kind: Any, name: str, number: int, text: bytes) -> Any:
    return _validated(kind, text, name, number)


def _validated(kind: Any, text: bytes, *place: object) -> Any:
    try:
        return adapter(kind).validate_json(_utf8(text))
    except ValidationError as error:
        if error.error_count() > _MOST_FAULTS:
            raise damaged(f"it has {error.error_count():,} faults") from None
        first = error.errors()[0]
        raise damaged(f"at {quoted('.'.join(map(str, (*place, *first['loc']))))}: {first['msg']}") from None


def damaged(fault: str) -> Mistake:
    return Mistake(f"That export is damaged: {fault}. Nothing was changed.")
