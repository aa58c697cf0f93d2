"""One test for every built-in scenario, and for each of its options."""

import pytest

from strategikon.scenarios.loading import built_in, load
from tests.random_play import play_at_random


def _variants():
    for name in built_in():
        for option in (None, *load(name).data.get("options", ())):
            yield from ((name, option, seed) for seed in range(1 if option else 3))


@pytest.mark.parametrize(("name", "option", "seed"), list(_variants()))
def test_random_play_keeps_every_invariant(name, option, seed):
    years = [] if load(name).game == "battle" else ["years=6"]
    scenario = load(name, [option] if option else [], years)
    records = play_at_random(scenario, seed)
    assert scenario.rules.finished(records[-1].state)


@pytest.mark.parametrize("name", [name for name in built_in() if load(name).game != "battle"])
def test_play_goes_on_whatever_the_umpire_corrects(name):
    records = play_at_random(load(name, settings=["years=4"]), seed=1, meddling=0.25)
    assert any("umpire" in record.answers for record in records)
