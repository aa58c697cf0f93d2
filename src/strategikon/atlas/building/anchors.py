"""Where each name, piece and city goes. The small choose first, and what is seldom shown chooses last."""

from collections.abc import Mapping

import numpy as np
import shapely
from shapely import Point, Polygon

from strategikon.atlas.building import siting
from strategikon.atlas.building.adjacency import Coast
from strategikon.atlas.building.provinces import Provinces
from strategikon.atlas.building.room import Footprint
from strategikon.atlas.building.shapes import Points, outline, polygons_of
from strategikon.atlas.building.siting import OFFSHORE, TRESPASS, Spot, Surveyor, hundreds, settings, whole
from strategikon.atlas.marks import BOARD_NOTES, CENTRE_RADIUS, CITY_RADIUS, NOTES
from strategikon.atlas.pieces import RADIUS, SPARE_SCALE
from strategikon.scenarios.picture import Label, Place

_PIECE = Footprint(RADIUS)
_DISLODGED = Footprint((RADIUS + 8) * SPARE_SCALE)
_CENTRE = Footprint(CENTRE_RADIUS + 2)
_ASTRAY = 0.45  # the cost of each 100 units from a province's heart
_CRAMPED = 30_000  # square units: in a smaller region the army chooses before the name
_ARMIES = 3  # that a region has full-sized room for


def board_places(
    surveyor: Surveyor,
    provinces: Provinces,
    cities: Mapping[str, Point],
    coasts: Mapping[str, Mapping[str, Coast]],
) -> dict[str, Place]:
    plan, room, field = surveyor.plan, surveyor.room, surveyor.field
    homes = {
        key: min(polygons_of(shape), key=cities[key].distance) for key, shape in provinces.shapes.items()
    }
    keys = sorted(homes, key=lambda key: homes[key].area)
    seas = plan.keys("sea")
    labels, spots, centres, footprints = {}, {}, {}, []
    for key in keys:
        setting, (middle, spot, *centre) = _furnish(
            surveyor, key, homes[key], cities[key], coasts.get(key, {})
        )
        labels[key], spots[key], centres[key] = (
            setting.label(middle),
            whole(spot),
            next(map(whole, centre), None),
        )
        footprints.append((setting.footprint, middle))
        for footprint, at in zip((setting.footprint, _PIECE, _CENTRE), (middle, spot, *centre), strict=False):
            room.take(footprint, at)
    berths = {
        key: {name: surveyor.settle(_PIECE, _middle(coast), field(key)) for name, coast in own.items()}
        for key, own in coasts.items()
        if len(own) > 1
    }
    spares = {key: surveyor.settle(_DISLODGED, spots[key], field(key, 1.5 * OFFSHORE, 0)) for key in keys}
    notes = {
        key: surveyor.settle(Footprint(2, *BOARD_NOTES), centres[key] or spots[key], field(key, 4 * OFFSHORE))
        for key in keys
        if key not in seas
    }
    for footprint, middle in footprints:  # codes stand in for names, so they may have their room
        room.release(footprint, middle)
    codes = {
        key: surveyor.letter(
            settings(key, siting.CODE_SIZES, sea=key in seas, slanted=False), labels[key].at, field(key)
        )
        for key in keys
    }
    return {
        key: Place(
            sea=key in seas,
            outline=outline(shape),
            label=labels[key],
            code=codes[key],
            spots=(spots[key], spares[key]),
            coasts=berths.get(key, {}),
            city=centres[key],
            notes=notes.get(key),
        )
        for key, shape in provinces.shapes.items()
    }


