"""A first scenario for a built map, for the club to edit."""

import json

from strategikon.atlas.building.build import Built

_ARMY = "1x3Cv (Gen), 2x3Cv, 1x2LH, 6x4Sp, 2x2Ps"


def starter(built: Built, picture: str, board: str) -> str | None:
    """None if the file of places names no powers or realms. The arguments are the built files' names."""
    plan = built.plan
    if not (plan.units if plan.is_board else plan.realms):
        return None
    heading = {"game": plan.file.game, "title": plan.file.title, "map": picture}
    lines = [f"{key} = {_toml(value)}" for key, value in heading.items()]
    lines += [f"board = {_toml(board)}"] if plan.is_board else _campaign(built)
    return "\n".join(lines) + "\n"


def _campaign(built: Built) -> list[str]:
    plan = built.plan
    lines = ["", "[realms]", *(f"{_toml(realm)} = {{ army = {_toml(_ARMY)} }}" for realm in plan.realms)]
    lines += ["", "[regions]"]
    for key in plan.keys("land"):
        realm = next((realm for realm, regions in plan.realms.items() if key in regions), None)
        facts = {
            "realm": realm,
            "capital": realm and plan.realms[realm][0] == key,
            "land": [way.ends[1] for way in built.ways if way.ends[0] == key and not way.by_sea],
            "sea": [way.ends[1] for way in built.ways if way.ends[0] == key and way.by_sea],
        }
        stated = ", ".join(f"{name} = {_toml(value)}" for name, value in facts.items() if value)
        lines.append(f"{_toml(key)} = {{ {stated} }}")
    return lines


def _toml(value: object) -> str:
    """TOML writes texts, lists and truths as JSON does."""
    return json.dumps(value, ensure_ascii=False)
