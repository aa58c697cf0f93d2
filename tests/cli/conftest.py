import pytest

from tests import toy
from tests.cli_runner import strategikon


@pytest.fixture
def raiders(tmp_path, monkeypatch):
    """The scenario file of the toy game."""
    toy.install(monkeypatch)
    (path := tmp_path / "raiders.toml").write_text('game = "toy"\ntitle = "[bold]Raiders"\n', "utf-8")
    return path


@pytest.fixture
def game(raiders):
    strategikon("new", raiders, "game", "--seed", 1)
