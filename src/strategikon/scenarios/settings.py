"""The numbers of the base game and of modules, as a scenario sets them."""

from collections.abc import Hashable, Mapping
from dataclasses import MISSING, fields
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_origin, get_type_hints

from pydantic import AfterValidator, BaseModel, Field, create_model

from strategikon.core.errors import Mistake
from strategikon.scenarios.schema import Entry, checked

LARGEST_NUMBER = 1000
T = TypeVar("T")


def _in_range(value: Any) -> Any:
    if isinstance(value, Mapping):
        for each in value.values():
            _in_range(each)
    elif isinstance(value, int) and not 0 <= value <= LARGEST_NUMBER:
        raise ValueError(f"numbers here are from 0 to {LARGEST_NUMBER}, not {value}.")
    return value


def bounded(kind: Any) -> Any:
    """Keeps a type's numbers in range, unless it is Annotated, as a modifier with a sign must be."""
    return kind if get_origin(kind) is Annotated else Annotated[kind, AfterValidator(_in_range)]


@cache
def _model_of(settings: Any) -> type[BaseModel]:
    hints = get_type_hints(settings, include_extras=True)
    keys: dict[str, Any] = {
        each.name: (
            bounded(hints[each.name]),
            each.default if each.default_factory is MISSING else Field(default_factory=each.default_factory),
        )
        for each in fields(settings)
    }
    return create_model(settings.__name__, __base__=Entry, **keys)


def settings_from(settings: type[T], table: object, source: str) -> T:
    """A dataclass of settings, from its table in a scenario."""
    entry = checked(_model_of(cast(Hashable, settings)), table, source)
    try:
        return settings(**{name: getattr(entry, name) for name in entry.model_fields_set})
    except ValueError as error:
        raise Mistake(f"{source}: {error}") from None
