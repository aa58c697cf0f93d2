"""Names that found no room. They don't stop a build, but the map's maker should know."""

from collections.abc import Iterator

import shapely
from shapely import Polygon, STRtree
from shapely.affinity import rotate, translate

from strategikon.atlas.building.plan import Plan
from strategikon.atlas.building.provinces import Provinces
from strategikon.atlas.building.siting import NAME_SIZES
from strategikon.atlas.lettering import extent
from strategikon.atlas.pieces import RADIUS
from strategikon.scenarios.picture import Label, Picture

_GRAZE = 0.1  # the share of a name that may lie over other things


def label_box(label: Label, *, sea: bool) -> Polygon:
    width, height = extent(label.lines, label.size, "italic" if sea else "regular")
    level = shapely.box(-width / 2, -height / 2, width / 2, height / 2)
    return translate(rotate(level, label.angle), *label.at)


def crowded(plan: Plan, provinces: Provinces, picture: Picture) -> Iterator[str]:
    boxes = {key: label_box(place.label, sea=place.sea) for key, place in picture.places.items()}
    things = [*boxes.items(), *((key, provinces.shapes[key]) for key in plan.keys("land"))]
    things += [(key, shapely.Point(place.spots[0]).buffer(RADIUS)) for key, place in picture.places.items()]
    tree = STRtree([shape for _, shape in things])
    for key, box in boxes.items():
        covered = sum((box & things[index][1]).area for index in tree.query(box) if things[index][0] != key)
        if covered > _GRAZE * box.area or picture.places[key].label.size < min(NAME_SIZES):
            yield f"{plan.name(key)} has no room for its name. Shorten it, or use magnify or width."
