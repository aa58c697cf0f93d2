"""An edition is data: clubs' own types, big armies, and whole games in another edition."""

import ast
import re
import tomllib
from collections import Counter
from pathlib import Path

import pytest

import strategikon as package
from strategikon.battle.army_lists import read_army_list
from strategikon.battle.combat import Combat, Fighter, odds
from strategikon.battle.combat_table import edition_table, standard_table
from strategikon.battle.editions import EDITIONS, edition_data
from strategikon.battle.forces import Force, breaks_at
from strategikon.battle.line.battle import fight
from strategikon.battle.results import read_elements
from strategikon.core.dice import Dice
from strategikon.core.errors import Ambiguous, Mistake
from strategikon.scenarios.combat_table import read_combat_table
from strategikon.scenarios.loading import from_text, load
from tests.battle.table import Table
from tests.cli_runner import strategikon

THIRD = edition_table("dba-3.0")
FANTASY = """
edition = "dba-3.0"
troops.Heroes = { like = "Kn", foot = 5, mounted = 5 }
troops.Dr = { name = "dragons", like = "El", gold = 9 }
"""


def table_of(text):
    return read_combat_table(tomllib.loads(text), "club.toml")


def force(name, text, table):
    army = read_army_list(text, table).pick()
    return Force(name, army.general, army.elements).typed(table)


def test_no_troop_type_is_named_in_the_source():
    """Sentences may give examples. Any other text must not be made of troop codes."""
    codes = {code for name in EDITIONS for code in edition_table(name).types.fielded}
    names = {name for edition in EDITIONS for name in edition_table(edition).types.spellings if len(name) > 3}
    found = []
    for path in Path(package.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            text = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
            if (words := set(re.findall(r"\w+", text))) and words <= codes | names:
                found.append(f"{path.name}: {text}")
    assert found == []


@pytest.mark.parametrize("name", EDITIONS)
def test_an_edition_reads_back_as_a_clubs_file(name):
    printed = table_of(strategikon(f"combat-table --table {name}").out)
    assert (printed.troops, printed.support) == (edition_table(name).troops, edition_table(name).support)
    assert printed.warnings == ()


def test_the_file_that_the_release_printed_still_reads():
    table = table_of((Path(__file__).parent / "fixtures/released-combat-table.toml").read_text("utf-8"))
    assert table.troops == standard_table().troops
    assert table.losses == standard_table().losses
    assert ("Sp", "Ps") in table.support


def test_a_new_type_fights_as_the_type_that_it_is_like_and_is_fought_as_it():
    table = table_of('[troops.Paladins]\nlike = "Kn"')
    for enemy in standard_table().types.main:
        fighters = [Combat(Fighter(troop, charging=True), Fighter(enemy)) for troop in ("Paladins", "Kn")]
        assert odds(table, fighters[0]) == odds(standard_table(), fighters[1])
    enemy = force("Blue", "BdG, 5 Bd, 6 Bw", table)
    own, usual = (
        fight(force("Red", f"12 {troop}", table), enemy, Dice("1"), "", table) for troop in ("paladins", "Kn")
    )
    assert "\n".join(own.lines()).replace("Paladins", "Kn").replace("paladins", "knights") == "\n".join(
        usual.lines()
    )


@pytest.mark.parametrize("typed", ["2xHeroes", "2 heroes", "two HEROES", "Hero x2", "1 hero, 1 hero"])
def test_a_new_type_is_written_like_any_other(typed):
    army = read_army_list(f"1 dragon (Gen), {typed}, 9xSp", table_of(FANTASY))
    assert (army.pick().words(), army.warnings) == ("DrG, 9 Sp, 2 Heroes", ())


def test_a_club_can_replace_all_the_types():
    table = table_of("""
        replace_troops = true
        troops.Riders.like = "Cv"
        troops."Élite foot".like = "Bd"
        troops.Spears = { like = "Sp", beaten = "destroyed by Riders" }
    """)
    assert read_army_list("1 rider (Gen), 5 élite foot, 6 spears", table).pick().words() == (
        "RidersG, 6 Spears, 5 Élite foot"
    )
    for lacking in ("Cv", "knights", "Lb"):
        with pytest.raises(Mistake, match="not a troop type"):
            read_army_list(f"12 {lacking}", table)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('edition = "dba-1"', "edition: .* Write dba-3.0 or dba-2.2"),
        ("troops.Heroes.foot = 5", 'troops: "Heroes" is not a troop type.* like = '),
        ("troops.3Ax.foot = 5", 'troops: "3Ax" is not a troop type'),
        ('troops.Heroes.like = "Knite"', 'troops, Heroes: like: "Knite" is not a troop type'),
        ('troops.Heroes.like = "Lb"', 'troops, Heroes: like: "Lb" is not'),
        ('troops.Aa.like = "Bb"\ntroops.Bb.like = "Aa"', "troops, Aa: like: .* earlier in the file"),
        ('troops.Sp.like = "Pk"', "troops, Sp: Sp is a type already"),
        ('troops."Orcs (big)".like = "Wb"', "Use up to 40 letters"),
        ('troops."".like = "Wb"', "Use up to 40 letters"),
        ('troops.General.like = "Cv"', "would mean something else"),
        ('troops.KnG.like = "Cv"', "would mean something else"),
        ('troops.Orcs.like = "Wb"\ntroops.Ork = {like = "Hd", name = "orcs"}', '"orcs" already means Orcs'),
        ('troops.Kn.usual = "Cv"', "troops, Kn, usual: "),
        ('troops.Kn.tied = "recoils from solid foot"', 'troops, Kn, tied, entry 1: "solid foot" is not'),
        ("replace_troops = true", "no type would be left"),
        ('losses.share = "1/0"', 'losses, share: this should be a share such as "1/3"'),
        ('rankings.centre_first = "Pk, Orcs"', 'rankings, centre_first: "Orcs" is not'),
        ('[[bonuses]]\nname = "x"\ntroops = "Orcs"\nbonus = 1', "bonuses, entry 1, troops: "),
    ],
)
def test_a_bad_file_is_refused_with_its_entry_and_the_cure(text, message):
    with pytest.raises(Mistake, match=f"^club.toml: .*{message}"):
        table_of(text)


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("2 Ax, 1 Bw", "2 3Ax, 1 4Lb"),
        ("3Ax, 2Ps", "1 3Ax, 2 Ps"),
        ("KnG, 2x4Bd", "HChG, 2 4Bd"),
        ("2 fast auxilia, 1 longbow, the city", "2 3Ax, 1 4Lb, city"),
    ],
)
def test_losses_are_taken_as_the_forms_that_the_army_has(typed, understood):
    pool = ("3Ax", "3Ax", "4Lb", "3Bd", "4Bd", "Ps")
    assert str(read_elements(typed, THIRD).among(THIRD.types, pool, "HCh")) == understood
    with pytest.raises(Ambiguous, match="3Bd or 4Bd"):
        read_elements("1 Bd", THIRD).among(THIRD.types, pool)


