"""Keeping answers about a position. A step replaces few parts of a state, so most answers still hold."""

from collections.abc import Callable, Mapping
from functools import wraps
from operator import attrgetter, is_
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
R = TypeVar("R")

_MOST_KEPT = 256  # answers, for one campaign's rules


def kept(*fields: str) -> Callable[[F], F]:
    """For a function of a position that reads only these fields of its state, or with none, all of it.

    It is called again only when one of them has been replaced. Nobody may change what it returns.
    """
    parts_of: Callable[[Any], Any] = attrgetter(*fields) if fields else lambda state: state
    one_part = len(fields) <= 1  # then `parts_of` gives no tuple

    def decorate(work: F) -> F:
        @wraps(work)
        def answer(position: Any, *arguments: Any) -> Any:
            answers, parts = position.house.answers, parts_of(position.state)
            key = (work, arguments) if arguments else work
            last = answers.get(key)
            if last is None or not (last[0] is parts if one_part else all(map(is_, last[0], parts))):
                if len(answers) >= _MOST_KEPT:
                    answers.clear()
                last = answers[key] = parts, work(position, *arguments)
            return last[1]

        return cast(F, answer)

    return decorate


def for_each(position: Any, work: Callable[..., R], arguments: Mapping[str, tuple[Any, ...]]) -> dict[str, R]:
    """What `work` returns for each name's arguments, of which the first is a record such as a realm.

    It is called again only if that record has been replaced, or another argument differs.
    """
    before, known = position.house.answers.get(work, ({}, {}))
    found = {}
    for name, each in arguments.items():
        last = before.get(name)
        found[name] = known[name] if last and last[0] is each[0] and last == each else work(*each)
    position.house.answers[work] = arguments, found
    return found


def last_kept(work: F) -> F:
    """For a function of pages that seldom change. It is called again only when its arguments differ.

    Unlike `lru_cache`, this takes arguments that have no hash. Nobody may change what it returns.
    """
    last: tuple[object, Any] = None, None

    @wraps(work)
    def answer(*arguments: Any) -> Any:
        nonlocal last
        known = last  # another thread may replace it
        if known[0] != arguments:
            known = last = arguments, work(*arguments)
        return known[1]

    return cast(F, answer)
