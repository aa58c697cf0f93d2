"""The command as a script or another machine's console meets it."""

import json
import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
from typer.main import get_command

from strategikon.cli.main import app
from tests.cli_runner import strategikon

MAIN = "from strategikon.cli.main import main; main()"
LISTING_IMPORTS = f"import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); {MAIN}"
SCENARIO = """
game = "campaign"
title = "Łódź \\u001b[2J征"
realms = { "Småland" = { army = "KnG, 11 Sp" }, "Łęczyca" = { army = "CvG, 11 Bw" } }
regions."Växjö" = { realm = "Småland", capital = true, land = ["Łódź"] }
regions."Łódź" = { realm = "Łęczyca", capital = true }
"""


def program(*arguments, console="utf-8", stdin=b"", code=MAIN, **how):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": console}
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"} | plain
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | how
    done = subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)], input=stdin, env=environment, **pipes
    )
    assert b"Traceback" not in done.stderr and b"Exception" not in done.stderr, done.stderr
    return done


@pytest.fixture
def accented(tmp_path):
    (path := tmp_path / "north.toml").write_text(SCENARIO, "utf-8")
    strategikon("new", path, "north")
    return path


def test_show_imports_neither_the_bots_nor_the_other_commands():
    strategikon("new standard europe")
    done = program("show", "europe", code=LISTING_IMPORTS)
    imported = set(done.stderr.decode().split())
    assert b"Spring 1901" in done.stdout and "strategikon.cli.commands.playing" in imported
    assert not imported & {"strategikon.bots", "strategikon.battle", "strategikon.cli.commands.games"}


def test_show_as_json_imports_neither_the_console_nor_the_reader_of_files():
    strategikon("new standard europe")
    done = program("show", "europe", "--json", code=LISTING_IMPORTS)
    imported = set(done.stderr.decode().split())
    assert b"Spring 1901" in done.stdout and "strategikon.scenarios.files" in imported
    assert not imported & {"rich.console", "tomllib"}


def test_show_imports_no_battle_engine_and_no_house_rule_that_the_campaign_lacks():
    strategikon("new baltic-1380 north")
    imported = set(program("show", "north", code=LISTING_IMPORTS).stderr.decode().split())
    assert "strategikon.campaign.modules.resources" in imported
    assert not imported & {"strategikon.campaign.modules.blight", "strategikon.campaign.club.events"}
    assert not imported & {"strategikon.battle.line.battle", "strategikon.battle.companion"}


def test_a_new_process_opens_a_campaign_with_the_tasks_of_a_table_that_was_added():
    strategikon("new baltic-1380 north")
    strategikon("amend north table plague", 'when = "winter"\nrows = [{ prestige = 1 }]')
    assert b"Teutons" in program("show", "north").stdout


def test_help_imports_neither_the_server_nor_the_geometry():
    done = program("--help", console="ascii", code=LISTING_IMPORTS)
    imported = set(done.stderr.decode().split())
    assert b"advance" in done.stdout and "strategikon.cli.commands.playing" in imported
    assert not imported & {"strategikon.web", "fastapi", "starlette", "uvicorn", "jinja2", "pydantic"}
    assert not imported & {"strategikon.atlas", "shapely", "numpy", "fontTools", "resvg_py"}


def test_help_begins_with_games_and_playing():
    told = strategikon("--help").out
    places = [told.index(f" {panel} ") for panel in ("Games", "Playing", "Umpiring", "Battles", "The lab")]
    assert places == sorted(places)


@pytest.mark.parametrize("command", ["", "order"])
def test_help_does_not_suggest_that_a_switch_takes_a_value(command):
    assert "bool" not in strategikon(f"{command} --help").out


@pytest.mark.parametrize("command", ["order", "rewind", "serve"])
def test_help_shows_no_python_types(command):
    assert not re.search(r"<(str|int|list)", strategikon(f"{command} --help").out)


def test_help_lists_the_choices_of_an_option():
    assert "first|second" in strategikon("odds --help").out


def test_the_version_is_the_installed_one():
    assert strategikon("--version").out == f"strategikon {version('strategikon')}\n"


def test_db_and_json_may_come_before_the_command_and_the_later_db_wins(tmp_path):
    first, second = tmp_path / "first.db", tmp_path / "second.db"
    assert strategikon("--json --db", first, "new", "battle", "one").json["game"] == "one"
    strategikon("--db", first, "new", "battle", "two", "--db", second)
    listed = [[game["name"] for game in strategikon("games --json --db", db).json] for db in (first, second)]
    assert (listed, strategikon("games --json").json) == ([["one"], ["two"]], [])


def test_a_command_that_opens_no_game_takes_db_and_makes_no_file(tmp_path):
    assert "first" in strategikon("odds Kn Bd --json --db", tmp_path / "unused.db").json
    assert not list(tmp_path.iterdir())


def test_every_command_is_in_a_panel_of_the_help():
    commands = get_command(app).commands.values()
    assert len(commands) > 20 and all(isinstance(command.rich_help_panel, str) for command in commands)


@pytest.mark.parametrize("console", ["ascii", "cp1252"])
def test_accented_names_pass_through_a_console_that_lacks_them(accented, console):
    def run(*arguments, stdin=b""):
        done = program(*arguments, console=console, stdin=stdin)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert "Småland".encode(console, "replace") in run("new", accented, "ours")
    ordered = run("order", "ours", "smaland", "-", "--json", stdin="war Łęczyca\r\n".encode("utf-8-sig"))
    assert "war Łęczyca" in json.loads(ordered)["understood"][0]["orders"]
    run("play", "ours", stdin=b"start V\xe4x\x81\nquit\n")
    run("import", "-", "copy", stdin=run("export", "ours"))
    assert strategikon("export copy").out == strategikon("export ours").out


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_in_another_encoding_is_refused_with_the_cure(accented, encoding):
    accented.write_text(SCENARIO, encoding, "replace")
    told = strategikon("check", accented, ok=False).err
    assert "north.toml: not UTF-8" in told and "PowerShell" in told


def test_an_export_needs_no_shell_to_reach_a_file_and_writes_over_none(accented, tmp_path):
    strategikon("export north -o", file := tmp_path / "north.json")
    assert "left alone" in strategikon("export north --as smaland -o", file, ok=False).err
    assert strategikon("import --json", file, "copy").json["verified"]


def test_a_scenarios_words_cannot_drive_the_terminal(accented):
    for command in ("show north", "games", f"check '{accented}'"):
        told = strategikon(command).out
        assert "[2J" in told and "\x1b" not in told


@pytest.mark.parametrize("command", ["log north", "show north --json", "verify north --json"])
def test_a_closed_pipe_ends_the_program_quietly(accented, command):
    reading, writing = os.pipe()
    os.close(reading)
    done = program(*command.split(), stdout=writing)
    os.close(writing)
    assert done.stderr == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="no device stands in for a full disk")
@pytest.mark.parametrize("command", ["export north", "verify north --json"])
def test_output_that_a_full_disk_cuts_short_is_a_failure(accented, command):
    with Path("/dev/full").open("wb") as full:
        done = program(*command.split(), stdout=full)
    assert done.returncode == 1 and b"Stopped unfinished" in done.stderr


def test_the_manual_names_every_command():
    page = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in get_command(app).commands if not re.search(f"`{name}[ `]", page)] == []
