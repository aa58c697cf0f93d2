"""Cities, supply centres, and the marks that say what is true of a place."""

import re
from collections.abc import Sequence

from strategikon.atlas.lettering import width_of, words
from strategikon.atlas.liveries import Livery, emblem
from strategikon.atlas.svg import ALARM, INK, PAPER, disc, line, moved, shape, tag
from strategikon.core.scene import Mark

CENTRE_RADIUS = 18
CITY_RADIUS = 40  # with its wall and its besiegers
NOTES = (190, 80)  # the room that a region keeps for its marks
BOARD_NOTES = (84, 38)  # and a province of a board

ON_CITY = ("capital", "wall", "siege")
_BADGE = 19
_FIGURES = 36
_LONGEST_FIGURE = 6
_OVERHANG = 1.35  # the height of several marks on a board, in that of the room kept for them

_STAR = "M0-31L8-20L22-22L20-8L31 0L20 8L22 22L8 20L0 31L-8 20L-22 22L-20 8L-31 0L-20-8L-22-22L-8-20z"
_FLAME = "M0-13Q2-6 7-2Q12 7 4 12H-4Q-12 7-7-3Q-6 1-3 2Q-5-7 0-13z"
_SKULL = "M-5 12V7Q-11 4-11-2A11 10 0 0 1 11-2Q11 4 5 7V12zM-4.5-4a3 3 0 1 0 .1 0zM4.5-4a3 3 0 1 0 .1 0z"
_ICONS = {
    "battle": (ALARM, line("M-10-10L10 10M10-10L-10 10M2 10L10 2M-2 10L-10 2", PAPER, 3.4)),
    "pillage": ("#c4520e", shape(_FLAME, PAPER)),
    "disorder": ("#a3185c", shape("M3-14L-9 3H-1L-3 14L9-3H1z", PAPER)),
    "blight": ("#66541a", line("M-5 12V-4Q-5-11 1-11Q7-11 7-3M7-3V2M-5 5L-11 1M-5 7L2 4", PAPER, 3.4)),
    "desolation": (INK, shape(_SKULL, PAPER)),
    "rebels": ("#7d1a14", line("M0 13V-12M-8-11V-5Q-8 2 0 2Q8 2 8-5V-11", PAPER, 3.4)),
    "trade": ("#0b7a75", line("M-10-5H10L5-10M10 5H-10L-5 10", PAPER, 3.4)),
    "garrison": ("#4d5668", shape("M-7-13h3v26h-3zM-4-12L12-6L-4 1z", PAPER)),
    "home": ("#2c7a3f", shape("M0-13L13 0H9V11H3V3H-3V11H-9V0H-13z", PAPER)),
    "shipyard": ("#17557d", line("M0-12V12M-5-6H5M-11 3Q-9 12 0 12Q9 12 11 3", PAPER, 3.2)),
    "capital": ("#96700a", moved((0, 0), shape(_STAR, PAPER), scale=0.45)),
    "iron": ("#55606e", shape("M-13-8H12V-3Q5-2 5 3L9 9H-7L-3 3Q-3-1-6-1Q-12-2-13-8z", PAPER)),
    "grain": ("#a87a08", line("M0 13V-13M-7-8L0-3L7-8M-7-2L0 3L7-2M-7 4L0 9L7 4", PAPER, 2.8)),
    "wood": ("#2f6b35", shape("M0-14L8-3H4L11 7H2V13H-2V7H-11L-4-3H-8z", PAPER)),
    "bank": ("#96700a", shape("M-11-2Q-11-10-4-10H4Q11-10 11-2zM-11 1H-2V5H2V1H11V10H-11z", PAPER)),
}


def centre(owner: Livery | None) -> str:
    if owner is None:
        return disc(CENTRE_RADIUS - 4, PAPER, INK, 3.5) + disc(6, INK)
    return disc(CENTRE_RADIUS - 1, PAPER, owner.colour, 3.5) + moved(
        (0, 0), emblem(owner, owner.colour), scale=1.05
    )


def city(owner: Livery | None, kinds: Sequence[str] = ()) -> str:
    """A campaign's city: starred if a capital, and ringed by its wall and its besiegers."""
    parts = []
    if "siege" in kinds:
        tent = shape("M-9-44H9L0-29z", ALARM, PAPER, 2)
        parts += [disc(38, "#ffe3d6", ALARM, 3), *(moved((0, 0), tent, angle=36 * n) for n in range(10))]
    if "wall" in kinds:
        battlements = tag("circle", r=30, fill="none", stroke=INK, stroke_width=9, stroke_dasharray="9.4 6.3")
        parts += [tag("g", battlements, stroke_linecap="butt"), disc(26, PAPER, INK, 4)]
    if "capital" in kinds:
        parts.append(shape(_STAR, "#f2c230", INK, 2.5))
    return "".join(parts) + moved((0, 0), centre(owner), scale=1.1)


def badge(kind: str) -> str:
    """The sign of a kind of mark. A kind that a club's module adds is known by its first letter."""
    colour, icon = _ICONS.get(kind) or ("#4d5668", words(kind[:1].upper(), (0, 0), 27, "bold", PAPER))
    return disc(_BADGE, colour, PAPER, 2.5) + icon


def goods(mark: Mark) -> list[Mark]:
    """A yield such as "2 iron, 1 wood" as a mark for each good. Any other mark is itself."""
    found = re.findall(r"(\d+) +([^,]+)", mark.text) if mark.kind == "yield" else []
    return [Mark(mark.place, good.strip(), amount) for amount, good in found] or [mark]


def notes(marks: Sequence[Mark]) -> str:
    """A region's yield in one row, and its other marks in another."""
    yields = [good for mark in marks if mark.kind == "yield" and mark.text for good in goods(mark)]
    others = [mark for mark in marks if mark.kind not in (*ON_CITY, "yield")]
    rows = [_row(found, NOTES[0]) for found in (yields, others) if found]
    return "".join(moved((0, NOTES[1] * (index / 2 - 0.25)), part) for index, part in enumerate(rows))


def board_notes(marks: Sequence[Mark]) -> str:
    """A province's marks, one above another: side by side they would be too small to read."""
    scale = min(1, _OVERHANG / len(marks))
    top = -(len(marks) - 1) / 2
    rows = (
        moved((0, (top + index) * BOARD_NOTES[1]), _row([mark], BOARD_NOTES[0] / scale))
        for index, mark in enumerate(marks)
    )
    return moved((0, 0), *rows, scale=scale)


def _row(marks: Sequence[Mark], room: float) -> str:
    """Badges with their figures, shrunk to the room that they have."""
    parts, x = [], 0.0
    for mark in marks:
        text = mark.text if len(mark.text) <= _LONGEST_FIGURE else ""  # the tooltip has the rest
        width = width_of(text, _FIGURES, "bold")
        parts.append(moved((x + _BADGE, 0), badge(mark.kind)))
        if text:
            parts.append(words(text, (x + 2 * _BADGE + 2 + width / 2, 0), _FIGURES, "bold", INK, PAPER))
        x += 2 * _BADGE + width + 7
    scale = min(1, room / x)
    return moved((-x * scale / 2, 0), *parts, scale=scale)
