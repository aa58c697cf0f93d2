"""Reading orders that name a city among other words."""

import re

from strategikon.campaign.modules.civilized.improvements import improvements_named
from strategikon.campaign.position import Position
from strategikon.core.errors import Unreadable
from strategikon.core.names import fold
from strategikon.core.words import quoted


def split_off_city(text: str, position: Position) -> tuple[str | None, str]:
    """The city that a text names in full, if it does, and its other words."""
    words = f" {fold(text)} "
    named = [city for city in position.world.regions if f" {fold(city)} " in words]
    if not named:
        return None, words.strip()
    city = max(named, key=len)
    before, _, after = words.rpartition(f" {fold(city)} ")
    return city, f"{before} {after}".strip()


def read_sites(text: str, position: Position) -> list[tuple[str, str]]:
    """Each improvement with its city, from such as "granary and temple in Rome, wall in Salona"."""
    sites: list[tuple[str, str]] = []
    waiting = ""
    for part in filter(fold, text.split(",")):
        city, rest = split_off_city(part, position)
        if city is None and (cut_short := re.fullmatch(r"(.*)\b(?:in|at) (.+)", rest)):
            city, rest = position.region_named(cut_short[2]), cut_short[1]
        waiting += " " + re.sub(r"\b(in|at)\b", "", rest)
        if city and (kinds := improvements_named(waiting)):
            sites += [(kind, city) for kind in kinds]
            waiting = ""
    if waiting or not sites:
        raise Unreadable(f"Name an improvement and its city, such as: granary in CITY. Not {quoted(text)}.")
    return sites
