"""`strategikon simulate`."""

import csv
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import pytest

from strategikon.bots import roster
from strategikon.bots.bot import Decision
from strategikon.lab import running
from strategikon.lab.experiment import Experiment
from strategikon.scenarios.loading import load
from tests.cli_runner import strategikon
from tests.club.maps import ENGLAND

SHORT = "simulate baltic-1380 --years 3 --seed 5"
SEATS = ["French", "Scandinavians", "Teutons", "Poles", "Prussians", "Imperial"]


def rows_of(file):
    with Path(file).open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


@pytest.fixture
def played(monkeypatch):
    """The numbers of the games played in this process. Ctrl-C comes at the game `played.stop_at`."""

    class Played(list):
        stop_at = None

    def run_trial(experiment, number):
        if number == numbers.stop_at:
            raise KeyboardInterrupt
        numbers.append(number)
        return real(experiment, number)

    numbers, real = Played(), running.run_trial
    monkeypatch.setattr(running, "run_trial", run_trial)
    return numbers


def test_shares_of_first_place_add_up_for_seats_and_for_bots():
    found = strategikon(f"{SHORT} --games 6 --bots steady,random --jobs 1 --json").json
    assert (found["games"], list(found["seats"]), list(found["bots"])) == (6, SEATS, ["steady", "random"])
    for table in (found["seats"], found["bots"]):
        assert sum(entry["top"] for entry in table.values()) == pytest.approx(1)
        assert all(0 <= e["interval"][0] <= e["top"] <= e["interval"][1] <= 1 for e in table.values())
    assert [entry["games"] for entry in found["bots"]["steady"]["as"].values()] == [1] * 6
    assert found["rules"]["R1"]["mean"] == 6 * 3  # a harvest for each realm in each year
    assert found["years"]["mean"] == 3
    assert 4 < found["strength"]["mean"] < 12


def test_the_first_bot_takes_a_different_seat_each_game():
    experiment = Experiment.of(load("baltic-1380"), ["Strong", "rash", "steady"], seed=1)
    assert list(experiment.seating(0).values()) == ["strong", "rash", *["steady"] * 4]
    assert list(experiment.seating(5).values()) == ["rash", *["steady"] * 4, "strong"]
    assert experiment.seating(6) == experiment.seating(0)


def test_a_seed_gives_the_same_results_whatever_the_number_of_jobs():
    one, two = (strategikon(f"{SHORT} --games 5 --jobs {jobs} --json").json for jobs in (1, 2))
    assert one == two
    assert one["seats"] != strategikon(f"{SHORT} --games 5 --jobs 1 --json --seed 6").json["seats"]


def test_the_lab_counts_a_tables_results_under_fog_too(tmp_path):
    table = '[tables.omens]\nwhen = "spring"\nrows = [{ on = "1-6", say = "An omen.", prestige = 1 }]'
    (path := tmp_path / "ours.toml").write_text(ENGLAND + table, "utf-8")
    fog = "--set rules.turns=written --set rules.fog=true"
    printed = strategikon(f"simulate {path} --years 1 --games 2 --jobs 1 {fog}").out
    assert re.search(r"The table omens: results +2\.0", printed)


def test_a_dask_cluster_gives_the_same_results():
    from distributed import LocalCluster

    with LocalCluster(n_workers=2, processes=False, protocol="tcp://", dashboard_address=None) as cluster:
        there = strategikon(f"{SHORT} --games 4 --json --scheduler {cluster.scheduler_address}").json
        assert sum(worker.state.executed_count for worker in cluster.workers.values()) == 4
    assert there == strategikon(f"{SHORT} --games 4 --json --jobs 1").json


def test_losing_the_dask_scheduler_gets_a_message_and_keeps_the_games_played(monkeypatch, journals):
    from distributed import LocalCluster

    def add_and_lose_the_scheduler(journal, trial, add=running.Journal.add):
        add(journal, trial)
        cluster.close()

    command = f"{SHORT} --games 20 --json"
    with (
        LocalCluster(
            n_workers=1, threads_per_worker=1, processes=False, protocol="tcp://", dashboard_address=None
        ) as cluster,
        monkeypatch.context() as patch,
    ):
        patch.setattr(running.Journal, "add", add_and_lose_the_scheduler)
        patch.setattr(running, "_CONNECT_SECONDS", 1)
        lost = strategikon(f"{command} --scheduler {cluster.scheduler_address}", ok=False)
    assert "was lost" in " ".join(lost.err.split())
    assert [journal.stat().st_size > 0 for journal in journals.iterdir()] == [True]


def test_a_result_that_dask_loses_as_it_arrives_gets_the_same_message(monkeypatch):
    from distributed import Future, LocalCluster

    fetch = Future._result

    async def fetch_and_lose(future, raiseit=True):
        result = await fetch(future, raiseit)
        future._state.lose()
        return result

    monkeypatch.setattr(Future, "_result", fetch_and_lose)
    with LocalCluster(
        n_workers=1, threads_per_worker=1, processes=False, protocol="tcp://", dashboard_address=None
    ) as cluster:
        lost = strategikon(f"{SHORT} --games 1 --scheduler {cluster.scheduler_address}", ok=False)
    assert "was lost" in " ".join(lost.err.split())


