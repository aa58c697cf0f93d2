from itertools import combinations, pairwise
from math import dist

import pytest

from strategikon.atlas.diagram import diagram
from strategikon.core.scene import Network, Route

PLACES = [f"P{number}" for number in range(301)]


@pytest.mark.parametrize("ends", [list(combinations(PLACES[:60], 2)), list(pairwise(PLACES))], ids=len)
def test_too_many_routes_or_places_to_untangle_get_a_grid(ends):
    names = {place: place for pair in ends for place in pair}
    picture = diagram(Network(names, tuple(map(Route, ends))))
    middles = [place.spots[0] for place in picture.places.values()]
    assert len(picture.courses) == len(ends) and len({x for x, _ in middles}) < 20
    assert min(dist(*pair) for pair in combinations(middles, 2)) > 400