def test_the_companion_keeps_the_names_of_elements_and_counts_by_the_edition(store):
    armies = "attacker.army=1x3Kn (Gen), 2x6Kn, 2x7Hd, 7x3Ax", "defender.army=1xCv (Gen), 5x4Sp, 6x4Lb"
    table = Table(store, "none", "combat_table=dba-3.0", *armies)
    table.order("Red", "lose Hd1 Hd2")
    told = table.order("Red", "fight KnG rolled 2 v Bw1 rolled 2")
    assert "KnG of Red is destroyed" in told
    assert table.state.verdict(table.view("Red").rules.setup) is None
    table.order("Red", "lose Kn1")
    assert table.state.verdict(table.view("Red").rules.setup).winner == "Blue"


BIG = "1x3Kn (Gen), 11x3Kn, 1xCv (Gen), 11xCv or LH, 1x4Bd (Gen), 11x4Bd"


@pytest.mark.parametrize("name", EDITIONS)
def test_an_army_with_several_generals_breaks_at_a_third_of_its_size(name):
    table = edition_table(name)
    assert read_army_list(BIG, table).warnings == ()
    red, blue = force("Red", BIG, table), force("Blue", BIG, table)
    assert (breaks_at(table, red, 4), breaks_at(table, red, 9)) == (12, 9)
    result = fight(red, blue, Dice("1"), "", table).result
    loser = result.defender if result.winner == "Red" else result.attacker
    assert result.winner and (loser.count >= 9 or loser.general)


