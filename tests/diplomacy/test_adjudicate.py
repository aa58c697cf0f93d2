"""The command `adjudicate`."""

import json
from pathlib import Path

import pytest

from strategikon.adjudicator import Order, Reason, Unreadable
from tests.cli_runner import strategikon
from tests.diplomacy.table import Table

PAGE = (Path(__file__).parents[2] / "docs" / "adjudicator.md").read_text(encoding="utf-8")
PASTED = """Tuesday's game
Spring 1902

Units
France: A Bur, A Ruh
Germany: A Mun

Centres
France: Par Mar
Germany: Munich

Orders
FRANCE
- A Burgundy -> Munich
- Ruhr supports Bur-Mun
- Bur - Narnia

Spring 1902 retreats
Germany: Mun - Ber
"""
CASE = {
    "id": "x",
    "rules": ["multi-strength"],
    "units": {"FRANCE": ["DA BUR"], "GERMANY": ["A MUN"]},
    "centers": {"FRANCE": ["PAR"], "GERMANY": ["MUN"]},
    "steps": [{"phase": "S1901M", "orders": {"FRANCE": ["DA BUR - MUN", "A PAR H"]}}],
}


def answers(*cases, options="", ok=True):
    run = strategikon(f"adjudicate --json {options} -", stdin="\n".join(map(json.dumps, cases)), ok=ok)
    return [json.loads(line) for line in run.out.splitlines()]


def test_a_pasted_position_and_its_orders_are_explained():
    run = strategikon("adjudicate - --explain", stdin=PASTED)
    assert "France: A Bur–Mun dislodged the unit in Munich: 2 against 1." in run.out
    assert '"Bur - Narnia" can\'t be read' in run.out
    assert "Germany: A Mun R Ber retreated." in run.out
    assert 'line 1: "Tuesday\'s game" is not an order' in run.err


@pytest.mark.parametrize(
    "saved", [str.upper, str.lower, lambda text: "\ufeff" + text.replace("\n", " \r\n\r\n")]
)
def test_however_it_was_saved(saved):
    clean = strategikon("adjudicate - --json", stdin=PASTED).json
    assert clean["steps"][1]["units"] == {"FRANCE": ["A MUN", "A RUH"], "GERMANY": ["A BER"]}
    assert strategikon("adjudicate - --json", stdin=saved(PASTED)).json == clean


def test_orders_alone_are_for_the_opening_unless_they_name_other_units():
    opening = strategikon("adjudicate - --json", stdin="France: Par - Bur").json
    assert opening["steps"][0]["units"]["FRANCE"] == ["F BRE", "A BUR", "A MAR"]
    other = strategikon("adjudicate - --json", stdin="France: A Bur - Mun\nItaly: F Tyr - Ion")
    assert other.json["steps"][0]["units"] == {"FRANCE": ["A MUN"], "ITALY": ["F ION"]}
    assert "No units are listed" in other.err


@pytest.mark.parametrize("between", ["\t", ",", ";", " | ", " - ", " "])
def test_a_power_may_stand_before_each_order_as_in_a_spreadsheet(between):
    rows = [("Power", "Order"), ("France", "A Par - Bur"), ("Germany", "F Kie - Den")]
    (step,) = strategikon("adjudicate - --json", stdin="\n".join(map(between.join, rows))).json["steps"]
    assert {"A BUR", "F DEN"} <= {*step["units"]["FRANCE"], *step["units"]["GERMANY"]}


@pytest.mark.parametrize("top", ["Results for Fall of 1903 (game 12)\nFrance", "France, fall 1903"])
def test_the_phase_may_be_named_in_a_title_or_beside_a_power(top):
    assert "Belgium passes to France" in strategikon("adjudicate -", stdin=f"{top}\nA Bur - Bel").out


