"""Looking at scenarios."""

from typing import TYPE_CHECKING

import typer

from strategikon.cli.arguments import Db, Options, ScenarioName, Settings
from strategikon.cli.output import AsJson, print_json, say, warn
from strategikon.core.words import counted

if TYPE_CHECKING:
    from strategikon.scenarios.scenario import Scenario

app = typer.Typer()
PANEL = "Scenarios"


@app.command(rich_help_panel=PANEL)
def scenarios(as_json: AsJson = False, db: Db = None) -> None:
    """List the built-in scenarios, with their options."""
    from strategikon.scenarios.loading import built_in, load

    loaded = [load(name) for name in built_in()]
    if as_json:
        print_json(list(map(_facts, loaded)))
        return
    for scenario in loaded:
        _describe(scenario)
        say()


@app.command(rich_help_panel=PANEL)
def check(
    scenario: ScenarioName,
    option: Options = None,
    setting: Settings = None,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Check a scenario, and say what is wrong with it."""
    from strategikon.scenarios.loading import load

    loaded = load(scenario, option or (), setting or ())
    for warning in loaded.warnings:
        warn(f"Warning: {warning}")
    if as_json:
        print_json({"ok": True, **_facts(loaded), "warnings": loaded.warnings})
        return
    _describe(loaded)
    say(f"{scenario} is ready to play.", "green")


def _options(scenario: "Scenario") -> dict[str, str]:
    return {name: str(changes.get("about", "")) for name, changes in scenario.data.get("options", {}).items()}


def _facts(scenario: "Scenario") -> dict[str, object]:
    facts = {key: getattr(scenario, key) for key in ("name", "title", "game", "description")}
    return {**facts, "seats": scenario.rules.seats, "options": _options(scenario)}


def _describe(scenario: "Scenario") -> None:
    seats = scenario.rules.seats
    say(f"{scenario.name}: {scenario.title}", "bold")
    if scenario.description:
        say(f"  {' '.join(scenario.description.split())}")
    say(f"  {counted(len(seats), 'seat')}: {', '.join(seats)}")
    for name, about in _options(scenario).items():
        say(f"  --option {name}{f': {about}' if about else ''}", "dim")
