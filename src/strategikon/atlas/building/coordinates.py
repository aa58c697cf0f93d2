"""Latitudes and longitudes, as people copy them from an atlas or a web map."""

import re

from strategikon.core.words import quoted

Position = tuple[float, float]  # latitude and longitude

_ANGLE = r"""
    ([-+]?\d{1,3}(?:\.\d+)?) \s*
    (?: ° \s* (?: (\d{1,2}(?:\.\d+)?) \s* ['′] \s* (?: (\d{1,2}(?:\.\d+)?) \s* ["″] \s* )? )? )?
    ([NSEW])?
"""
_POSITION = re.compile(rf"{_ANGLE} (?: (?<=[NSEW\s]) | , ) \s* {_ANGLE}", re.VERBOSE)
_LONGEST = 80


def positions(typed: object) -> list[Position]:
    """Points parted by semicolons, such as "35.0, 135.8; 34°41'N 135°30'E", or given as lists of numbers."""
    if isinstance(typed, str):
        return [_position(part) for part in typed.split(";") if part.strip()]
    if not isinstance(typed, list):
        raise ValueError('write latitude and longitude in quotes, such as "48.9, 2.3".')
    if all(isinstance(item, int | float) for item in typed):
        return [_position(" ".join(map(str, typed)))]
    return [position for item in typed for position in positions(item)]


def _position(text: str) -> Position:
    plain = " ".join(text.upper().replace("−", "-").split())
    found = _POSITION.fullmatch(plain) if len(plain) <= _LONGEST else None
    if not found:
        raise ValueError(
            f'{quoted(text)} is not a latitude and a longitude. Write them as "48.9, 2.3" or "48.9N 2.3E", '
            "with a dot for decimals and a semicolon between points."
        )
    first, second = found.groups()[:4], found.groups()[4:]
    if first[3] in ("E", "W") or second[3] in ("N", "S"):
        first, second = second, first
    latitude, longitude = _degrees(*first), _degrees(*second)
    if first[3] in ("E", "W") or second[3] in ("N", "S") or abs(latitude) > 90 or abs(longitude) > 180:
        raise ValueError(f"{quoted(text)} is not on Earth. Latitude comes first, from -90 to 90.")
    return latitude, longitude


def _degrees(whole: str, minutes: str | None, seconds: str | None, side: str | None) -> float:
    size = abs(float(whole)) + float(minutes or 0) / 60 + float(seconds or 0) / 3600
    return -size if whole.startswith("-") or side in ("S", "W") else size


def written(position: Position) -> str:
    return f'"{position[0]:.1f}, {position[1]:.1f}"'
