"""Looking at scenarios."""

from typing import TYPE_CHECKING

import typer

from strategikon.cli.arguments import Options, ScenarioName, Settings
from strategikon.cli.output import AsJson, print_json, say, warn
from strategikon.core.errors import Mistake
from strategikon.core.words import counted, quoted

if TYPE_CHECKING:
    from strategikon.scenarios.scenario import Scenario

app = typer.Typer()
PANEL = "Scenarios"


@app.command(rich_help_panel=PANEL)
def scenarios(as_json: AsJson = False) -> None:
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
    scenario: ScenarioName, option: Options = None, setting: Settings = None, as_json: AsJson = False
) -> None:
    """Check a scenario and each of its options, and say what is wrong with it."""
    from strategikon.scenarios.loading import load

    loaded = load(scenario, option or (), setting or ())
    for name in loaded.options:
        try:
            load(scenario, [*(option or ()), name], setting or ())
        except Mistake as mistake:
            raise Mistake(f"With the option {quoted(name)}: {mistake}") from None
    for warning in loaded.warnings:
        warn(f"Warning: {warning}")
    if as_json:
        print_json({"ok": True, **_facts(loaded), "warnings": loaded.warnings})
        return
    _describe(loaded)
    say(f"{scenario} is ready to play.", "green")


def _facts(scenario: "Scenario") -> dict[str, object]:
    facts = {key: getattr(scenario, key) for key in ("name", "title", "game", "description")}
    return {**facts, "seats": scenario.rules.seats, "options": scenario.options}


def _describe(scenario: "Scenario") -> None:
    seats = scenario.rules.seats
    say(f"{scenario.name}: {scenario.title}", "bold")
    if scenario.description:
        say(f"  {' '.join(scenario.description.split())}")
    say(f"  {counted(len(seats), 'seat')}: {', '.join(seats)}")
    for name, about in scenario.options.items():
        say(f"  --option {name}{f': {about}' if about else ''}", "dim")
