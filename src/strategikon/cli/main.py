"""The `strategikon` command."""

import io
import pkgutil
import sys
from copy import copy
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from strategikon.cli import commands
from strategikon.cli.arguments import Db
from strategikon.cli.output import AsJson, inert
from strategikon.core.errors import Mistake

# The order of `--help`. Panels that are not named here follow, and so do commands within a panel.
_PANELS = ("Games", "Playing", "Umpiring", "Keeping games safe", "Scenarios", "Maps", "Battles", "Diplomacy")
_FOREMOST = ("new", "serve", "play", "show", "order", "log", "advance")


def _plainly(parameters: list[Any]) -> list[Any]:
    """The help would show a switch as if it took a value."""
    for parameter in parameters:
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
    return parameters


class _Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        def place(name: str) -> tuple[int, int]:
            panel = getattr(self.commands[name], "rich_help_panel", None)
            return (*_PANELS, panel).index(panel), (*_FOREMOST, name).index(name)

        return sorted(self.commands, key=place)

    def get_params(self, ctx: Any) -> list[Any]:
        return _plainly(super().get_params(ctx))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """A script may give --db to every command, whether or not it opens a game."""
        command = self.commands.get(cmd_name)
        if command and not any("--db" in parameter.opts for parameter in command.params):
            unused: Any = copy(next(parameter for parameter in self.params if "--db" in parameter.opts))
            unused.hidden, unused.expose_value = True, False
            command.params.append(unused)
        if command:
            _plainly(command.get_params(ctx))
        return command


app = typer.Typer(cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for module in pkgutil.iter_modules(commands.__path__):
    app.add_typer(import_module(f"{commands.__name__}.{module.name}").app)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"strategikon {version('strategikon')}")
        raise typer.Exit


@app.callback()
def _before_the_command(
    context: typer.Context,
    db: Db = None,
    as_json: AsJson = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """The umpire for ancient and medieval map wargames."""
    given = {name: value for name, value in {"db": db, "as_json": as_json}.items() if value}
    context.default_map = {str(context.invoked_subcommand): given}


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        sys.stdout.close()  # or Python would try again as it exits, and complain in its own words
        raise


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a letter shows a stand-in for it.
            stream.reconfigure(errors="replace")
    try:
        try:
            app()
        finally:
            _flush()
    except Mistake as mistake:
        print(inert(str(mistake)), file=sys.stderr)
        sys.exit(1)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # whoever was reading has seen enough
            place = f"{str(error.filename)[:200]}: " if error.filename else ""
            print(inert(f"Stopped unfinished: {place}{error.strerror or error}."), file=sys.stderr)
        sys.exit(1)
