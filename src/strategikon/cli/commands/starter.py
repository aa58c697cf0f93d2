"""`strategikon starter`."""

from pathlib import Path
from typing import Annotated

import typer

from strategikon.cli.output import AsJson, check_free, print_json, save, say

app = typer.Typer()


@app.command(rich_help_panel="Scenarios")
def starter(
    file: Annotated[Path, typer.Argument(help="The scenario file to write, such as ours.toml.")],
    realms: Annotated[int, typer.Option(help="How many realms, from 2 to 12.")] = 6,
    csv: Annotated[bool, typer.Option("--csv", help="Keep the regions in a spreadsheet beside it.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write a campaign scenario for your club to edit."""
    from strategikon.scenarios.starter import starter

    spreadsheet = file.parent / f"{file.stem}-regions.csv"
    texts = starter(realms, file.name, spreadsheet.name if csv else None)
    files = {path: text for path, text in zip((file, spreadsheet), texts, strict=True) if text}
    check_free(*files)
    for path, text in files.items():
        save(path, text, marked=path == spreadsheet)
    if as_json:
        print_json({"files": [str(path) for path in files]})
    else:
        say(f"Wrote {' and '.join(map(str, files))}. Edit, and then run: strategikon check {file}")