def _furnish(
    surveyor: Surveyor, key: str, home: Polygon, city: Point, coasts: Mapping[str, Coast]
) -> tuple[siting.Setting, list[Points]]:
    """How a province's name is set, and where the name, the piece and any centre go."""
    plan, field, heart = surveyor.plan, surveyor.field(key), _heart(home)
    # Where there is one coast, the piece stands by it, so that a fleet doesn't look stranded.
    shore = (shapely.line_merge(coasts[key].line) if key in coasts else home).simplify(8)
    around = shapely.shortest_line(Point(heart), shore).buffer(450)
    sites = surveyor.room.sites(home.simplify(4).buffer(110, quad_segs=2) & around, 1100)
    inland = np.maximum(shapely.distance(shore, shapely.points(sites)) - 70, 0) / 100
    astray, outside = _ASTRAY * hundreds(sites - heart), ~shapely.contains_xy(home, *sites.T)
    discs = {_PIECE: surveyor.disc_costs(_PIECE, sites, field) + 2 * astray + 3 * outside + 3 * inland}
    if key in plan.centres:
        away = _ASTRAY * hundreds(sites - city.coords[0])
        discs[_CENTRE] = 2 * (surveyor.disc_costs(_CENTRE, sites, field) + away) + 20 * outside
    choices = settings(plan.name(key), siting.NAME_SIZES, sea=plan.sites[key].kind == "sea", slanted=True)
    return surveyor.together(choices, discs, sites, field, astray)


def _heart(shape: Polygon) -> Points:
    """Between the middle of its widest part and the middle of the whole."""
    widest = shapely.get_coordinates(shapely.maximum_inscribed_circle(shape, 5))[0]
    middle = shapely.get_coordinates(shape.centroid)[0]
    return np.asarray((widest + middle) / 2 if shape.contains(shape.centroid) else widest)


def _middle(coast: Coast) -> Spot:
    return whole(shapely.shortest_line(coast.line, coast.line.centroid).coords[0])


def campaign_places(
    surveyor: Surveyor, provinces: Provinces, cities: Mapping[str, Point]
) -> dict[str, Place]:
    """A region's things gather round its city, which stays where it truly is."""
    plan, field = surveyor.plan, surveyor.field
    keys = sorted(plan.keys("land"), key=lambda key: provinces.shapes[key].area)
    at = {key: whole(city.coords[0]) for key, city in cities.items()}
    for key in keys:
        surveyor.room.take(Footprint(CITY_RADIUS), np.array(at[key]))

    def name(key: str) -> Label:
        choices = settings(key, siting.CITY_SIZES, sea=False, slanted=False)
        return surveyor.letter(choices, at[key], field(key, 6 * OFFSHORE), pull=6)

    def below(label: Label) -> Spot:
        return label.at[0], round(label.at[1] + (label.size * len(label.lines) + NOTES[1]) / 2)

    def stand(key: str) -> list[Spot]:
        return [surveyor.settle(_PIECE, at[key], field(key, 3 * OFFSHORE, 8))]

    spots = {key: stand(key) for key in keys if provinces.shapes[key].area < _CRAMPED}
    labels = {key: name(key) for key in keys}
    spots |= {key: stand(key) for key in keys if key not in spots}
    box = Footprint(2, *NOTES)
    notes = {key: surveyor.settle(box, below(labels[key]), field(key, 4 * OFFSHORE, 12)) for key in keys}
    for key in keys * (_ARMIES - 1):
        spots[key].append(surveyor.settle(_PIECE, at[key], field(key, 1.5 * OFFSHORE, 0)))
    places = {
        key: Place(
            outline=outline(provinces.shapes[key]),
            label=labels[key],
            spots=tuple(spots[key]),
            city=at[key],
            notes=notes[key],
        )
        for key in plan.keys("land")
    }
    dry = surveyor.room.mask([provinces.land])
    for key in plan.keys("sea"):
        choices = settings(key, siting.NAME_SIZES, sea=True, slanted=True)
        label = surveyor.letter(choices, at[key], surveyor.costed(np.where(dry, TRESPASS, 0.0)))
        places[key] = Place(sea=True, outline="", label=label, spots=(label.at,))
    return places
