"""The orders that a form stands for."""

import re
from collections import defaultdict
from collections.abc import Iterator

from strategikon.core.errors import Mistake
from strategikon.core.reading import LONGEST_ORDERS
from strategikon.core.words import quoted
from strategikon.web.forms.sent import Sent

_MOST_TIMES = 999


def orders_in(sent: Sent) -> str:
    picks = [order for _, order in sent.under("menu") if order]
    return "\n".join([*_losses(sent), *_stepped(sent), *picks, *_phrase(sent), *sent.all("text")])


def _stepped(sent: Sent) -> list[str]:
    counts = [(order, _count(times)) for order, times in sent.under("times")]
    if sum((len(order) + 1) * count for order, count in counts) > LONGEST_ORDERS:
        raise Mistake(f"Those orders come to over {LONGEST_ORDERS:,} characters, which is the limit.")
    return [order for order, count in counts for _ in range(count)]


def _count(typed: str) -> int:
    if not re.fullmatch(r"[0-9]{0,3}", typed.strip()):
        raise Mistake(f"{quoted(typed)} is not a number from 0 to {_MOST_TIMES}.")
    return int(typed.strip() or 0)


def _phrase(sent: Sent) -> Iterator[str]:
    if template := sent["template"]:
        blanks = dict(sent.under("blank"))
        # A gap's text is used once, so that no template can multiply it.
        yield re.sub(r"\{(\w+)\}", lambda gap: " ".join(blanks.pop(gap[1], "").split()), template)


def _losses(sent: Sent) -> Iterator[str]:
    """Each box of a table battle's form is named after the order that its elements complete."""
    lost: dict[str, list[str]] = defaultdict(list)
    for order, element in sent.under("lost"):
        lost[order] += [element] if element else []
    for order, elements in lost.items():
        yield f"{order} {', '.join(elements) or 'nothing'}"
