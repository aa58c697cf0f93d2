"""Annotations for the fields of stored records, which say how pydantic is to check them."""

from functools import cache, partial
from typing import Annotated, Any, NewType, TypeVar, cast

from pydantic import ConfigDict, Field, GetPydanticSchema, TypeAdapter
from pydantic_core import core_schema

T = TypeVar("T")

# These stop at the first bad item. Listing every error could take far more memory than the input does.
FailFastTuple = Annotated[tuple[T, ...], Field(fail_fast=True)]
FailFastList = Annotated[list[T], Field(fail_fast=True)]


@cache
def _adapter(kind: Any, unknown_keys: Any) -> TypeAdapter[Any]:
    # An adapter of a bare dataclass takes no config.
    return TypeAdapter(cast(Any, NewType("Stored", kind)), config=ConfigDict(extra=unknown_keys))


def _read(kind: Any, stored: Any, info: core_schema.ValidationInfo) -> Any:
    """Where the record around it refuses unknown keys, as an export does, so does this."""
    return _adapter(kind, (info.config or {}).get("extra_fields_behavior")).validate_python(stored)


def _write(kind: Any, value: Any, info: Any) -> Any:
    return _adapter(kind, None).dump_python(value, mode=info.mode, exclude_defaults=info.exclude_defaults)


def _schema(kind: Any, handler: Any) -> core_schema.CoreSchema:
    writer = core_schema.plain_serializer_function_ser_schema(partial(_write, kind), info_arg=True)
    return core_schema.with_info_plain_validator_function(partial(_read, kind), serialization=writer)


# It is checked and stored like a plain T. To keep start-up short, T's schema is built only for a value.
Deferred = Annotated[T, GetPydanticSchema(_schema)]
