"""Values as the store keeps them: JSON, and compressed JSON for positions."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from strategikon.core.table_dice import Interrupted
from strategikon.umpire.errors import StoreFault

T = TypeVar("T")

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
