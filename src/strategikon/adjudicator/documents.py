"""JSON as people save it."""

import json
import re
from collections.abc import Iterator

from strategikon.core.errors import Mistake

_BETWEEN = re.compile(r"[\s,]*")


def documents(text: str, source: str) -> Iterator[tuple[str, object]]:
    """Each JSON value in a text, and where it is. They may be one a line, spread out, or in a list."""
    decoder, at, line, counted = json.JSONDecoder(), 0, 1, 0
    while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
        line += text.count("\n", counted, gap.end())
        counted = gap.end()
        try:
            value, at = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            raise Mistake(f"{source}: not JSON: {error}.") from None
        for document in value if isinstance(value, list) else [value]:
            yield f"{source}, line {line}", document
