"""The `strategikon` command."""

# ruff: noqa: E402
import gc

# Imports make many objects and little garbage. Searching them, now and at exit, slows every command.
# Opening a large campaign makes just over 100,000, and must not set off a search.
gc.set_threshold(200_000, 1)

import atexit
import io
import os
import pkgutil
import sys
from collections.abc import MutableMapping
from copy import copy
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperGroup
from typer.main import get_group

from strategikon.cli import commands
from strategikon.cli.arguments import Db
from strategikon.cli.output import AsJson, without_controls
from strategikon.core.errors import Mistake

# `--help` lists these panels and commands first, in this order.
_PANELS = ("Games", "Playing", "Umpiring", "Keeping games safe", "Scenarios", "Maps", "Battles", "Diplomacy")
_FIRST_COMMANDS = ("new", "serve", "play", "show", "order", "log", "advance")
_FIRST_MODULES = ("playing", "games", "umpiring")  # A command is looked for in these before the others.


def _tidy_help(parameters: list[Any]) -> list[Any]:
    """Make `--help` name each value, in place of a Python type such as `<str>`."""
    for parameter in parameters:
        kind = getattr(parameter, "type_descriptor", None) or parameter.type  # Older Typers have `type`.
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
        elif not parameter.metavar and not getattr(kind, "choices", None):
            parameter.metavar = parameter.name.upper()
        if isinstance(parameter, TyperArgument):
            vars(parameter)["display_type_rich"] = lambda ctx: None  # Typer has no setting for this.
    return parameters


class _Commands(TyperGroup):
    """The commands of every module in `cli/commands`. Running one loads modules only until it is found."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        modules = [module.name for module in pkgutil.iter_modules(commands.__path__)]
        self._unloaded = sorted(modules, key=lambda name: (*_FIRST_MODULES, name).index(name))

    def _load(self, until: str | None = None) -> MutableMapping[str, Any]:
        while self._unloaded and until not in self._loaded:
            module = import_module(f"{commands.__name__}.{self._unloaded.pop(0)}")
            self._loaded.update(get_group(module.app).commands)
        return self._loaded

    @property
    def commands(self) -> MutableMapping[str, Any]:
        return self._load()

    @commands.setter
    def commands(self, loaded: MutableMapping[str, Any]) -> None:
        self._loaded = loaded

    def list_commands(self, ctx: Any) -> list[str]:
        def place(name: str) -> tuple[int, int, str]:
            command = self.commands[name]
            panel, module = command.rich_help_panel, command.callback.__module__
            return (*_PANELS, panel).index(panel), (*_FIRST_COMMANDS, name).index(name), module

        return sorted(self.commands, key=place)

    def get_params(self, ctx: Any) -> list[Any]:
        return _tidy_help(super().get_params(ctx))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        """A script may give --db to every command, whether or not it opens a game."""
        command = self._load(until=cmd_name).get(cmd_name)
        if command and not any("--db" in parameter.opts for parameter in command.params):
            unused: Any = copy(next(parameter for parameter in self.params if "--db" in parameter.opts))
            unused.hidden, unused.expose_value = True, False
            command.params.append(unused)
        if command:
            _tidy_help(command.get_params(ctx))
        return command


app = typer.Typer(cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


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
        sys.stdout.close()  # Otherwise Python tries again as it exits, and prints its own error.
        raise


def main() -> None:
    atexit.register(gc.freeze)
    # We use none, and to look for them pydantic reads a file of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that can't show a letter shows `?` instead.
            stream.reconfigure(errors="replace")
    try:
        try:
            app()
        finally:
            _flush()
    except Mistake as mistake:
        print(without_controls(str(mistake)), file=sys.stderr)
        sys.exit(1)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # A closed pipe only means that the reader stopped.
            place = f"{str(error.filename)[:200]}: " if error.filename else ""
            print(without_controls(f"Stopped unfinished: {place}{error.strerror or error}."), file=sys.stderr)
        sys.exit(1)
