"""Reading the files of a scenario."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time
from itertools import islice, repeat
from pathlib import Path
from typing import Any

from strategikon.core.errors import Mistake
from strategikon.core.frozen import dataclass
from strategikon.core.patterns import regex
from strategikon.core.words import quoted

LARGEST_FILE = 2_000_000  # bytes
DEEPEST = 20  # tables and lists, one within another
# tomllib's time and memory grow with the square of the parts of a key such as a.b.c.
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_ENDLESS_KEY = regex(f"(?:{_KEY_PART}){{{DEEPEST}}}")
# The marks around a block of code in a chat or a forum. Line numbers stay the same without them.
_FENCED = regex(r"(?s)\A(\s*+)```\w*+[ \t]*+(\n.*)```\s*+\Z")


def read_bytes(path: Path, limit: int) -> bytes:
    """Read at most one byte more than the limit, which shows whether the file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Mistake(f"{path}: can't be read: {error.strerror}.") from None


def read_text(path: Path) -> str:
    return as_text(read_bytes(path, LARGEST_FILE), str(path))


def as_text(content: bytes, source: str, limit: int = LARGEST_FILE) -> str:
    if len(content) > limit:
        raise Mistake(f"{source}: too large: the limit is {limit:,} bytes.")
    return unicodedata.normalize("NFC", decoded(content, source))


def decoded(content: bytes, source: str) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Mistake(
            f"{source}: not UTF-8 text. Save it again as UTF-8, for example from Notepad. Save a spreadsheet "
            'as "CSV UTF-8". (In Windows PowerShell, > writes UTF-16.)'
        ) from None


def parse_toml(text: str, source: str) -> dict[str, Any]:
    import tomllib  # slow to import, and a stored scenario is JSON

    from strategikon.scenarios.toml_slips import explain

    text = "\n".join(text.splitlines()).replace("\N{NO-BREAK SPACE}", " ")  # as pasted from a page or a mail
    text = _FENCED.sub(r"\1\2", text)
    if _ENDLESS_KEY.search(text):
        raise _too_deep(source)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise _too_deep(source) from None
    except ValueError as error:
        raise Mistake(f"{source}: {explain(text, str(error))}") from None


@contextmanager
def with_hints(text: str) -> Iterator[None]:
    """Add to a mistake any slip in the file's text that may have caused it."""
    from strategikon.scenarios.toml_slips import hints

    try:
        yield
    except Mistake as mistake:
        if found := list(islice(hints(text, str(mistake)), 3)):
            raise Mistake("\n".join((str(mistake), *found))) from None
        raise


def check_plain(value: object, source: str, keys: tuple[str, ...] = ()) -> None:
    """Refuse dates, huge numbers and deep nesting, because a game stores its scenario as JSON."""
    if len(keys) > DEEPEST:
        raise _too_deep(source)
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else zip(repeat(""), value):
            check_plain(each, source, (*keys, key))
    elif isinstance(value, date | time) or (isinstance(value, int | float) and not abs(value) < 2**63):
        kind = "a date or a time" if isinstance(value, date | time) else "so large a number"
        entry = quoted(".".join(filter(None, keys)))
        raise Mistake(f'{source}: {entry}: no entry takes {kind}. If it is text, put it in "quotes".')


def _too_deep(source: str) -> Mistake:
    return Mistake(f"{source}: its tables and brackets are nested too deeply: the limit is {DEEPEST} levels.")


@dataclass(frozen=True, slots=True)
class Folder:
    """The folder of a scenario's other files. An upload has none, so it can't read the host's files."""

    path: Path | None

    def read(self, name: str) -> str:
        return read_text(self._file(name))

    def read_bytes(self, name: str, limit: int) -> bytes:
        return read_bytes(self._file(name), limit)

    def _file(self, name: str) -> Path:
        if self.path is None:
            raise Mistake(f"This scenario names the file {name}, but must be complete in itself.")
        return self.path / name
