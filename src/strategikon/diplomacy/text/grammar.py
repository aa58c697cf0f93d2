"""The shapes that an order takes."""

from collections.abc import Iterator
from typing import NamedTuple

from strategikon.diplomacy import orders
from strategikon.diplomacy.orders import Order
from strategikon.diplomacy.text.vocabulary import Token

# Each part is a kind of token. ? makes it optional, * lets it repeat, and a colon names the field it fills.
# No field is filled twice, so a unit's sign comes before its place or after it.
_UNIT = "power? sign:sign? power? from? place:place sign:sign?"
_HELPED = "power? sign:helped_sign? power? go? from? place:helped sign:helped_sign? power?"
_TO = "go? place:target"
_SEAS = "sign? sea*"
_OFF, _SUPPORT_OFF = "off", "support off"  # of the army of an army/fleet; with no target, where it is

_SHAPES = (
    (orders.HOLD, f"{_UNIT} hold"),
    (orders.HOLD, f"hold {_UNIT}"),
    (orders.MOVE, f"go? {_UNIT} {_TO} overland?"),
    (orders.MOVE, f"go? sign:sign? {_TO} from {_UNIT}"),
    (orders.VIA, f"go? {_UNIT} {_TO} via {_SEAS}"),
    (orders.VIA, f"{_UNIT} go? via sea* {_TO}"),
    (orders.VIA, f"{_UNIT} go? sea sea* {_TO}"),
    (orders.VIA, f"via {_UNIT} {_TO}"),
    (orders.SUPPORT, f"{_UNIT} support hold? {_HELPED} hold?"),
    (orders.SUPPORT, f"{_UNIT} support go? {_HELPED} {_TO} via?"),
    (orders.SUPPORT, f"{_UNIT} support {_TO} from {_HELPED}"),
    (orders.SUPPORT, f"support {_HELPED} {_TO} from {_UNIT}"),
    (_SUPPORT_OFF, f"{_UNIT} support {_HELPED} off go? place:target?"),
    (orders.CONVOY, f"{_UNIT} convoy {_HELPED} {_TO} via?"),
    (orders.CONVOY, f"{_UNIT} convoy {_TO} from {_HELPED}"),
    (orders.RETREAT, f"{_UNIT} retreat {_TO}"),
    (orders.RETREAT, f"retreat {_UNIT} {_TO}"),
    (orders.RETREAT, f"retreat {_TO} from {_UNIT}"),
    (orders.DISBAND, f"{_UNIT} retreat? disband"),
    (orders.DISBAND, f"disband {_UNIT}"),
    (orders.BUILD, f"{_UNIT} build sign:sign?"),
    (orders.BUILD, f"power? build {_UNIT}"),
    (orders.BUILD, "build sign sign:sign place:place"),  # the first is the "a" of "build a fleet"
    (orders.WAIVE, "power? waive"),
    (orders.BOARD, f"{_UNIT} board from? power? sign? place:target"),
    (orders.BOARD, f"board {_UNIT} power? sign? place:target"),
    (_OFF, f"{_UNIT} off go? place:target? hold?"),
    (_OFF, f"off {_UNIT} go? place:target?"),
    (orders.SCUTTLE, f"{_UNIT} scuttle"),
    (orders.SCUTTLE, f"scuttle {_UNIT}"),
    (orders.CONVERT, f"{_UNIT} convert sign?"),
    (orders.CONVERT, f"convert {_UNIT} sign?"),
)


class _Part(NamedTuple):
    kind: str
    field: str
    optional: bool
    repeats: bool


def _parts(shape: str) -> tuple[_Part, ...]:
    return tuple(
        _Part(*part.rstrip("?*").partition(":")[::2], optional=part[-1] in "?*", repeats=part[-1] == "*")
        for part in shape.split()
    )


_ORDERS = [(verb, _parts(shape)) for verb, shape in _SHAPES]
_BARE_UNIT = _parts(_UNIT)


def readings(tokens: list[list[Token]]) -> Iterator[Order]:
    """Every order that the tokens could spell, legal or not."""
    for verb, parts in _ORDERS:
        for fields in _fit(parts, tokens):
            if verb == _OFF:
                yield Order(orders.MOVE, **{"target": fields["place"], **fields, "sign": "A"})
            elif verb == _SUPPORT_OFF:
                yield Order(orders.SUPPORT, **{"target": fields["helped"], **fields, "helped_sign": "A"})
            else:
                yield Order(verb, **fields)


def units(tokens: list[list[Token]]) -> Iterator[tuple[str, str]]:
    """Every sign and place that the tokens could name, as a unit with no order."""
    return ((fields.get("sign", ""), fields["place"]) for fields in _fit(_BARE_UNIT, tokens))


def _fit(parts: tuple[_Part, ...], tokens: list[list[Token]]) -> list[dict[str, str]]:
    # Ways that have come to the same word with the same fields are one way, so the work stays small.
    ways: dict[tuple[int, tuple[tuple[str, str], ...]], None] = {(0, ()): None}
    for kind, field, optional, repeats in parts:
        queue, ways = list(ways), ways if optional else {}
        for start, fields in queue:
            for token in () if field in dict(fields) else tokens[start]:
                way = (token.end, (*fields, (field, token.value)) if field else fields)
                if token.kind == kind and way not in ways:
                    ways[way] = None
                    queue += [way] * repeats
        if not ways:
            break
    return [dict(fields) for end, fields in ways if end == len(tokens) - 1]
