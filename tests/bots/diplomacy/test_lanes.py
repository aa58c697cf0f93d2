from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from strategikon.bots.diplomacy.lanes import BLOCK, add, block_means, exceeds, greatest

LANES = 2 * BLOCK
rows = st.lists(st.integers(0, 2**LANES - 1), max_size=6)


def tally(rows):
    counted = []
    for row in rows:
        add(counted, row)
    return counted


def counts(rows):
    return [sum(row >> lane & 1 for row in rows) for lane in range(LANES)]


@given(rows, rows)
def test_tallies_compare_as_their_counts_do_in_every_lane(ours, theirs):
    pairs = list(zip(counts(ours), counts(theirs), strict=True))
    assert counts([exceeds(tally(ours), tally(theirs))]) == [a > b for a, b in pairs]
    assert counts(greatest([tally(ours), tally(theirs)])) == [max(pair) for pair in pairs]


@given(st.lists(st.tuples(st.integers(-300, 300), st.integers(0, 2**LANES - 1)), max_size=20))
def test_a_block_is_worth_the_mean_of_its_lanes(terms):
    lanes = [sum(points / 128 * (row >> lane & 1) for points, row in terms) for lane in range(LANES)]
    means = block_means([(points / 128, row) for points, row in terms], 2)
    assert means == approx([sum(lanes[:BLOCK]) / BLOCK, sum(lanes[BLOCK:]) / BLOCK])
