"""The lab: many games among bots."""

from pathlib import Path
from typing import Annotated

import typer

from strategikon.cli.arguments import Options, ScenarioName, Settings
from strategikon.cli.output import AsJson, print_json, print_table, say
from strategikon.core.errors import Mistake
from strategikon.core.words import counted

app = typer.Typer()
PANEL = "The lab"

Games = Annotated[int, typer.Option(min=1, max=100_000, help="How many games.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games.")]
Bots = Annotated[
    str, typer.Option(metavar="A,B", help="A takes one seat, a different one each game, and B the rest.")
]
Years = Annotated[int | None, typer.Option(min=1, help="End each game after so many years.")]
Jobs = Annotated[int | None, typer.Option(min=1, max=256, help="Games at a time. Default: all cores.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
Keep = Annotated[
    Path | None,
    typer.Option(metavar="FOLDER", help="Keep the games here, so that a longer run can build on them."),
]
Html = Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report with charts.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Write the figures for a spreadsheet.")]


@app.command(rich_help_panel=PANEL)
def simulate(
    scenario: ScenarioName,
    games: Games = 100,
    seed: Seed = 1,
    bots: Bots = "steady",
    years: Years = None,
    option: Options = None,
    setting: Settings = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    keep: Keep = None,
    html: Html = None,
    csv: Csv = None,
    games_csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write each game's result.")] = None,
    as_json: AsJson = False,
) -> None:
    """Play many games among bots, and say who wins. After an interruption, run it again to go on."""
    from strategikon.cli import bench
    from strategikon.lab import report, spreadsheets, tables
    from strategikon.lab.running import Bench

    experiment = bench.set_up(scenario, option or [], _with_years(years, setting), bots, seed)
    bench.check_writable(html, csv, games_csv)
    (findings,) = bench.run_with_progress([experiment], games, Bench(jobs, scheduler, keep))
    if html:
        bench.save(html, report.findings_html(findings, bench.as_typed(), bench.rule_headings()))
    if csv:
        bench.save(csv, spreadsheets.figures_csv(findings))
    if games_csv:
        bench.save(games_csv, spreadsheets.games_csv(findings))
    if as_json:
        print_json(findings.as_json())
    else:
        say(f"{experiment.scenario.title}: {counted(games, 'game')}, seed {seed}.", "bold")
        for table in tables.findings_tables(findings):
            print_table(table)


@app.command(rich_help_panel=PANEL)
def compare(
    scenario: ScenarioName,
    other: Annotated[str | None, typer.Argument(help="A second scenario, such as an edited copy.")] = None,
    change: Annotated[
        list[str] | None,
        typer.Option(
            "--try", metavar="CHANGE", help="An option or a KEY=VALUE, for the second setting only."
        ),
    ] = None,
    games: Games = 200,
    seed: Seed = 1,
    bots: Bots = "steady",
    years: Years = None,
    option: Options = None,
    setting: Settings = None,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
    keep: Keep = None,
    html: Html = None,
    csv: Csv = None,
    as_json: AsJson = False,
) -> None:
    """Play two settings on the same seeds, and say whether they really differ."""
    from strategikon.cli import bench
    from strategikon.lab import report, spreadsheets, tables
    from strategikon.lab.comparison import Comparison
    from strategikon.lab.running import Bench

    if not other and not change:
        raise Mistake("Say what to compare it with: a second scenario, --try OPTION or --try KEY=VALUE.")
    options, settings, changes = option or [], _with_years(years, setting), change or []
    before = bench.set_up(scenario, options, settings, bots, seed)
    options = options + [each for each in changes if "=" not in each]
    settings = settings + [each for each in changes if "=" in each]
    after = bench.set_up(other or scenario, options, settings, bots, seed)
    bench.check_writable(html, csv)
    comparison = Comparison(*bench.run_with_progress([before, after], games, Bench(jobs, scheduler, keep)))
    if html:
        bench.save(html, report.comparison_html(comparison, bench.as_typed(), bench.rule_headings()))
    if csv:
        bench.save(csv, spreadsheets.comparison_csv(comparison))
    if as_json:
        print_json(comparison.as_json())
    else:
        for table in tables.comparison_tables(comparison):
            print_table(table)
        say(f"\n{comparison.verdict()}", "bold")


def _with_years(years: int | None, settings: list[str] | None) -> list[str]:
    return (settings or []) + ([f"years={years}"] if years else [])
