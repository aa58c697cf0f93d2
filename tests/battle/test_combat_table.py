"""A club's own combat table."""

import tomllib

import pytest

from strategikon.battle.combat_table import standard_table
from strategikon.core.errors import Mistake
from strategikon.scenarios.combat_table import read_combat_table
from strategikon.scenarios.loading import load
from tests.cli_runner import strategikon

HOUSE = """
[Troops.blades]
Mounted = 4
beaten = "Destroyed by warband"
"""


def test_the_printed_table_reads_back_as_the_standard_one():
    table, standard = (
        read_combat_table(tomllib.loads(strategikon("combat-table").out), "copy"),
        standard_table(),
    )
    assert (table.troops, table.support, table.modifiers) == (
        standard.troops,
        standard.support,
        standard.modifiers,
    )


def test_a_table_need_only_hold_what_it_changes(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE, encoding="utf-8")
    chances = strategikon("odds Kn Bd --json --table", tmp_path / "house.toml").json
    assert chances["second"] == {"destroyed": 0, "flees": 0, "recoils": 10, "stands": 26}
    assert strategikon("odds Kn Bd --json").json["second"]["destroyed"] == 15


def test_a_scenario_names_its_table(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE, encoding="utf-8")
    scenario = 'game = "battle"\nattacker = "12xKn"\ndefender = "12xBd"\ncombat_table = "house.toml"'
    (tmp_path / "club.toml").write_text(scenario, encoding="utf-8")
    assert load(str(tmp_path / "club.toml")).rules.setup.table.troops["Bd"].mounted == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("troops.Bld.foot = 4", '"Bld" is not a troop type. Did you mean "Bd"'),
        ("troops.Bd.fot = 4", 'troops, Bd: "fot" is not a key here. Did you mean "foot"'),
        ('troops.Bd.beaten = ["dies to Wb"]', "troops, Bd, beaten, entry 1: .* is not an outcome"),
        ('troops.Bd.beaten = ["destroyed by Wb at night"]', '"wb at night" is not a troop type'),
        ("troops.Bd.foot = 4\ntroops.blades.foot = 3", "Bd is given twice"),
        ("", "it is empty"),
        ("modifiers.general = 100", "modifiers, general: this should be less than"),
        ('[[support]]\nfront = "Pk"\nbonus = 2', "support, entry 1, behind: this is missing"),
    ],
)
def test_a_mistake_names_the_file_and_the_entry(text, message):
    with pytest.raises(Mistake, match=f"house.toml: .*{message}"):
        read_combat_table(tomllib.loads(text), "house.toml")
