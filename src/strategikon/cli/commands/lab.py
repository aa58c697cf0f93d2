"""The lab: many games among bots."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from strategikon.cli.arguments import Options, ScenarioName, Settings
from strategikon.cli.output import AsJson, print_json, print_table, say, warn
from strategikon.core.words import counted

if TYPE_CHECKING:
    from strategikon.lab.experiment import Experiment
    from strategikon.lab.findings import Findings
    from strategikon.lab.running import Bench

app = typer.Typer()
PANEL = "The lab"
OPEN_ENDED_YEARS = 20  # for a game that has no last year of its own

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
    as_json: AsJson = False,
) -> None:
    """Play many games among bots, and say who wins. After an interruption, run it again to go on."""
    from strategikon.lab.running import Bench
    from strategikon.lab.tables import summary

    experiment = _experiment(scenario, option or [], setting or [], years, bots, seed)
    (findings,) = _run([experiment], games, Bench(jobs, scheduler, keep))
    if as_json:
        print_json(findings.as_json())
        return
    say(f"{experiment.scenario.title}: {counted(games, 'game')}, seed {seed}.", "bold")
    for table in summary(findings):
        print_table(table)


def _experiment(
    name: str, options: list[str], settings: list[str], years: int | None, bots: str, seed: int
) -> "Experiment":
    from strategikon.lab.experiment import Experiment
    from strategikon.scenarios.loading import load

    scenario = load(name, options, [f"years={years}"] * bool(years) + settings)
    if scenario.game == "diplomacy" and not scenario.data.get("years"):
        scenario = load(name, options, [*settings, f"years={OPEN_ENDED_YEARS}"])
    return Experiment.of(scenario, [bot for bot in bots.split(",") if bot.strip()], seed)


def _run(experiments: Sequence["Experiment"], games: int, bench: "Bench") -> list["Findings"]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from strategikon.lab.running import run

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, redirect_stdout=False) as bar:
        task = bar.add_task("Playing", total=games * len(set(experiments)), start=False)

        def show(played: int) -> None:
            if played and not bar.tasks[0].started:
                console.print(f"Going on from the {counted(played, 'game')} played before.")
            bar.start_task(task)
            bar.update(task, completed=played)

        try:
            findings = run(experiments, games, bench, show)
        except KeyboardInterrupt:
            console.print("Stopped. Run the same command again to go on from here.")
            raise typer.Exit(130) from None
    if slips := sum(each.slips() for each in findings):
        warn(f"Warning: the rules refused {counted(slips, 'answer')} of the bots, and took the default.")
    return findings
