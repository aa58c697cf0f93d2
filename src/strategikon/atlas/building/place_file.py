"""Reading a file of places."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations, product
from pathlib import Path
from string import ascii_uppercase
from typing import Literal

from strategikon.atlas.building.coordinates import positions
from strategikon.atlas.building.plan import PlaceFile, Plan, Site, StartingUnit, Way
from strategikon.core.errors import Mistake
from strategikon.core.names import find, fold
from strategikon.core.words import quoted
from strategikon.scenarios.files import parse_toml, read_text
from strategikon.scenarios.picture import MOST_PLACES
from strategikon.scenarios.schema import checked

MOST_POINTS = 3000

_CODED = re.compile(r"([A-Z]{3}) +(\S.*)")
_UNIT = re.compile(r"([DT]?[AF]) +([^/]+)(?:/ *([NSEW]C))?", re.IGNORECASE)
_KEYS_OF = {
    "diplomacy": ("centres", "units", "victory", "coasts", "borders", "aliases"),
    "campaign": ("realms", "routes", "sea_routes"),
}
_KINDS: tuple[Literal["land", "sea", "impassable"], ...] = ("land", "sea", "impassable")


def read_places(path: Path) -> Plan:
    source = str(path)
    file = checked(PlaceFile, parse_toml(read_text(path), source), source)
    with _about(source):
        _check_game(file)
        sites = _sites(file)
        names = _Names(sites)
        units = [names.unit(power, text) for power, texts in file.units.items() for text in texts]
        return Plan(
            source=source,
            file=file if file.title else file.model_copy(update={"title": path.stem}),
            sites=sites,
            straits=[names.ends(text, "straits") for text in file.straits],
            canals={names.land(name, "canals"): line for name, line in file.canals.items()},
            coasts={names.coast(name): points[0] for name, points in file.coasts.items()},
            centres=frozenset(
                [*(names.land(n, "centres") for n in file.centres), *(u.province for u in units)]
            ),
            units=units,
            borders={power: [names.land(n, "borders") for n in held] for power, held in file.borders.items()},
            aliases={alias: names.any(name, "aliases") for alias, name in file.aliases.items()},
            realms={realm: [names.land(n, "realms") for n in held] for realm, held in file.realms.items()},
            ways=[names.way(t, by_sea=False) for t in file.routes]
            + [names.way(t, by_sea=True) for t in file.sea_routes],
        )


@contextmanager
def _about(subject: str) -> Iterator[None]:
    try:
        yield
    except (Mistake, ValueError) as mistake:
        raise Mistake(f"{subject}: {mistake}") from None


def _check_game(file: PlaceFile) -> None:
    for game, keys in _KEYS_OF.items():
        for key in keys:
            if game != file.game and key in file.model_fields_set:
                raise Mistake(
                    f'{key}: this needs the line game = "{game}" at the top. Add it, or take this out.'
                )
    for region, count in Counter(fold(name) for held in file.realms.values() for name in held).items():
        if count > 1:
            raise Mistake(f"realms: {quoted(region)} is listed twice. Keep one.")


def _sites(file: PlaceFile) -> dict[str, Site]:
    entries = [(kind, typed, points) for kind in _KINDS for typed, points in getattr(file, kind).items()]
    if len(entries) > MOST_PLACES or sum(len(points) for *_, points in entries) > MOST_POINTS:
        raise Mistake(f"too large: the limits are {MOST_PLACES} places and {MOST_POINTS:,} points.")
    chosen = {coded[1] for _, typed, _ in entries if (coded := _CODED.fullmatch(typed))}
    sites: dict[str, Site] = {}
    for kind, typed, points in entries:
        if file.game == "campaign":
            key, name = typed, typed
        elif coded := _CODED.fullmatch(typed):
            key, name = coded[1], coded[2]
        else:
            key, name = next(code for code in _codes(typed) if code not in chosen | sites.keys()), typed
        if key in sites or any(fold(name) == fold(site.name) for site in sites.values()):
            raise Mistake(f"{kind}: {quoted(typed)}: another place has that name or code. Change one.")
        sites[key] = Site(name, kind, points)
    return sites


def _codes(name: str) -> Iterator[str]:
    """Three letters, the best first. A name of several words takes one of its first and two of its last."""
    words = re.sub(r"[^A-Z ]", "", fold(name).upper()).split() or [""]
    letters = words[0][:1] + words[-1] if len(words) > 1 else words[0]
    yield from (letters[0] + first + second for first, second in combinations(letters[1:], 2))
    yield from map("".join, product(letters[:1] + ascii_uppercase, ascii_uppercase, ascii_uppercase))


class _Names:
    """Places are called by name or by code."""

    def __init__(self, sites: dict[str, Site]) -> None:
        self.sites = sites
        self.keys = {site.name: key for key, site in sites.items()}

    def any(self, typed: str, section: str) -> str:
        if typed.strip().upper() in self.sites:
            return typed.strip().upper()
        with _about(section):
            return self.keys[find(typed, self.keys, "place")]

    def land(self, typed: str, section: str) -> str:
        key = self.any(typed, section)
        if self.sites[key].kind != "land":
            raise Mistake(f"{section}: {quoted(typed)} is not under [land].")
        return key

    def coast(self, typed: str) -> str:
        province, _, side = typed.rpartition("/")
        if not re.fullmatch("[NSEW]C", side := side.strip().upper()):
            raise Mistake(f'coasts: {quoted(typed)} must end in /NC, /SC, /EC or /WC, as in "Spain/NC".')
        return f"{self.land(province, 'coasts')}/{side}"

    def ends(self, text: str, section: str) -> tuple[str, str]:
        parts = re.split(r" [-–—] ", text)
        parts = parts if len(parts) > 1 else re.split(r"[-–—]", text)
        ends = [self.land(part.strip(), section) for part in parts] if len(parts) == 2 else []
        if len(set(ends)) != 2:
            raise Mistake(f'{section}: {quoted(text)} must name two places, as in "Sicily - Naples".')
        return ends[0], ends[1]

    def way(self, text: str, *, by_sea: bool) -> Way:
        section = "sea_routes" if by_sea else "routes"
        ends, *via = re.split(r" via (?=[-−\d])", text, maxsplit=1, flags=re.IGNORECASE)
        with _about(section):
            points = tuple(positions("".join(via)))
        return Way(self.ends(ends, section), by_sea, points)

    def unit(self, power: str, text: str) -> StartingUnit:
        found = _UNIT.fullmatch(text.strip())
        if not found:
            raise Mistake(f'units: {power}: {quoted(text)} is not a unit. Write "A Paris" or "F Brest".')
        province = self.land(found[2].strip(), f"units: {power}")
        return StartingUnit(power.upper(), found[1].upper(), province, (found[3] or "").upper())
