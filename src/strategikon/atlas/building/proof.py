"""A proof of a built map: the map itself, with the file's points and a ring round each fault."""

from strategikon.atlas.building.build import Built
from strategikon.atlas.drawing import Sheet
from strategikon.atlas.svg import ALARM, PAPER, disc, moved
from strategikon.core.scene import Network, Piece, Route, Scene

_STRENGTHS = {"D": "2", "T": "3"}


def proof(built: Built) -> str:
    plan = built.plan
    keys = plan.keys("land", "sea") if plan.is_board else plan.keys("land")
    network = Network(
        {key: plan.name(key) for key in keys}, tuple(Route(w.ends, w.by_sea) for w in built.ways)
    )
    pieces = tuple(
        Piece(
            unit.place,
            unit.power,
            "army" if "A" in unit.letters else "fleet",
            _STRENGTHS.get(unit.letters[0], ""),
        )
        for unit in plan.units
    )
    owners = {unit.province: unit.power for unit in plan.units}
    owners |= {region: realm for realm, regions in plan.realms.items() for region in regions}
    points = [
        moved((s.at.x, s.at.y), disc(5, ALARM, PAPER, 2)) for m in built.terrain.masses for s in m.seeds
    ]
    rings = [moved((f.at.x, f.at.y), disc(50, "none", ALARM, 8)) for f in built.faults if f.at]
    sheet = Sheet(
        built.picture,
        network,
        Scene(owners, pieces),
        [*sorted({unit.power for unit in plan.units}), *plan.realms],
    )
    return sheet.svg(plan.file.title, overlay="".join(points + rings))
