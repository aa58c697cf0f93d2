"""Values as the store keeps them: JSON, and compressed JSON for positions."""

import zlib
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache, lru_cache
from typing import Annotated, Any, Generic, TypeVar

import pydantic_core
from pydantic import AwareDatetime, Field, TypeAdapter, ValidationError

from strategikon.core.dealings import Dealings
from strategikon.core.frozen import dataclass
from strategikon.core.kinds import kind_of
from strategikon.core.rules import Rules
from strategikon.core.stored_fields import Deferred
from strategikon.core.table_dice import Interrupted
from strategikon.umpire.errors import StoreFault
from strategikon.umpire.storage.migrations import FORMAT

T = TypeVar("T")

# A time far outside these would overflow when it is moved to another time zone.
Moment = Annotated[
    AwareDatetime, Field(gt=datetime(1900, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
]

LARGEST_SNAPSHOT = 2_000_000  # bytes, unpacked


@dataclass(frozen=True)
class Snapshot(Generic[T]):
    state: T
    interrupted: Deferred[Interrupted] | None = None
    format: int = FORMAT
    dealings_before: Deferred[Dealings] | None = None  # as they were just before the step, for a rewind
    amended: int = 0  # the step whose snapshot has the scenario in force; 0 for the game's first scenario
    # Only in an amendment's own step: the scenario's top-level keys that differ from the first scenario's.
    changes: dict[str, Any] | None = None


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def to_json(value: Any) -> str:
    return adapter(type(value)).dump_json(value).decode()


def from_json(kind: type[T], text: str | bytes) -> T:
    try:
        value: T = adapter(kind).validate_json(text)
    except ValidationError:
        raise _damaged() from None
    return value


def _snapshot_adapter(state_type: type[T]) -> TypeAdapter[Snapshot[T]]:
    return adapter(Snapshot[state_type])  # type: ignore[valid-type]


def pack(state_type: type[T], snapshot: Snapshot[T]) -> bytes:
    return zlib.compress(_snapshot_adapter(state_type).dump_json(snapshot))


def decompress(packed: bytes) -> bytes:
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(packed, LARGEST_SNAPSHOT)
    except zlib.error:
        raise _damaged() from None
    if not stream.eof:
        raise _damaged()
    return text


@lru_cache(maxsize=16)  # a request opens its game several times, and a position is never changed
def unpack(rules: Rules[T], packed: bytes) -> Snapshot[T]:
    return read_snapshot(rules, decompress(packed))


def read_snapshot(rules: Rules[T], text: bytes) -> Snapshot[T]:
    """An old position is upgraded as it is read. Its stored bytes never change, since seals cover them."""
    try:
        stored = pydantic_core.from_json(text)
        if stored.get("amended"):  # it may have tasks of rules that the game did not begin with
            kind_of(rules).import_all_rules()
        for version in range(max(1, stored.pop("format", 1)), FORMAT):
            stored["state"] = rules.upgrade(stored["state"], version)
        return _snapshot_adapter(rules.state_type).validate_python(stored)
    except (ValueError, LookupError, TypeError, AttributeError):  # its shape doesn't match its format
        raise _damaged() from None


def _damaged() -> StoreFault:
    return StoreFault("Part of this game's record is damaged, and can't be read. Nothing was changed.")
