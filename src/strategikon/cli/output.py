"""Printing and saving. Users' text stays text: nothing here reads markup."""

import json
import re
from pathlib import Path
from typing import Annotated

import typer
from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from strategikon.core.errors import Mistake
from strategikon.core.prompts import Table

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON and nothing else.")]


def inert(text: str) -> str:
    """Without the control characters by which a scenario or an import could take over the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def say(text: str = "", style: str = "") -> None:
    Console(soft_wrap=True).print(Text(inert(text), style))


def warn(text: str) -> None:
    Console(stderr=True, soft_wrap=True).print(Text(inert(text), "yellow"))


def print_json(value: object) -> None:
    print(json.dumps(value))


def print_table(table: Table) -> None:
    grid = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in table.columns:
        grid.add_column(Text(inert(column)), overflow="fold")
    for row in table.rows:
        grid.add_row(*(Text(inert(cell)) for cell in row))
    say(f"\n{table.title}", "bold")
    Console().print(grid)


def save(path: Path, text: str, *, marked: bool = False) -> None:
    """`marked` puts a byte-order mark at its head, without which Excel would not read it as UTF-8."""
    is_new = not path.exists()
    try:
        path.write_text(text, encoding="utf-8-sig" if marked else "utf-8", newline="")
    except OSError as error:
        if is_new and path.is_file():
            path.unlink()  # half an export must never be trusted
        raise Mistake(f"{path} can't be written: {error.strerror}.") from None


def check_free(*paths: Path) -> None:
    for path in paths:
        if path.exists():
            raise Mistake(f"{path} is there already, and was left alone. Choose another name.")
