"""Reading typed orders against a prompt's choices."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from strategikon.core.errors import Ambiguous, Illegal, Mistake, Unreadable
from strategikon.core.names import fold, matches, suggestion
from strategikon.core.prompts import Answer, Commands, Menu, Prompt, spelling
from strategikon.core.words import listed, quoted

LONGEST_ORDERS = 20_000  # characters at a time
A_NUMBER = "0"  # among a prompt's verbs, it stands for any word that begins with a digit


class TooFew(Illegal):
    """A menu needs more picks than it has. Each of them may be legal."""

    picks: Sequence[str] = ()


def lines_of(text: str) -> list[str]:
    """Orders are separated by line ends or semicolons. A run of spaces becomes one."""
    if len(text) > LONGEST_ORDERS:
        raise Mistake(f"Those orders are too long: the limit is {LONGEST_ORDERS:,} characters at a time.")
    parts = []
    for line in text.replace("\r", "\n").split("\n"):
        if ";" not in line:
            parts.append(line)
            continue
        quote = line[: len(line) - len(line.lstrip("> "))]  # each part of a quoted line is quoted
        parts += [quote + part for part in line.removeprefix(quote).split(";")]
    return [" ".join(part.split()) for part in parts if fold(part)]


def verb_of(line: str) -> str:
    word = fold(line).partition(" ")[0]
    return A_NUMBER if word[:1].isdigit() else word


def after_verb(line: str) -> str:
    return re.sub(r"^\W*\w+[\s:]*", "", line).strip()


def prompt_for(line: str, prompts: Sequence[Prompt]) -> Prompt | None:
    """The first prompt that knows the line's verb, or failing that the first that takes any text."""
    verb = verb_of(line)
    knowing = (prompt for prompt in prompts if verb in prompt.verbs)
    return next(knowing, None) or next((prompt for prompt in prompts if not prompt.verbs), None)


def choose(prompt: Prompt, line: str) -> Any:
    """The command of the choice that a line stands for."""
    orders = prompt.offered()
    if line in orders:
        return orders[line]
    found = matches(line, orders)
    if len(found) == 1:
        return orders[found[0]]
    if found:
        raise Ambiguous(f"{quoted(line)} could be {listed(map(quoted, found), 'or')}. Say which.")
    raise Unreadable(f"{quoted(line)} is not one of the choices. {suggestion(line, orders)}".strip())


def assemble(prompt: Prompt, commands: Iterable[object], earlier: Answer = ()) -> Commands:
    """A whole answer from some choices. A menu that they leave alone keeps its earlier or default picks."""
    chosen = spelling(commands)
    answer: list[str] = []
    for menu in prompt.menus:
        times = {choice.order: choice.times for choice in menu.choices}
        new = [order for order in chosen if order in times]
        old = [order for order in earlier if order in times]
        if not new:
            picks = old or [order for order in prompt.default if order in times and menu.least]
        elif menu.least == 0 and menu.most > 1 and max(times.values()) == 1:
            picks = list(dict.fromkeys(old + new))  # tick boxes add up
        else:
            picks = new
        _check(menu, picks, times, prompt.rule)
        answer += picks
    return prompt.commands(tuple(answer))


def _check(menu: Menu, picks: list[str], times: dict[str, int], rule: str) -> None:
    if not menu.least <= len(picks) <= menu.most:
        wanted = str(menu.most) if menu.least == menu.most else f"{menu.least} to {menu.most}"
        reason = f"{menu.title}: choose {wanted}, not {len(picks)}."
        if len(picks) > menu.most:
            raise Illegal(reason, rule)
        too_few = TooFew(reason, rule)
        too_few.picks = picks
        raise too_few
    if len(picks) > 1:
        for order, count in Counter(picks).items():
            if count > times[order]:
                raise Illegal(f"{quoted(order)}: at most {times[order]}, not {count}.", rule)
