"""`map`: drawing a scenario's map."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from strategikon.cli.output import AsJson, print_json, say, warn
from strategikon.core.errors import Mistake

app = typer.Typer()


@app.command("map", rich_help_panel="Maps")
def map_(
    scenario: Annotated[str, typer.Argument(help="A built-in scenario's name, or a scenario file.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .svg or .png file. Default: SCENARIO.png.")
    ] = None,
    width: Annotated[int, typer.Option(min=200, max=10_000, help="The width of a PNG, in pixels.")] = 3000,
    codes: Annotated[bool, typer.Option("--codes", help="Large codes for names, for small screens.")] = False,
    as_json: AsJson = False,
) -> None:
    """Draw a scenario's map, with its opening position."""
    from strategikon.atlas.drawing import draw
    from strategikon.atlas.png import save
    from strategikon.core.dice import Dice
    from strategikon.diplomacy.facts import facts
    from strategikon.diplomacy.play.rules import DiplomacyRules
    from strategikon.scenarios.loading import load

    loaded = load(scenario)
    rules = loaded.rules
    network = rules.network()
    if network is None:
        raise Mistake(f"{loaded.title} is not played on a map.")
    if output or not as_json:
        output = output or Path(f"{loaded.name}.png")
        scene = rules.scene(rules.visible(rules.start(Dice("map")).state, None))
        save(draw(loaded, scene, title=loaded.title, codes=codes), output, width)
        (warn if as_json else say)(f"Drew {output}.")
    if as_json and isinstance(rules, DiplomacyRules):
        print_json(facts(rules.variant))
    elif as_json:
        print_json({"regions": list(network.names), "routes": [asdict(route) for route in network.routes]})
