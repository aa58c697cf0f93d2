"""Orders, drawn over the position in which they were given."""

from collections.abc import Sequence
from itertools import pairwise
from math import atan2, degrees, dist

from strategikon.atlas.liveries import Livery
from strategikon.atlas.pieces import RADIUS
from strategikon.atlas.svg import ALARM, PAPER, Point, bowed, disc, line, moved, path_through, shape, tag
from strategikon.core.scene import Arrow

_BOW = 0.12  # every arrow bows to its left, so that two opposed ones lie apart
_STEPS = 16
_DASHES = {"retreat": "18 16", "support": "1 15", "convoy": "22 14 1 14", "board": "6 14"}
_HEAD = "M6 0L-36 20L-27 0L-36-20z"


def order(arrow: Arrow, points: Sequence[Point], livery: Livery) -> str:
    """An order, given where each of its places is."""
    if arrow.kind in ("hold", "build", "disband") or len(set(points)) == 1:
        parts = [moved(points[0], _in_place(arrow, livery.colour))]
    else:
        parts = _along(arrow, _course(arrow, points), livery.colour)
        if _helps_a_move(arrow, points):
            parts.insert(0, _ghost(points[1:], livery.colour))
    return tag("g", *parts, class_="arrow failed" if arrow.failed else "arrow", data_kind=arrow.kind)


def _helps_a_move(arrow: Arrow, points: Sequence[Point]) -> bool:
    return arrow.kind in ("support", "convoy") and len(points) == 3


def _ghost(points: Sequence[Point], colour: str) -> str:
    """The move that is helped, faintly: it may be another seat's secret, or never have been ordered."""
    course = _course(Arrow("", "move", ()), points)
    head = moved(course[-1], shape(_HEAD, colour), angle=_heading(course), scale=0.7)
    return tag("g", line(path_through(course), colour, 3.5), head, opacity=".5")


def _heading(course: Sequence[Point]) -> float:
    tip = course[-1]
    behind = next((point for point in reversed(course) if dist(point, tip) > 20), course[0])
    return degrees(atan2(tip[1] - behind[1], tip[0] - behind[0]))


def _in_place(arrow: Arrow, colour: str) -> str:
    ring = disc(RADIUS + 9, "none", PAPER, 12) + disc(RADIUS + 9, "none", colour, 6)
    sign = {"build": "M-9 0H9M0-9V9", "disband": "M-9 0H9"}.get(arrow.kind)
    badge = moved((38, -38), disc(17, colour, PAPER, 3), line(sign, PAPER, 6)) if sign else ""
    return ring + badge + (moved((-38, -38), _cross()) if arrow.failed else "")


def _course(arrow: Arrow, points: Sequence[Point]) -> list[Point]:
    """A support or a convoy for a move ends on that move's arrow; any other order, short of its target."""
    if _helps_a_move(arrow, points):
        course, short = _bowed(points[0], _bowed(points[1], points[2])[_STEPS // 2]), 0.0
    else:
        course, short = [point for leg in pairwise(points) for point in _bowed(*leg)], RADIUS + 8.0
    end = course[-1]
    short = min(short, dist(course[0], end) / 3)
    kept = [point for point in course if dist(point, end) > short] or course[:1]
    return [*kept, _towards(end, kept[-1], short)]


def _bowed(start: Point, end: Point) -> list[Point]:
    return bowed(start, end, _BOW * 2 * min(1, 500 / max(dist(start, end), 1)), _STEPS)


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = distance / max(dist(start, end), 0.01)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _along(arrow: Arrow, course: list[Point], colour: str) -> list[str]:
    tip = course[-1]
    if arrow.kind == "support":
        head, shaft = disc(13, PAPER, colour, 7), course
    elif arrow.kind == "convoy":
        head, shaft = shape("M16 0L0 16L-16 0L0-16z", PAPER, colour, 6), course
    else:
        head = shape(_HEAD, PAPER, colour, 5) if arrow.failed else shape(_HEAD, colour, PAPER, 3)
        shaft = [point for point in course if dist(point, tip) > 24] or course[:1]
        shaft.append(_towards(tip, shaft[-1], 24))
    d, width = path_through(shaft), 6 if arrow.failed else 10
    return [
        tag("g", line(d, PAPER, width + 7), opacity=".8"),
        line(d, colour, width, _DASHES.get(arrow.kind)),
        moved(tip, head, angle=_heading(course)),
        moved(course[len(course) * 3 // 5], _cross()) if arrow.failed else "",
    ]


def _cross() -> str:
    strokes = "M-13-13L13 13M13-13L-13 13"
    return line(strokes, PAPER, 15) + line(strokes, ALARM, 8)