def test_a_sub_general_adds_to_his_element_and_has_a_name(store):
    table = Table(store, "none", "combat_table=dba-3.0", f"attacker.army={BIG.replace(' or LH', '')}")
    assert "CvSG1 of Red (rolled 1 + 3 factor + 1 general = 5)" in table.order(
        "Red", "fight CvSG v Cv1 dice 1 2"
    )


def test_a_club_sets_the_share_and_the_number_of_generals():
    table = table_of('armies.elements_per_general = 6\nlosses.share = "50%"')
    assert breaks_at(table, force("Red", "CvG, 9 Sp", table), 4) == 5
    assert read_army_list("CvG, 5 Cv, SpG, 5 Sp", table).pick().words() == "CvG, 5 Cv, 5 Sp, 1 SpSG"


def campaign(economy, table, red, blue):
    return f"""
        game = "campaign"
        years = 6
        economy = "{economy}"
        combat_table = "{table}"
        rules = {{ battles = "program", ends_with_conquest = false }}
        realms = {{ Red.army = "{red}", Blue.army = "{blue}" }}
        regions.Aa = {{ realm = "Red", capital = true, land = "Bb, Cc"YIELD }}
        regions.Bb = {{ realm = "Red", land = "Dd"YIELD }}
        regions.Cc = {{ realm = "Blue", land = "Dd"YIELD }}
        regions.Dd = {{ realm = "Blue", capital = trueYIELD }}
    """.replace("YIELD", ", iron = 2, grain = 3, wood = 1" if economy == "resources" else "")


def test_costs_follow_from_the_edition_and_a_scenario_can_change_them(tmp_path):
    (tmp_path / "club.toml").write_text(FANTASY)
    text = campaign("civilized", "club.toml", "12 heroes", "6 dragons, 6x3Ax")
    settings = ["civilized.costs.Ax=7", "civilized.costs.4Ax=8"]
    costs = from_text(text, "x", settings=settings, folder=tmp_path).rules.economy.settings.costs
    assert [costs[troop] for troop in ("Heroes", "Dr", "HCh", "3Ax", "4Ax")] == [5, 9, 5, 7, 8]


@pytest.mark.parametrize("economy", ["basic", "resources", "civilized"])
def test_forms_and_new_types_survive_a_campaign(economy, tmp_path):
    red = "1x4Kn (Gen), 1x6Kn, 2x3Ax, 2x4Ax, 2x8Lb, 1x3Cb, 1x5Hd, 2xHeroes"
    blue = "1xLCh (Gen), 1xLit, 2x3Bd, 1x6Bd, 2x8Sp, 2x4Sp, 1x4Lb, 2xDr"
    (tmp_path / "club.toml").write_text(FANTASY)
    (tmp_path / "war.toml").write_text(campaign(economy, "club.toml", red, blue))
    strategikon("new", tmp_path / "war.toml", "war", "--bots", "all", "--seed", 1)
    strategikon("advance war --to-end")
    log = strategikon("log war").out
    assert " beat " in log and " rebuilt " in log
    realms = strategikon("show war --json").json["position"]["realms"]
    for name, text in (("Red", red), ("Blue", blue)):
        army, realm = read_army_list(text, table_of(FANTASY)).pick(), realms[name]
        kept = filter(None, (realm["general"], *realm["troops"], *realm["reserve"]))
        assert Counter(kept) == Counter((army.general, *army.elements))


@pytest.mark.parametrize("name", ["baltic-1380", "justinian-533", "solo-kingdoms", "battle"])
def test_each_built_in_scenario_can_be_played_with_the_third_edition(name):
    assert load(name, settings=["combat_table=dba-3.0"]).warnings == load(name).warnings


def test_the_editions_agree_on_the_order_of_their_types():
    older, newer = (list(edition_data(name)["troops"]) for name in ("dba-2.2", "dba-3.0"))
    assert [troop for troop in newer if troop in older] == older


def test_a_digit_before_a_sub_general_is_a_count_as_stored_games_have_it():
    assert read_army_list("CvG, 1CvSG, 3Kn, 21 Sp", THIRD).pick().size == 24
