"""Values as the store keeps them: JSON, and compressed JSON for positions."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, Generic, TypeVar

from pydantic import AwareDatetime, Field, TypeAdapter, ValidationError

from strategikon.core.table_dice import Interrupted
from strategikon.umpire.errors import StoreFault

T = TypeVar("T")

# A time far outside these would overflow when it is moved to another time zone.
Moment = Annotated[
    AwareDatetime, Field(gt=datetime(1900, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
]
# Listing every fault in a long run of nonsense would take far more memory than the nonsense does.
FailFastTuple = Annotated[tuple[T, ...], Field(fail_fast=True)]
FailFastList = Annotated[list[T], Field(fail_fast=True)]

LARGEST_SNAPSHOT = 2_000_000  # bytes, unpacked


@dataclass(frozen=True)
class Snapshot(Generic[T]):
    state: T
    interrupted: Interrupted | None = None


adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


def to_json(value: Any) -> str:
    return adapter(type(value)).dump_json(value).decode()


def from_json(kind: type[T], text: str | bytes) -> T:
    try:
        value: T = adapter(kind).validate_json(text)
    except ValidationError:
        raise _damaged() from None
    return value


def snapshot_of(state_type: type[T]) -> type[Snapshot[T]]:
    return Snapshot[state_type]  # type: ignore[valid-type]


def pack(state_type: type[T], snapshot: Snapshot[T]) -> bytes:
    return zlib.compress(adapter(snapshot_of(state_type)).dump_json(snapshot))


def inflate(packed: bytes) -> bytes:
    stream = zlib.decompressobj()
    try:
        text = stream.decompress(packed, LARGEST_SNAPSHOT)
    except zlib.error:
        raise _damaged() from None
    if not stream.eof:
        raise _damaged()
    return text


def unpack(state_type: type[T], packed: bytes) -> Snapshot[T]:
    return from_json(snapshot_of(state_type), inflate(packed))


def _damaged() -> StoreFault:
    return StoreFault("Part of this game's record is damaged, and can't be read. Nothing was changed.")