def test_windows_is_never_asked_for_more_than_61_workers(monkeypatch):
    asked = []
    monkeypatch.setattr(running, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(
        running, "ProcessPoolExecutor", lambda jobs, *_, **__: asked.append(jobs) or ThreadPoolExecutor(1)
    )
    monkeypatch.setattr(running, "run_trial", lambda experiment, number: number)
    assert (len(list(running.play_all([(None, n) for n in range(100)], 100))), asked) == (100, [61])


def test_without_dask_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "--extra cluster" in strategikon(f"{SHORT} --scheduler nowhere", ok=False).err


def test_an_interrupted_run_goes_on_where_it_stopped(played, journals):
    command = f"{SHORT} --games 4 --jobs 1 --json"
    played.stop_at = 2
    stopped = strategikon(command, ok=False)
    assert (stopped.code, stopped.out) == (130, "")
    (journal,) = journals.iterdir()
    journal.write_bytes(journal.read_bytes() + b'\n{"number": 2, "winn')  # the power failed, too
    played.stop_at = None
    resumed = strategikon(command)
    assert played == [0, 1, 2, 3]
    assert "2 games played before" in resumed.err
    assert not journal.exists()
    assert resumed.json == strategikon(command).json


def test_kept_games_serve_a_longer_run_but_not_another_experiment(played):
    for more in ("--games 2", "--games 3", "--games 1", "--games 1 --option mended"):
        strategikon(f"{SHORT} --jobs 1 --keep kept {more}")
    assert played == [0, 1, 2, 0]


def test_any_game_can_be_played_again_as_a_stored_game():
    strategikon("simulate solo-kingdoms --years 3 --games 2 --jobs 1 --games-csv games.csv")
    last = rows_of("games.csv")[5:]
    strategikon(f"new solo-kingdoms again --bots all --set years=3 --seed {last[0]['seed']}")
    scores = strategikon("advance again --to-end --json") and strategikon("show again --json").json["scores"]
    assert scores == {row["seat"]: int(row["score"]) for row in last}


def test_the_reports_hold_every_figure():
    found = strategikon(f"{SHORT} --games 4 --jobs 1 --json --html r.html --csv r.csv").json
    figures = {(row["figure"], row["of"]): float(row["value"]) for row in rows_of("r.csv")}
    assert figures["finished first", "Poles"] == pytest.approx(found["seats"]["Poles"]["top"], abs=1e-4)
    assert figures["times a game", "C8"] == found["rules"]["C8"]["mean"]
    assert {"length in years", "eliminated", "the early leader finished first"} <= {f for f, _ in figures}
    page = Path("r.html").read_text(encoding="utf-8")
    for heading in ("Who finished first", "Length", "Eliminations", "The early leader", "C4 Marching"):
        assert heading in page
    assert page.count("<svg") > len(found["rules"])
    assert "src=" not in page and "href=" not in page


def test_a_realms_name_stays_text_in_a_page_and_in_a_spreadsheet():
    Path("odd.toml").write_text(
        """game = "campaign"
        title = "<script>x</script>"
        years = 1
        realms = { "=A1+1" = { army = "12x4Sp" }, "<b>Huns" = { army = "12x2LH" } }
        [regions]
        North = { realm = "=A1+1", capital = true, land = ["South"] }
        South = { realm = "<b>Huns", capital = true }""",
        encoding="utf-8",
    )
    strategikon("simulate odd.toml --games 2 --jobs 1 --html r.html --csv r.csv --games-csv g.csv")
    page = Path("r.html").read_text(encoding="utf-8")
    assert "<script>" not in page and "<b>" not in page and "&lt;b&gt;Huns" in page
    assert rows_of("r.csv")[0]["of"] == rows_of("g.csv")[0]["seat"] == "'=A1+1"


def test_a_bot_that_breaks_the_rules_takes_the_default_and_is_reported(monkeypatch):
    monkeypatch.setitem(roster.BOTS, "wild", lambda view, prompt, chance: Decision(("march Atlantis",)))
    run = strategikon(f"{SHORT} --games 1 --bots wild,steady --jobs 1 --json")
    assert run.json["slips"] >= 3
    assert "refused" in run.err


@pytest.mark.parametrize("scenario", ["standard --years 2", "battle"])
def test_other_games_are_played_too(scenario):
    found = strategikon(f"simulate {scenario} --games 2 --jobs 1 --json").json
    assert sum(seat["top"] for seat in found["seats"].values()) == pytest.approx(1)
    assert (found["years"]["mean"], found["slips"]) == (2 if "years" in scenario else 1, 0)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ("--bots stedy", 'Did you mean "steady"'),
        ("--bots ,", "from 1 to 6 bots"),
        ("--html nowhere/r.html", "can't be written"),
        ("--html r --csv r", "a file of its own"),
        ("--option mendid", 'Did you mean "mended"'),
    ],
)
def test_a_mistake_is_named_before_any_game_is_played(played, mistake, message):
    assert message in strategikon(f"{SHORT} --jobs 1 {mistake}", ok=False).err
    assert not played
