"""Reading one typed order. One legal reading is taken; several are refused, and named."""

from collections.abc import Iterator

from strategikon.core.errors import Ambiguous, Illegal, Mistake, Unreadable
from strategikon.core.names import suggestion
from strategikon.core.words import listed, quoted
from strategikon.diplomacy.orders import BUILD, DISBAND, Order, standard_order
from strategikon.diplomacy.text import grammar
from strategikon.diplomacy.text.vocabulary import EXACT, MISSPELT, SHORTENED, Token, vocabulary
from strategikon.diplomacy.turn import Turn
from strategikon.diplomacy.year import CHECKS

LONGEST_ORDER = 200  # characters
_EXAMPLES = {
    "M": '"A Par - Bur", "A Mar S A Par - Bur" or "F Bre H"',
    "R": '"A Bur R Gas" or "A Bur disbands"',
    "A": '"build F Bre" or "disband A Par"',
}


def read_order(turn: Turn, power: str, text: str) -> Order:
    """A legal order; or Unreadable, Illegal or Ambiguous."""
    if len(text) > LONGEST_ORDER:
        raise Unreadable(f"{quoted(text)} is too long for an order: the limit is {LONGEST_ORDER} characters.")
    return as_spelt(turn, power, text) or _read_loosely(turn, power, text)


def as_spelt(turn: Turn, power: str, text: str | Order) -> Order | None:
    """A legal order in the standard spelling. Any other may yet have a looser reading."""
    order = standard_order(text) if isinstance(text, str) else text
    try:
        return order and CHECKS[turn.position.phase.kind](turn, power, order)
    except Mistake:
        return None


def _read_loosely(turn: Turn, power: str, text: str) -> Order:
    """Names are taken more loosely only while that finds nothing legal."""
    check, words = CHECKS[turn.position.phase.kind], vocabulary(turn.variant).words(text)
    refusals: list[Illegal] = []
    for looseness in (EXACT, SHORTENED, MISSPELT):
        if refusals and (looseness == MISSPELT or standard_order(text)):
            break
        tokens = vocabulary(turn.variant).tokens(words, looseness)
        legal = set()
        for reading in _readings(turn, tokens):
            try:
                legal.add(check(turn, power, reading))
            except Ambiguous as doubt:
                raise Ambiguous(f"{quoted(text)} is ambiguous. {doubt}") from None
            except Illegal as refusal:
                refusals.append(refusal)
        if len(legal) > 1:
            raise Ambiguous(f"{quoted(text)} could be {listed(sorted(map(str, legal)), 'or')}. Say which.")
        if legal:
            return legal.pop()
    if refusals:
        # A reading that at least found its units is likelier to be the one meant.
        refusal_meant = min(refusals, key=lambda refusal: refusal.rule == "P2")
        raise Illegal(f"{quoted(text)} is illegal: {refusal_meant.reason}", refusal_meant.rule)
    raise Unreadable(f"{quoted(text)} can't be read. {_hint(turn, words, tokens)}")


def _readings(turn: Turn, tokens: list[list[Token]]) -> Iterator[Order]:
    """With every letter that was left out and could matter filled in, both ways."""
    readings = list(grammar.readings(tokens))
    if turn.position.phase.kind == "A":
        readings += [Order(verb, *unit) for unit in grammar.units(tokens) for verb in (BUILD, DISBAND)]
    for order in readings:
        for sign in _signs(turn, order.sign, order.place, order.verb == BUILD):
            for helped_sign in _signs(turn, order.helped_sign, order.helped, False):
                yield order._replace(sign=sign, helped_sign=helped_sign)


def _signs(turn: Turn, sign: str, place: str, building: bool) -> tuple[str, ...]:
    return ("F", "A") if not sign and (building or place.partition("/")[0] in turn.aboard) else (sign,)


def _hint(turn: Turn, words: list[str], tokens: list[list[Token]]) -> str:
    known = {
        index for start, found in enumerate(tokens) for token in found for index in range(start, token.end)
    }
    for index, word in enumerate(words):
        if index not in known:
            names = [province.name for province in turn.board.provinces.values()]
            return (
                f"{quoted(word)} is no province, and no word of an order. {suggestion(word, names)}".strip()
            )
    examples = _EXAMPLES[turn.position.phase.kind]
    return f"An order names its unit and what it does, as in {examples}. Semicolons part several."
