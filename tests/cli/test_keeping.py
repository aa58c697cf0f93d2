import json

import pytest

from tests.cli_runner import strategikon

pytestmark = pytest.mark.usefixtures("game")


def test_an_exported_game_is_imported_with_the_same_log():
    strategikon("advance game")
    assert strategikon("import - copy --json", stdin=strategikon("export game").out).json["verified"]
    assert strategikon("log copy --as umpire --times").out == strategikon("log game --as umpire --times").out


def test_verify_fails_on_a_tampered_export_as_a_file_and_as_a_game(tmp_path):
    export = strategikon("export game").json
    export["steps"][0]["step"]["rolls"][0][2] += 1
    (file := tmp_path / "game.json").write_text(json.dumps(export), "utf-8")
    assert "was changed" in strategikon("import", file, "copy").err
    assert "the secret gives" in strategikon("verify", file, ok=False).err
    assert not strategikon("verify copy --json", ok=False).json["ok"]


def test_an_export_as_a_seat_is_a_view():
    view = strategikon("export game --as red")
    assert (view.json["secret"], list(view.json["position"]["hoards"])) == (None, ["Red"])
    assert "one seat's view" in strategikon("import - copy", stdin=view.out, ok=False).err


def test_a_backup_brings_back_a_deleted_game(tmp_path):
    assert strategikon("backup --json", tmp_path / "safe.db").json["games"] == 1
    strategikon("delete game --yes")
    assert "Restored 1 game" in strategikon("restore", tmp_path / "safe.db").out
    strategikon("verify game")


@pytest.mark.parametrize("command", ["import {} copy", "backup {}", "restore {}"])
def test_a_path_that_leads_nowhere_is_named(tmp_path, command):
    path = tmp_path / "no" / "such"
    assert str(path) in strategikon(command.format(f"'{path}'"), ok=False).err
