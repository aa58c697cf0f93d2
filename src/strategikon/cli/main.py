"""The `strategikon` command."""

import io
import pkgutil
import sys
from importlib import import_module

import typer

from strategikon.cli import commands
from strategikon.core.errors import Mistake

app = typer.Typer(
    help="The umpire for ancient and medieval map wargames.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(import_module(f"{commands.__name__}.{module.name}").app)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a letter shows a stand-in for it.
            stream.reconfigure(errors="replace")
    try:
        app()
    except Mistake as mistake:
        print(mistake, file=sys.stderr)
        sys.exit(1)
