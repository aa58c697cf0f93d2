"""Text as players type or paste it."""

import re
import unicodedata
from collections.abc import Iterable

from strategikon.core.errors import Mistake
from strategikon.core.names import fold
from strategikon.core.reading import lines_of

_COMMENT_OR_LIST_NUMBER = re.compile(r"^ *(?:#.*|[0-9]{1,2}[.)] +(?=[^\W\d]))", re.MULTILINE)
_TITLE_WORDS = {"orders", "order", "for", "from", "in", "my", "of", "our", "s", "the"}


def plain(text: str, longest: int, what: str) -> str:
    """Without control characters, which could take over the terminal of whoever reads it."""
    if len(text) > longest:
        raise Mistake(f"{what} may be at most {longest:,} characters long.")
    lines = text.expandtabs(1).splitlines()
    kept = ("".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs")) for line in lines)
    return "\n".join(kept).strip()


def order_lines(text: str, longest: int, what: str) -> list[str]:
    return lines_of(_COMMENT_OR_LIST_NUMBER.sub("", plain(text, longest, what)))


def is_title(line: str, names: Iterable[str]) -> bool:
    """Such as "French orders, spring 1380". Any other word might be a misspelt order, or the wrong turn."""
    return set(fold(line).split()) <= _TITLE_WORDS.union(*(fold(name).split() for name in names))
