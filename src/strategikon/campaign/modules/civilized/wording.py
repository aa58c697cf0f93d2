"""Reading orders that name a city among other words."""

import re

from strategikon.campaign.modules.civilized.improvements import improvements_named
from strategikon.campaign.modules.civilized.settings import RATES
from strategikon.campaign.position import Position
from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.names import fold
from strategikon.core.words import quoted

FILLERS = re.compile(r"\b(a|and|the|tax(es)?|rates?|of|at|in|on|to|for|per ?cent)\b")


def split_off_city(text: str, position: Position) -> tuple[str | None, str]:
    """The city that a text names in full, if it does, and its other words."""
    words = f" {fold(text)} "
    named = [city for city in position.world.regions if f" {fold(city)} " in words]
    if not named:
        return None, words.strip()
    city = max(named, key=len)
    before, _, after = words.rpartition(f" {fold(city)} ")
    return city, f"{before} {after}".strip()


def read_rate(text: str, position: Position) -> tuple[str | None, int | None]:
    """The city that a text names, if it does; and the rate, which is None for "as the capital"."""
    if re.search(r"(?<!\w)[-−]\s*\d|\d\.\d", text):
        raise Illegal("A tax rate is from 0 to 100, in tens.", "V3")
    city, rest = split_off_city(text, position)
    rest, follows = re.subn(r"\b(same )?as (the )?capital\b", "", rest)
    words = FILLERS.sub("", rest).split()
    numbers = [word for word in words if word.isdecimal()]
    if len(numbers) + follows != 1 or (city and len(words) > len(numbers)):
        raise Unreadable(f"Can't read {quoted(text)} as a rate. Write such as: tax 30, or: tax CITY 50.")
    if numbers and numbers[0] not in map(str, RATES):
        raise Illegal(f"A tax rate is from 0 to 100, in tens, and not {quoted(numbers[0])}.", "V3")
    if cut_short := " ".join(word for word in words if not word.isdecimal() and word != "capital"):
        city = position.region_named(cut_short)
    return city, int(numbers[0]) if numbers else None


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
