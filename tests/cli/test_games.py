import os
import subprocess
import sys

import pytest

from strategikon.scenarios.loading import built_in
from strategikon.umpire.club.links import identify
from strategikon.umpire.storage.store import Store
from tests.cli_runner import strategikon


def test_scenarios_lists_the_built_in_ones_with_their_seats():
    listed = strategikon("scenarios --json").json
    assert [scenario["name"] for scenario in listed] == built_in()
    assert all(scenario["seats"] for scenario in listed)
    assert "baltic-1380" in strategikon("scenarios").out


def test_check_keeps_its_warnings_off_standard_output():
    run = strategikon("check baltic-1380 --json")
    assert run.json["ok"]
    assert run.json["warnings"][0] in run.err
    assert 'Did you mean "baltic-1380"' in strategikon("check baltik-1380", ok=False).err


def test_a_whole_campaign_is_played_by_bots_and_checked():
    strategikon("new baltic-1380 demo --seed 1 --bots all=random --set years=2")
    assert strategikon("show demo --json").json["step"] == 0
    assert strategikon("advance demo --to-end --json").json["finished"]
    assert strategikon("verify demo --json").json["rolls"] > 0
    assert "1381 winter" in strategikon("log demo").out


def test_the_same_seed_prints_the_same_log_in_any_process(tmp_path):
    script = """
from strategikon.cli.main import app
for command in ("new baltic-1380 g --seed 3 --bots all=random --set years=1", "advance g --to-end",
                "log g --as umpire --steps", "log g --as umpire --json"):
    app(command.split(), standalone_mode=False)
"""

    def log(salt):
        env = {**os.environ, "PYTHONHASHSEED": salt, "STRATEGIKON_DB": str(tmp_path / salt)}
        return subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, check=True).stdout

    assert log("1") == log("2")


def test_new_takes_bots_table_dice_and_settings(raiders):
    made = strategikon("new --bots red,gr=random --table-dice all --set rounds=1 --json", raiders, "game")
    assert (made.json["bots"], made.json["waiting_for"]) == ({"Red": "random", "Green": "random"}, ["Blue"])
    assert not made.json["predictable"]
    assert "Roll a d6" in strategikon("order game blue 'done; raid'").out


@pytest.mark.parametrize("wrong", ["--bots Mauve", "--bots all=genius", "--table-dice Mauve", "--set rounds"])
def test_a_mistake_in_new_makes_no_game(raiders, wrong):
    strategikon(f"new {wrong}", raiders, "game", ok=False)
    assert strategikon("games --json").json == []


def test_games_are_listed_as_text_and_deleted_only_when_that_is_confirmed(game):
    assert "[bold]Raiders" in strategikon("games").out
    strategikon("delete game", stdin="no\n", ok=False)
    assert strategikon("games --json").json[0]["waiting_for"] == ["Red", "Blue", "Green"]
    assert strategikon("delete game --json", stdin="yes\n").json == {"deleted": "game"}
    assert "no games yet" in strategikon("games").out


def test_db_comes_before_the_environment_and_a_misspelt_one_makes_no_file(game, tmp_path):
    assert "no games yet" in strategikon("show game --db", tmp_path / "typo.db", ok=False).err
    assert not (tmp_path / "typo.db").exists()


def test_a_seat_is_handed_to_a_bot_and_back(game):
    assert strategikon("seat game red random --json").json["waiting_for"] == ["Blue", "Green"]
    told = strategikon("seat game red player").out
    assert "passes to a new player" in told
    with Store() as store:
        assert identify(store, told.rpartition("/join#")[2].strip()).seat == "Red"


@pytest.mark.filterwarnings("ignore::DeprecationWarning:apprise")
def test_the_host_lists_and_removes_addresses_without_showing_their_keys(game):
    added = strategikon("notify game json://club:password@127.0.0.1/hook --seat red").out
    assert "1. Red: json://" in added and "password" not in added
    assert strategikon("notify game --remove 1 --json").json == []
