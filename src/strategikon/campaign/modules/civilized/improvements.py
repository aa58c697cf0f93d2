"""The ten civic improvements, and the ways that players write them."""

import re

from strategikon.core.names import find, fold

WALL, BARRACKS, STABLE, GOVERNMENT = "city wall", "barracks", "stable", "government center"
TEMPLE, SPECTACLE = "temple", "public spectacle"
IMPROVEMENTS = (
    "granary",
    "aqueduct",
    "marketplace",
    "library",
    WALL,
    BARRACKS,
    STABLE,
    TEMPLE,
    SPECTACLE,
    GOVERNMENT,
)

# What is left of a name once these are taken out is the one word that tells it from the others.
_NEEDLESS = re.compile(r"\b(an?|and|the|none|city|public|place|cent(er|re)s?)\b")


def improvements_named(text: str) -> list[str]:
    """From such as "Granary, city walls and a government centre"."""
    words = _NEEDLESS.sub("", fold(text)).split()
    return [find(re.sub(r"(?<=\w{4})s$", "", word), IMPROVEMENTS, "improvement") for word in words]
