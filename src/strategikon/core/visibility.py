"""Secrecy by default: a field of a state is hidden from every seat until the rules name it as visible."""

from collections.abc import Collection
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
    read, names, defaults = _withheld(record.__class__, public, *filtered)  # type: ignore[arg-type]
    shown = (*filtered.values(), *defaults)
    if not names or read(record) == (shown if len(names) > 1 else shown[0]):
        return record
    # This is twice as quick as dataclasses.replace, and every view of a game needs it.
    values = {name: getattr(record, name) for name in _names(record.__class__)}  # type: ignore[arg-type]
    values |= {name: value for name, value in zip(names, shown, strict=True) if value != values[name]}
    return record.__class__(*values.values())


@cache
def _names(kind: Any) -> tuple[str, ...]:
    return tuple(each.name for each in fields(kind))


@cache
def _withheld(kind: Any, public: str, *filtered: str) -> tuple[Any, tuple[str, ...], list[Any]]:
    """How to read the filtered and then the hidden fields, their names, and the hidden ones' defaults."""
    hidden = [each for each in fields(kind) if each.name not in (*public.split(), *filtered)]
    if bare := [each.name for each in hidden if each.default is each.default_factory is MISSING]:
        raise TypeError(f"{kind.__name__}.{bare[0]} is not declared visible, so it needs a default.")
    names = *filtered, *(each.name for each in hidden)
    defaults = [e.default if e.default_factory is MISSING else e.default_factory() for e in hidden]
    return names and attrgetter(*names), names, defaults
