"""C14: a table result in the words that players use. Nothing in it is dropped or turned round in silence."""

import pytest

from strategikon.battle.combat_table import standard_table
from strategikon.campaign.state import Battle, Loan
from strategikon.campaign.steps.table_results import read_statements
from strategikon.core.errors import Mistake
from tests.campaign.test_battles import battle

MAZOVIA = Battle(
    "Mazovia", "French", "Poles", "invasion", "", (Loan("Teutons", "Teutons", "Poles", ("Kn",)),)
)


def understood(typed, seat="French", battles=(MAZOVIA,)):
    statements = read_statements(typed, seat, battles, standard_table())
    assert read_statements("\n".join(map(str, statements)), seat, battles, standard_table()) == statements
    return "; ".join(str(statement).removeprefix(f"result {statement.region}: ") for statement in statements)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("4G-1C", "French 4G-1C"),
        ("Poles 4G, French 1C", "French 1C-4G"),
        ("4-1 to the Poles", "French 1-4"),
        ("Poles beat French 3-2", "French 2-3; winner Poles"),
        ("they won, 4-1", "French 1-4; winner Poles"),
        ("French lost to Poles 1-4", "French 1-4; winner Poles"),
        ("2-2 draw", "French 2-2; draw Mazovia"),
        ("we lost", "winner Poles"),
        ("4G-1C, Poles lost KnG, 3 Cv", "French 4G-1C; Poles lost KnG, 3 Cv"),
        ("Poles won, French lost 4 Kn", "winner Poles; French lost 4 Kn"),
        ("Poles lost 2 Bw but won", "Poles lost 2 Bw; winner Poles"),
        ("Poles lost 2 Bw, winner French", "Poles lost 2 Bw; winner French"),
        ("Poles: 2 Bw, French: 1 Kn", "Poles lost 2 Bw; French lost 1 Kn"),
        ("Poles lost 1 Cv and the camp, and Teutons 1 Kn.", "Poles lost 1 Cv, camp; Teutons lost 1 Kn"),
        ("Poles lost 2 Kn, general", "Poles lost general, 2 Kn"),
        ("Poles lost general (Kn), two bows", "Poles lost KnG, 2 Bw"),
        ("Poles lost 3 Kn, including the general", "Poles lost KnG, 2 Kn"),
        ("Poles lost 2x2Cm, 2 3Kn", "Poles lost 2 Kn, 2 LH"),
        ("Poles lost KnG\n2 Cv\n1 LH", "Poles lost KnG, 2 Cv, 1 LH"),
        ("Pol lost 2 Bw; confirm Maz", "Poles lost 2 Bw; confirm Mazovia"),
    ],
)
def test_c14_results_as_players_put_them(typed, meant):
    assert understood(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "Poles lost 4-1",
        "Poles won 1-4",
        "French lost, 4-1",
        "French won't confirm",
        "Poles not won",
        "2 Bw, Poles",
        "Teutons won",
    ],
)
def test_c14_what_could_be_meant_otherwise_is_refused(typed):
    with pytest.raises(Mistake):
        understood(typed)


@pytest.mark.parametrize(
    ("region", "attacker", "defender"),
    [
        ("Wessex", "Mercia", "Wessex"),
        ("Kent", "Wessex", "Kent rebels"),
        ("Zone 1", "Player 1", "Player 12"),
        ("4", "Knights", "Lost Tribes"),
        ("Battle", "Draw", "Côte d'Or"),
    ],
)
def test_c14_odd_names(region, attacker, defender):
    battles = [Battle(region, attacker, defender, "invasion", "")]
    typed = f"{attacker} lost 2 knights, {defender} lost 1 Ps; {defender} won 2-1; confirm {region}"
    assert understood(typed, "umpire", battles) == (
        f"{attacker} lost 2 Kn; {defender} lost 1 Ps; {attacker} 1-2; winner {defender}; confirm {region}"
    )


def test_c14_a_blank_form_of_losses_is_no_concession():
    with pytest.raises(Mistake, match="what Poles lost"):
        understood("result Mazovia: Poles lost ")


def test_the_umpires_corrections_are_not_taken_for_losses():
    assert battle().umpire("general Poles Cv")["Poles"].general == "Cv"


def test_c14_a_result_may_begin_with_its_region():
    assert battle().umpire("Mazovia: 0-0, draw, confirm").state.battles == {}


def test_c14_an_elements_own_name_is_not_taken_for_a_count():
    with pytest.raises(Mistake, match='"kn2" has a number after its type'):
        understood("Poles lost KnG, Kn2")
