"""`build-map`: making a map from a file of places."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from strategikon.cli.output import say, warn
from strategikon.core.errors import Mistake
from strategikon.core.words import counted

app = typer.Typer()


@app.command("build-map", rich_help_panel="Maps")
def build_map(
    places: Annotated[Path, typer.Argument(help="A file of places. What is built goes beside it.")],
    against: Annotated[
        str | None, typer.Option(help="A scenario or a board file whose adjacency the picture must have.")
    ] = None,
) -> None:
    """Build a map on real coastlines, from a file of places."""
    if not find_spec("shapely"):
        raise Mistake(
            'Building maps needs the "maps" extra. Run: uv run --extra maps strategikon build-map FILE'
        )
    from strategikon.atlas.building.build import build
    from strategikon.atlas.building.expected import expected_of
    from strategikon.atlas.building.place_file import read_places
    from strategikon.atlas.building.proof import proof
    from strategikon.atlas.building.starter import starter
    from strategikon.atlas.png import save, write

    plan = read_places(places)
    if against and not plan.is_board:
        raise Mistake("--against is for Diplomacy boards. A campaign's routes are its scenario's.")
    built = build(plan, expected_of(against) if against else None)
    proof_file, picture, board, scenario = (
        places.with_suffix(ending)
        for ending in (".proof.png", ".picture.json", ".board.json", ".scenario.toml")
    )
    for remark in built.remarks:
        warn(remark)
    save(proof(built), proof_file)
    if built.faults:
        faults = "".join(f"{places}: {fault}\n" for fault in built.faults)
        raise Mistake(f"{faults}Not built: {counted(len(built.faults), 'fault')}. See {proof_file}.")

    write(picture, built.picture_file())
    if built.board:
        write(board, built.board_file())
        provinces, centres = len(built.board["provinces"]), counted(len(plan.centres), "centre")
        say(f"Built {picture} and {board}: {provinces} provinces, {centres}.")
    else:
        say(f"Built {picture}: {len(plan.keys('land'))} regions, {counted(len(built.ways), 'route')}.")
    say(f"Look it over in {proof_file}.")
    if scenario.exists():
        say(f"Kept {scenario} as it is.")
    elif text := starter(built, picture.name, board.name):
        write(scenario, text.encode())
        say(f"Wrote {scenario}, which is ready to play or to edit.")
