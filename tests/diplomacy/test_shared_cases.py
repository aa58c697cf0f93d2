"""The outside cases, through the command line."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from strategikon.diplomacy.facts import facts
from tests.diplomacy.table import BOTH, judge_of


def check(shared, path):
    command = shlex.join([sys.executable, "-c", "from strategikon.cli.main import main; main()"])
    run = subprocess.run(
        [sys.executable, shared / "check_cases.py", path],
        env=os.environ | {"STRATEGIKON": command},
        capture_output=True,
        text=True,
    )
    return (run.stdout + run.stderr).strip()


@pytest.mark.parametrize("name", ["datc", "real_games", "reported_faults", "typed_orders", "barbaria"])
def test_every_case_passes(shared, name):
    path = shared / "data" / f"{name}.jsonl"
    assert check(shared, path) == f"{len(path.read_text().splitlines())} passed, 0 failed"


def test_the_datc_passes_with_both_rules_on_wherever_nothing_is_convoyed(shared, tmp_path):
    def convoys(case):
        judge = judge_of()
        position = judge.position(case["phase"], case["units"], case.get("centers"))
        orders = case["steps"][0]["orders"]
        verbs = {getattr(event, "order", ("",))[0] for event in judge.resolve(position, orders).events}
        return verbs & {"via", "convoy"}

    cases = map(json.loads, (shared / "data" / "datc.jsonl").read_text().splitlines())
    dry = [json.dumps(case | {"rules": BOTH}) for case in cases if not convoys(case)]
    (tmp_path / "dry.jsonl").write_text("\n".join(dry))
    assert len(dry) > 100
    assert check(shared, tmp_path / "dry.jsonl") == f"{len(dry)} passed, 0 failed"


def test_the_standard_board_has_the_published_facts(shared):
    published = json.loads((shared / "data" / "standard_map.json").read_text())
    ours = facts(judge_of().variant)
    assert {key: ours[key] for key in published} == published
