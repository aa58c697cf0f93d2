"""A scenario's `map` key: the name of a built-in picture, or a club's own."""

from functools import cache
from pathlib import Path

from pydantic import JsonValue, TypeAdapter, ValidationError

from strategikon.core.errors import Mistake
from strategikon.core.names import suggestion
from strategikon.core.scene import Network
from strategikon.core.words import listed, quoted
from strategikon.scenarios.files import Folder
from strategikon.scenarios.picture import Picture
from strategikon.scenarios.scenario import Data
from strategikon.scenarios.schema import checked

PICTURES = Path(__file__).parent / "builtin" / "pictures"
_MOST_NAMED = 6


def with_picture(data: Data, folder: Folder) -> Data:
    """The scenario with a picture's file put in the place of its name, so that a stored game keeps it."""
    name = data.get("map")
    if not isinstance(name, str) or not name.strip().lower().endswith(".json"):
        return data
    try:
        picture = TypeAdapter(dict[str, JsonValue]).validate_json(folder.read(name.strip()))
    except ValidationError:
        picture = {}
    if "places" not in picture:
        raise Mistake(f"{name}: not a picture. Name the .picture.json file that `build-map` wrote.")
    return {**data, "map": picture}


def picture_for(data: Data, network: Network | None, source: str) -> Picture | None:
    """The scenario's picture, if it has one; or a Mistake if it is faulty or lacks one of the places."""
    given = data.get("map")
    if not given or network is None:
        return None
    if isinstance(given, str):
        picture = _built_in(_known(given, source))
    else:
        picture = checked(Picture, given, f"{source}: map")
    if missing := [key for key in network.names if key not in picture.places]:
        raise Mistake(
            f"{source}: map: the picture has no {listed(map(quoted, missing[:_MOST_NAMED]), 'or')}. "
            "Use the picture's names, build a new picture, or take out the `map` line to get a diagram."
        )
    return picture


def _known(typed: str, source: str) -> str:
    names = sorted(path.stem for path in PICTURES.glob("*.json"))
    if (name := typed.strip().lower()) not in names:
        raise Mistake(
            f"{source}: map: {quoted(typed)} is neither a built-in picture nor a .json file. "
            f"{suggestion(typed, names)}"
        )
    return name


@cache
def _built_in(name: str) -> Picture:
    return Picture.model_validate_json((PICTURES / f"{name}.json").read_bytes())
