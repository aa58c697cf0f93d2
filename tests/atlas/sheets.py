"""Reading pictures and drawings back, without the code that made them."""

import re
from functools import cache, reduce
from xml.etree import ElementTree

import numpy as np
import shapely

from strategikon.core.dice import Dice
from strategikon.scenarios.loading import load
from strategikon.scenarios.pictures import picture_for

BOARDS = ("standard", "barbaria")
CAMPAIGNS = ("baltic-1380", "justinian-533", "solo-kingdoms")

scenario = cache(load)


def picture(name):
    return picture_for(scenario(name).data, scenario(name).rules.network(), name)


def opening(name):
    rules = scenario(name).rules
    return rules.scene(rules.start(Dice("test")).state)


def runs(path):
    for run in path.split("M")[1:]:
        yield np.cumsum(np.array(re.findall(r"-?\d+", run), dtype=float).reshape(-1, 2), axis=0)


@cache
def area(path):
    return reduce(shapely.symmetric_difference, map(shapely.Polygon, runs(path)), shapely.Polygon())


def shapes(drawn):
    return {key: area(place.outline) for key, place in drawn.places.items()}


def elements(svg, kind):
    return [e for e in ElementTree.fromstring(svg).iter() if kind in e.get("class", "").split()]


def text_of(element):
    return " ".join(" ".join(element.itertext()).split())


def assert_picture_agrees(drawn, board):
    """Every move on the board is a border that can be seen, and every border is a move."""
    own = shapes(drawn)
    assert own.keys() == board["provinces"].keys()
    seas = {key for key, province in board["provinces"].items() if province["kind"] == "sea"}
    assert seas == {key for key, place in drawn.places.items() if place.sea}
    keys = list(own)
    touching = shapely.STRtree(list(own.values())).query(list(own.values()), "intersects").T
    shared = {frozenset((keys[a], keys[b])): own[keys[a]] & own[keys[b]] for a, b in touching if a < b}
    assert [sorted(pair) for pair, line in shared.items() if line.area] == []
    borders = {pair: line for pair, line in shared.items() if line.length}
    assert min(line.length for line in borders.values()) >= 20

    def holder(point):
        return min(own.keys() - seas, key=lambda key: own[key].distance(shapely.Point(point)))

    crossings = {frozenset((holder(run[0]), holder(run[-1]))) for run in runs(drawn.straits)}
    by_land = {pair: line for pair, line in borders.items() if not pair & seas}
    assert by_land.keys() | crossings == _pairs(board["army_adjacency"])

    water = shapely.union_all([own[key] for key in seas])
    along_coasts = {pair for pair, line in by_land.items() if line.intersects(water)}
    assert (borders.keys() - by_land.keys()) | along_coasts | crossings == _pairs(board["fleet_adjacency"])

    for key, province in board["provinces"].items():
        place = drawn.places[key]
        assert (place.city is not None) == province["supply_center"], key
        assert list(place.coasts) == province["coasts"], key
        if place.coasts:
            _assert_coasts_agree(own[key] & water, place.coasts, own, board["fleet_adjacency"])


def _assert_coasts_agree(shore, berths, own, moves):
    """Each coast is a run of shore of its own, which touches just the places that a fleet there can reach."""
    stretches = shapely.get_parts(shore.buffer(0.01))
    mainland = sorted(stretches, key=shapely.length)[-len(berths) :]
    for coast, berth in berths.items():
        run = min(mainland, key=shapely.Point(berth).distance)
        touched = {key for key, shape in own.items() if shape.intersects(run)} - {coast[:3]}
        assert touched == {place[:3] for place in moves[coast]}, coast


def _pairs(moves):
    return {frozenset((place[:3], other[:3])) for place, others in moves.items() for other in others}
