"""Printing and saving. Users' text is never read as markup."""

import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.cells import cell_len

from strategikon.cli.columns import laid_out
from strategikon.core.errors import Mistake
from strategikon.core.prompts import Table

if TYPE_CHECKING:
    from rich.console import Console

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def without_controls(text: str) -> str:
    """Remove control characters, which a scenario or an import could use to take over the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def _console(*, stderr: bool = False) -> "Console":
    from rich.console import Console  # slow to import, and JSON doesn't need it

    return Console(stderr=stderr, soft_wrap=True)


def _print_styled(console: "Console", text: str, style: str) -> None:
    from rich.text import Text

    console.print(Text(without_controls(text), style))


def say(text: str = "", style: str = "") -> None:
    if style:
        _print_styled(_console(), text, style)
    else:  # Rich is slow over the many plain lines of a table or a log.
        print(without_controls(text).expandtabs(), flush=True)


def warn(text: str) -> None:
    _print_styled(_console(stderr=True), text, "yellow")


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_table(table: Table) -> None:
    console = _console()
    rows = [[without_controls(cell) for cell in row] for row in (table.columns, *table.rows)]
    say(f"\n{table.title}", "bold")
    for number, (heading, body) in enumerate(laid_out(rows, console.width)):
        say("\n" * bool(number) + "\n".join(heading), "bold")
        rule = ("-" if console.options.ascii_only else "─") * max(map(cell_len, heading + body))
        say("\n".join([rule, *body]))


def save(path: Path, text: str, *, marked: bool = False) -> None:
    """`marked` adds a byte-order mark, which Excel needs in order to read the file as UTF-8."""
    is_new = not path.exists()
    try:
        path.write_text(text, encoding="utf-8-sig" if marked else "utf-8", newline="")
    except OSError as error:
        if is_new and path.is_file():
            path.unlink()  # Someone could mistake a half-written export for a whole one.
        raise Mistake(f"{path} can't be written: {error.strerror}.") from None


def print_or_save(text: str, path: Path | None, as_json: bool) -> None:
    """An export goes to a new file. With no path, or "-", it is printed."""
    if path is None or str(path) == "-":
        print(text)
        return
    check_free(path)
    save(path, f"{text}\n")
    if as_json:
        print_json({"file": str(path)})
    else:
        say(f"Wrote {path}.")


def save_report(path: Path, text: str) -> None:
    save(path, text, marked=True)
    warn(f"Wrote {path}.")


def check_free(*paths: Path) -> None:
    for path in paths:
        if path.exists():
            raise Mistake(f"{path} already exists, and was left alone. Choose another name.")
