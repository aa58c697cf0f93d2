"""What the commands for stored games have in common."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from strategikon.core.errors import Mistake

if TYPE_CHECKING:
    from strategikon.umpire.storage.store import Store

GameName = Annotated[str, typer.Argument(metavar="GAME", help="The game's name.")]
SeatName = Annotated[str, typer.Argument(metavar="SEAT", help="A realm or a power, or `umpire`.")]
ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A built-in name, or a file.")]
Words = Annotated[list[str] | None, typer.Argument(metavar="TEXT", help="`-` reads standard input.")]
AsSeat = Annotated[
    str | None,
    typer.Option("--as", metavar="SEAT", help="What this seat knows; `umpire` knows all."),
]
Db = Annotated[
    Path | None,
    typer.Option(
        "--db", metavar="FILE", help="The file of games; else STRATEGIKON_DB, else your data folder."
    ),
]
Options = Annotated[list[str] | None, typer.Option("--option", metavar="NAME", help="Switch an option on.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a number, as in years=5.")
]

# Orders such as "A PAR -> BUR" and "gold -3" have words that look like options.
FREE_TEXT = {"ignore_unknown_options": True}


def open_store(db: Path | None, *, create: bool = False) -> "Store":
    from strategikon.umpire.storage.database import default_path
    from strategikon.umpire.storage.store import Store

    path = db or default_path()
    if not create and not path.exists():
        raise Mistake(f"There are no games yet in {path}. Start one with `strategikon new`.")
    return Store(path)


def typed_text(words: list[str] | None) -> str:
    """The shell splits an order into words. But if the first is a quoted phrase, each is an order."""
    from strategikon.scenarios.files import LARGEST_FILE, as_text

    words = words or []
    if words == ["-"]:
        return as_text(file_content(Path("-"), LARGEST_FILE), "Standard input")
    if unknown := [word for word in words if word.startswith("--") and word[2:3].isalpha()]:
        raise Mistake(f"There is no option {unknown[0]}. See --help.")
    return ("\n" if words and " " in words[0].strip() else " ").join(words)


def file_content(path: Path, limit: int) -> bytes:
    """At most one byte more than the limit. `-` is standard input."""
    from strategikon.scenarios.files import read_bytes

    return sys.stdin.buffer.read(limit + 1) if str(path) == "-" else read_bytes(path, limit)