def test_a_case_is_answered_on_one_line():
    step = {
        "units": {"FRANCE": ["DA MUN"]},
        "dislodged": {"GERMANY": ["A MUN"]},
        "centers": {"FRANCE": ["PAR"], "GERMANY": ["MUN"]},
        "winner": None,
    }
    assert answers(CASE) == [{"id": "x", "steps": [step]}]
    assert strategikon("adjudicate - --json", stdin=json.dumps([CASE], indent=2)).json["steps"] == [step]


def test_explain_adds_every_order_s_outcome():
    outcomes = answers(CASE, options="--explain")[0]["steps"][0]["outcomes"]
    assert [(outcome["order"], outcome["succeeded"], outcome["reason"]) for outcome in outcomes] == [
        ("A PAR H", False, "illegal"),
        ("DA BUR - MUN", True, "overcame"),
        ("A MUN H", False, "dislodged"),
    ]


def test_earlier_phases_are_played_empty_and_a_skipped_one_changes_nothing():
    steps = [{"phase": phase, "orders": {"FRANCE": ["A PAR - BUR"]}} for phase in ("S1902R", "F1903M")]
    skipped, played = answers({"steps": steps})[0]["steps"]
    assert "A PAR" in skipped["units"]["FRANCE"]
    assert "A BUR" in played["units"]["FRANCE"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rules": []}, "needs the rule multi-strength"),
        ({"rules": ["fog"]}, "no rule called"),
        ({"scenario": "baltic-1380"}, "not a game of Diplomacy"),
        ({"phase": "W1901M"}, "not a phase"),
        ({"units": {"FRANCE": ["F STP"]}}, "STP/NC or STP/SC"),
        ({"units": {"FRANCE": ["A PAR"], "ITALY": ["A PAR"]}}, "can't share"),
        ({"units": {"GAUL": ["A PAR"]}}, "no power called"),
        ({"centers": {"FRANCE": ["BUR"]}}, "not a supply centre"),
        ({"steps": [{"phase": "S9999M"}]}, "too far ahead"),
        ({"steps": 3}, "steps"),
    ],
)
def test_a_bad_case_is_named_and_stops_no_other(change, words):
    bad, good = answers(CASE | change, CASE, ok=False)
    assert words in bad["error"]
    assert "line 1" in bad["error"]
    assert len(good["steps"]) == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "no orders found"),
        ("A Par - Bur", "whose is"),
        ("Vandals: DF Carthage holds", "Scenario: NAME"),
        ("Fall 1901 retreats\nFrance: A Bur R Gas", "paste the moves first"),
        ("Winter 1901\nFrance: A Par B", "needs its position"),
        ('{"steps": [', "not JSON"),
    ],
)
def test_input_that_is_no_case_gets_a_message(text, words):
    assert words in strategikon("adjudicate -", stdin=text, ok=False).err


def test_orders_of_an_unknown_power_stop_nothing():
    steps = [{"phase": "S1901M", "orders": {"GAUL": ["A PAR - BUR"], "france": ["A PAR - PIC"]}}]
    (step,) = answers({"steps": steps}, options="--explain")[0]["steps"]
    assert "A PIC" in step["units"]["FRANCE"]
    assert step["outcomes"][0]["reason"] == "unreadable"


@pytest.mark.parametrize("phase", ["S1901M", "W1901A"])
def test_an_order_made_with_an_unknown_verb_is_told_the_verbs(phase):
    table, order = Table(phase=phase), Order("march", "A", "PAR", "BUR")
    message = "verb must be hold, move, .* or convert, not 'march'"
    with pytest.raises(Unreadable, match=message):
        str(order)
    with pytest.raises(Unreadable, match=message):
        table.judge.resolve(table.position, {"FRANCE": [order]})
    with pytest.raises(Unreadable, match=message):
        table.judge.warnings(table.position, "FRANCE", [order])


def test_the_manual_names_every_reason():
    assert [reason for reason in Reason if f"`{reason}`" not in PAGE] == []


def test_the_manual_s_python_example_runs():
    names = {}
    exec(PAGE.split("```python")[1].split("```")[0], names)
    assert names["ruling"].refused == []
