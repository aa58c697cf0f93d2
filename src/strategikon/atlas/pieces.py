"""Armies and fleets, and where each stands so that none hides another."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, sqrt

from strategikon.atlas.lettering import size_to_fit, words
from strategikon.atlas.liveries import SHIELD, UNSEATED, Livery, emblem, shield
from strategikon.atlas.svg import ALARM, INK, PAPER, Point, disc, escaped, moved, shape, tag
from strategikon.core.scene import Piece
from strategikon.scenarios.picture import Picture

RADIUS = 42  # a piece lies within this of its spot
SPARE_SCALE = 0.8  # of a piece on a spare spot of a board

_HULL = "M-41 2Q-33 15-22 15H22Q33 15 41 2Q40 34 17 35H-17Q-40 34-41 2z"
_SAIL = "M-24-35H24Q31-12 24 11H-24Q-19-12-24-35z"


@dataclass(frozen=True, slots=True)
class Standing:
    piece: Piece
    at: Point
    scale: float = 1


def province_of(place: str, picture: Picture) -> str:
    """The province of a place that may name a coast."""
    return place if place in picture.places else place.rpartition("/")[0]


def spot_of(place: str, picture: Picture) -> Point:
    province = picture.places[province_of(place, picture)]
    return province.coasts.get(place, province.spots[0])


def stand(pieces: Sequence[Piece], picture: Picture) -> list[Standing]:
    together = defaultdict(list)
    for piece in sorted(pieces, key=lambda piece: piece.dislodged):
        together[province_of(piece.place, picture)].append(piece)
    return [standing for key, group in together.items() for standing in _share(group, key, picture)]


def _share(pieces: Sequence[Piece], key: str, picture: Picture) -> Iterator[Standing]:
    """One piece to a spot or, in a crowd, several smaller ones."""
    spots = [spot_of(pieces[0].place, picture), *picture.places[key].spots[1:]]
    each = ceil(len(pieces) / len(spots))
    side = ceil(sqrt(each))
    for index, piece in enumerate(pieces):
        spot, within = divmod(index, each)
        scale = SPARE_SCALE if spot and picture.kind == "board" else 1
        x, y = (RADIUS * scale * ((2 * step + 1) / side - 1) for step in divmod(within, side)[::-1])
        yield Standing(piece, (spots[spot][0] + x, spots[spot][1] + y), scale / side)


def drawn(standing: Standing, picture: Picture, liveries: Mapping[str, Livery]) -> str:
    piece = standing.piece
    province = province_of(piece.place, picture)
    return moved(
        standing.at,
        tag("title", escaped(_described(piece))),
        figure(piece, liveries),
        scale=standing.scale,
        class_="piece dislodged" if piece.dislodged else "piece",
        data_place=province,
        data_coast=piece.place if piece.place != province else None,
        data_seat=piece.seat,
        data_kind=piece.kind,
    )


def _described(piece: Piece) -> str:
    text = f"{piece.seat}: {'dislodged ' * piece.dislodged}{piece.kind}"
    text += f" ({piece.label})" if piece.label else ""
    return f"{text}, carrying {_described(piece.carrying)}" if piece.carrying else text


def figure(piece: Piece, liveries: Mapping[str, Livery]) -> str:
    """A piece about the origin: a shield for an army, a ship for a fleet."""
    livery = liveries.get(piece.seat, UNSEATED)
    outline = SHIELD if piece.kind == "army" else _HULL + _SAIL
    parts = [
        disc(RADIUS + 5, "#ffe3d6", ALARM, 7) if piece.dislodged else "",
        moved((2, 4), shape(outline, INK, INK, 9), opacity=".4"),
        shape(outline, PAPER, PAPER, 8),
        shield(livery) if piece.kind == "army" else _ship(livery),
        moved((25, 25), _badge(piece.label, livery)) if piece.label else "",
        moved((-25, 17), figure(piece.carrying, liveries), scale=0.62) if piece.carrying else "",
    ]
    return "".join(parts)


def _ship(livery: Livery) -> str:
    return shape(f"{_HULL}{_SAIL}M-2 11h4v4h-4z", livery.colour) + moved((2, -12), emblem(livery), scale=1.6)


def _badge(label: str, livery: Livery) -> str:
    size = size_to_fit(label, 36, 32, "bold")
    return disc(20, "#fff", livery.colour, 3.5) + words(label, (0, 0), size, "bold")
