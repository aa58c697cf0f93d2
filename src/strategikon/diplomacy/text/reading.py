"""Read one typed order. If it has several legal readings, it is refused and they are listed."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from strategikon.core.errors import Ambiguous, Illegal, Mistake, Unreadable
from strategikon.core.names import suggestion
from strategikon.core.patterns import any_case
from strategikon.core.words import listed, quoted
from strategikon.diplomacy import orders
from strategikon.diplomacy.board import Board
from strategikon.diplomacy.orders import BUILD, DISBAND, SUPPORT, Order, standard_order
from strategikon.diplomacy.text.vocabulary import EXACT, MISSPELT, SHORTENED, Token, Vocabulary, vocabulary
from strategikon.diplomacy.variant import Turn
from strategikon.diplomacy.year import CHECKS

# Each part is a kind of token. ? makes it optional, * lets it repeat, and a colon names the field it fills.
# No field is filled twice, so a unit's sign comes before its place or after it.
_UNIT = "power? sign:sign? power? from? place:place sign:sign?"
_HELPED = "power? sign:helped_sign? power? go? from? place:helped sign:helped_sign? power?"
_TO = "go? place:target"
_SEAS = "sign? sea*"
_OFF, _SUPPORT_OFF = "off", "support off"  # of the army of an army/fleet; with no target, where it is
_UNORDERED = "unordered"  # a report's line about a unit that had no order
_OLD_SUPPORT = "old support"  # zines that join the letters write a support to hold as SF SWE-SWE

_SHAPES = (
    (orders.HOLD, f"{_UNIT} hold"),
    (orders.HOLD, f"hold {_UNIT}"),
    (_UNORDERED, f"{_UNIT} hold? unordered hold?"),
    (_UNORDERED, f"unordered {_UNIT} hold?"),
    (orders.MOVE, f"go? {_UNIT} {_TO} overland?"),
    (orders.MOVE, f"go? sign:sign? {_TO} from {_UNIT}"),
    (orders.VIA, f"go? {_UNIT} {_TO} via {_SEAS}"),
    (orders.VIA, f"{_UNIT} go? via sea* {_TO}"),
    (orders.VIA, f"{_UNIT} go? sea sea* {_TO}"),
    (orders.VIA, f"via {_UNIT} {_TO}"),
    (orders.SUPPORT, f"{_UNIT} support hold? {_HELPED} hold?"),
    (orders.SUPPORT, f"{_UNIT} support go? {_HELPED} {_TO} via?"),
    (orders.SUPPORT, f"{_UNIT} support {_TO} from {_HELPED}"),
    (orders.SUPPORT, f"{_UNIT} support+sign:helped_sign place:helped hold?"),
    (_OLD_SUPPORT, f"{_UNIT} support+sign:helped_sign place:helped {_TO}"),
    (orders.CONVOY, f"{_UNIT} convoy+sign:helped_sign place:helped {_TO}"),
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
_NEEDS = [{part.kind for part in parts if not part.optional} for _, parts in _ORDERS]
_BARE_UNIT = _parts(_UNIT)


def _fitting_orders(tokens: list[list[Token]]) -> Iterator[Order]:
    """Every order that the tokens could spell, legal or not."""
    kinds = {token.kind for found in tokens for token in found}
    for (verb, parts), needs in zip(_ORDERS, _NEEDS, strict=True):
        for fields in _fit(parts, tokens) if needs <= kinds else ():
            if verb == _OFF:
                yield Order(orders.MOVE, **{"target": fields["place"], **fields, "sign": "A"})
            elif verb == _SUPPORT_OFF:
                yield Order(orders.SUPPORT, **{"target": fields["helped"], **fields, "helped_sign": "A"})
            else:
                yield Order(verb, **fields)


def units_named(tokens: list[list[Token]]) -> Iterator[tuple[str, str]]:
    """Every sign and place that the tokens could name, as a unit with no order."""
    return ((fields.get("sign", ""), fields["place"]) for fields in _fit(_BARE_UNIT, tokens))


def is_standard(known: Vocabulary, text: str) -> bool:
    """Whether a text is one order in the standard spelling. This is much quicker than reading it."""
    order = standard_order(text) if len(text) <= LONGEST_ORDER else None
    places = (order.place, order.helped, order.target) if order else ()
    return bool(order) and all(not place or place in known.board.province for place in places)


@lru_cache(maxsize=4096)
def _closest_fit(known: Vocabulary, text: str) -> tuple[int, list[Order]]:
    if is_standard(known, text) and (order := standard_order(text)):
        return EXACT, [order]
    for looseness in (EXACT, SHORTENED, MISSPELT) if len(text) <= LONGEST_ORDER else ():
        if readings := list(_fitting_orders(known.tokens(known.words(text), looseness))):
            return looseness, readings
    return NO_FIT, []


def looseness_needed(known: Vocabulary, text: str) -> int:
    """How loosely its names must be matched before a text has the shape of an order, legal or not."""
    return _closest_fit(known, text)[0]


def unit_ordered(known: Vocabulary, text: str) -> tuple[str, str] | None:
    """The sign and place of the unit that an order is for, judged by the board alone.

    The sign is empty if none is written and both an army and a fleet could carry the order out.
    """
    board, scores = known.board, dict[tuple[str, str], int]()
    for order in _closest_fit(known, text)[1]:
        for sign in (order.sign,) if order.sign else ("A", "F"):
            for place in _places_for(board, sign, order.place) if order.place else ():
                reach = board.steps[sign][place]
                aim = (order.target or order.helped).partition("/")[0]
                fits = not aim or aim in reach or (order.verb == orders.CONVOY and place in board.waterways)
                overseas = sign == "A" and order.verb in (orders.MOVE, orders.VIA) and aim not in board.seas
                scores[sign, place] = max(scores.get((sign, place), 0), 2 if fits else int(overseas))
    best = [unit for unit, score in scores.items() if score == max(scores.values())]
    if not best:
        return None
    sign, place = best[0]
    return ("", place) if ("F", place) in best[1:] else (sign, place)


def _places_for(board: Board, sign: str, place: str) -> tuple[str, ...]:
    code = place.partition("/")[0]
    if not board.suits(sign, code):
        return ()
    if sign.endswith("A"):
        return (code,)
    return (place,) if place in board.fleet_places(code) else board.fleet_places(code)


def _fit(parts: tuple[_Part, ...], tokens: list[list[Token]]) -> list[dict[str, str]]:
    # Matches that reach the same word with the same fields are merged, so the work stays small.
    ways: dict[tuple[int, tuple[tuple[str, str], ...]], None] = {(0, ()): None}
    for kind, field, optional, repeats in parts:
        queue, ways = list(ways), ways if optional else {}
        for start, fields in queue:
            for token in () if field in dict(fields) else tokens[start]:
                way = (token.end, (*fields, (field, token.value)) if field else fields)
                if token.kind == kind and way not in ways:
                    ways[way] = None
                    if repeats:
                        queue.append(way)
        if not ways:
            break
    return [dict(fields) for end, fields in ways if end == len(tokens) - 1]


LONGEST_ORDER = 200  # characters
NO_FIT = MISSPELT + 1
UNFINISHED = any_case(r"(?:[-–—−→]|[-= ]>|\bto)$")
_EXAMPLES = {
    "M": '"A Par - Bur", "A Mar S A Par - Bur" or "F Bre H"',
    "R": '"A Bur R Gas" or "A Bur disbands"',
    "A": '"build F Bre" or "disband A Par"',
}


def read_order(turn: Turn, power: str, text: str) -> Order:
    """Return a legal order, or raise Unreadable, Illegal or Ambiguous."""
    if len(text) > LONGEST_ORDER:
        raise Unreadable(f"{quoted(text)} is too long for an order: the limit is {LONGEST_ORDER} characters.")
    return as_spelt(turn, power, text) or _read_loosely(turn, power, text)


def as_spelt(turn: Turn, power: str, text: str | Order) -> Order | None:
    """Return the order if it is legal and in the standard spelling. Other text needs a looser reading."""
    order = standard_order(text) if isinstance(text, str) else text
    try:
        return order and CHECKS[turn.position.phase.step](turn, power, order)
    except Mistake:
        return None


def _read_loosely(turn: Turn, power: str, text: str) -> Order:
    """Match names exactly, then shortened, then misspelt, and stop at the first legal reading."""
    check, words = CHECKS[turn.position.phase.step], vocabulary(turn.variant).words(text)
    refusals: list[Illegal] = []
    for looseness in (EXACT, SHORTENED, MISSPELT):
        if refusals and (looseness == MISSPELT or standard_order(text)):
            break
        tokens = vocabulary(turn.variant).tokens(words, looseness)
        legal = set()
        for reading in _readings(turn, tokens):
            try:
                legal.add(check(turn, power, reading))
            except Ambiguous as ambiguity:
                raise Ambiguous(f"{quoted(text)} is ambiguous. {ambiguity}") from None
            except Illegal as refusal:
                refusals.append(refusal)
        if len(legal) > 1:
            raise Ambiguous(f"{quoted(text)} could be {listed(sorted(map(str, legal)), 'or')}. Say which.")
        if legal and UNFINISHED.search(text) and all(o.verb == SUPPORT and not o.target for o in legal):
            raise Unreadable(f"{quoted(text)} is unfinished. Say where the supported unit moves to.")
        if legal:
            return legal.pop()
    if refusals:
        # A reading that at least found its units is likelier to be the one meant.
        refusal_meant = min(refusals, key=lambda refusal: refusal.rule == "P2")
        raise Illegal(f"{quoted(text)} is illegal: {refusal_meant.reason}", refusal_meant.rule)
    raise Unreadable(f"{quoted(text)} can't be read. {_hint(turn, words, tokens)}")


def _readings(turn: Turn, tokens: list[list[Token]]) -> Iterator[Order]:
    """Every reading. Where a missing A or F could matter, both are tried."""
    readings = list(_fitting_orders(tokens))
    if turn.position.phase.kind == "A":
        readings += [Order(verb, *unit) for unit in units_named(tokens) for verb in (BUILD, DISBAND)]
    # TYR is both Tyrolia and the Tyrrhenian Sea, so "A TYR H" must never become an order to a fleet.
    suited = [order for order in readings if _suits(turn, order)]
    for order in suited or readings:
        if order.verb == _UNORDERED:
            order = order._replace(verb=DISBAND if turn.position.phase.kind == "R" else orders.HOLD)
        elif order.verb == _OLD_SUPPORT:
            order = order._replace(verb=SUPPORT, target="" if order.target == order.helped else order.target)
        for sign in _signs(turn, order.sign, order.place, order.verb == BUILD):
            for helped_sign in _signs(turn, order.helped_sign, order.helped, False):
                yield order._replace(sign=sign, helped_sign=helped_sign)


def _suits(turn: Turn, order: Order) -> bool:
    units = ((order.sign, order.place), (order.helped_sign, order.helped))
    return all(not place or place in turn.aboard or turn.board.suits(sign, place) for sign, place in units)


def _signs(turn: Turn, sign: str, place: str, building: bool) -> tuple[str, ...]:
    return ("F", "A") if not sign and (building or place.partition("/")[0] in turn.aboard) else (sign,)


def _hint(turn: Turn, words: list[str], tokens: list[list[Token]]) -> str:
    known = {i for start, found in enumerate(tokens) for token in found for i in range(start, token.end)}
    if unknown := [word for index, word in enumerate(words) if index not in known]:
        names = [province.name for province in turn.board.provinces.values()]
        advice = suggestion(unknown[0], names)
        if len(unknown) > 1 and len(words) > 4:
            advice = "If this is only a remark, begin its line with //."
        return f"{quoted(unknown[0])} is not a province or a known word. {advice}".strip()
    examples = _EXAMPLES[turn.position.phase.kind]
    return f"An order names its unit and what it does, as in {examples}. Separate orders with semicolons."
