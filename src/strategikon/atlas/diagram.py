"""A tidy diagram, for a scenario with no picture: a card for each place, laid out by its routes."""

from collections.abc import Sequence
from itertools import product
from math import atan2, cos, dist, pi, sin

from strategikon.atlas.layout import CELL, MOST_UNTANGLED, layout
from strategikon.atlas.lettering import extent, ways_to_break
from strategikon.atlas.svg import Point, bowed, path_through
from strategikon.core.scene import Network
from strategikon.scenarios.picture import Course, Label, Picture, Place

_HALF = 150  # of a card's width


def diagram(network: Network) -> Picture:
    keys = list(network.names)
    index = {key: number for number, key in enumerate(keys)}
    ends = list(dict.fromkeys(tuple(sorted(route.ends)) for route in network.routes))
    points = layout(len(keys), tuple((index[first], index[second]) for first, second in ends))
    line = _between if len(ends) <= MOST_UNTANGLED else _straight
    return Picture.model_construct(
        format=1,
        kind="diagram",
        width=round(max(x for x, _ in points)) + CELL // 2,
        height=round(max(y for _, y in points)) + CELL // 2,
        places={key: _card(key, network, points[index[key]]) for key in keys},
        courses=tuple(
            Course.model_construct(ends=(a, b), line=line(points[index[a]], points[index[b]], points))
            for a, b in ends
        ),
    )


def _card(key: str, network: Network, middle: Point) -> Place:
    x, y = round(middle[0]), round(middle[1])
    name, room = network.names[key], 1.75 * _HALF
    sizes = {
        lines: min(48 if len(lines) == 1 else 38, room / extent(lines, 1, "regular")[0])
        for lines in ways_to_break(name)
    }
    lines = max(sizes, key=lambda lines: sizes[lines])
    has_city = key in network.centres or not network.centres
    return Place.model_construct(
        sea=key in network.seas,
        outline=path_through((_rim(middle, turn * pi / 32) for turn in range(64)), closed=True),
        label=Label.model_construct(lines=lines, at=(x, y - 82), size=max(1, int(sizes[lines]))),
        spots=((x, y), (x + 90, y)),
        city=(x - 92, y) if has_city else None,
        notes=(x, y + 88),
    )


def _rim(middle: Point, angle: float) -> Point:
    """A point on the edge of a card, which is a rounded square."""
    reach = _HALF / (cos(angle) ** 6 + (sin(angle) / 0.92) ** 6) ** (1 / 6)
    return middle[0] + reach * cos(angle), middle[1] + reach * sin(angle)


def _between(start: Point, end: Point, cards: Sequence[Point]) -> str:
    """A line from rim to rim, bowed as little as keeps it off the other cards."""
    near = [card for card in cards if dist(card, start) + dist(card, end) < dist(start, end) + 2 * CELL]

    def blocked(line: list[Point]) -> int:
        others = (card for card in near if card not in (start, end))
        return sum(dist(point, card) < _HALF * 1.25 for card, point in product(others, line[::3]))

    line = min((bowed(start, end, bow, 60) for bow in (0, 0.3, -0.3, 0.6, -0.6, 0.9, -0.9)), key=blocked)
    clear = [
        point for point in line if all(dist(point, at) > dist(_facing(at, point), at) for at in (start, end))
    ]
    return path_through([_facing(start, clear[0]), *clear[::3], _facing(end, clear[-1])])


def _straight(start: Point, end: Point, cards: Sequence[Point]) -> str:
    return path_through([_facing(start, end), _facing(end, start)])


def _facing(card: Point, point: Point) -> Point:
    return _rim(card, atan2(point[1] - card[1], point[0] - card[0]))
