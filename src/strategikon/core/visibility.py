"""Secrecy by default: a field of a state is hidden from every seat until the rules name it as visible."""

from collections.abc import Callable, Collection
from dataclasses import MISSING, fields
from functools import cache
from operator import attrgetter
from typing import Any, TypeVar

from strategikon.core.prompts import UMPIRE

R = TypeVar("R")


def may_see(seat: str | None, audience: Collection[str] | None) -> bool:
    """The one test of secrecy for events, prompts and orders. An audience of None is everyone."""
    return audience is None or seat == UMPIRE or seat in audience


def only(record: R, public: str, **filtered: Any) -> R:
    """A dataclass with its `public` fields, and the `filtered` ones as given. The rest get their defaults."""
    values_of, places, defaults = _layout(record.__class__, public, *filtered)  # type: ignore[arg-type]
    if not places:
        return record
    values, is_same = list(values_of(record)), True
    for place, value in zip(places, (*filtered.values(), *defaults), strict=True):
        if value is not values[place] and value != values[place]:
            values[place], is_same = value, False
    return record if is_same else record.__class__(*values)


@cache
def _layout(kind: Any, public: str, *filtered: str) -> tuple[Callable[[Any], Any], list[int], list[Any]]:
    """How to read all the fields, the places of the filtered and then the hidden ones, and their defaults."""
    names = [each.name for each in fields(kind)]
    hidden = [each for each in fields(kind) if each.name not in (*public.split(), *filtered)]
    if bare := [each.name for each in hidden if each.default is each.default_factory is MISSING]:
        raise TypeError(f"{kind.__name__}.{bare[0]} is not declared visible, so it needs a default.")
    places = [names.index(name) for name in (*filtered, *(each.name for each in hidden))]
    defaults = [e.default if e.default_factory is MISSING else e.default_factory() for e in hidden]
    values_of = attrgetter(*names) if len(names) > 1 else lambda record: [getattr(record, names[0])]
    return values_of, places, defaults
