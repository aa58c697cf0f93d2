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

# Names of two words, however they are joined or cut short, each with the one word that will do for it.
_IN_ONE_WORD = {
    "wall": r"(city|town) ?walls?",
    "marketplace": r"market ?places?",
    "spectacle": r"public ?spectacles?",
    "government": r"gov\w*?( t)? ?cent(er|re)s?|cent(er|re)s?",
}
_FILLERS = ("a", "an", "and", "the", "none")


def improvements_named(text: str) -> list[str]:
    """From such as "Granary, city walls and a government centre"."""
    plain = fold(text)
    for word, spellings in _IN_ONE_WORD.items():
        plain = re.sub(rf"\b({spellings})\b", word, plain)
    words = [_singular(word) for word in plain.split() if word not in _FILLERS]
    return [find(word, IMPROVEMENTS, "improvement") for word in words]


def _singular(word: str) -> str:
    return re.sub(r"(?<=\w{4})s$", "", re.sub(r"ies$", "y", word))
