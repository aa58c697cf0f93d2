"""The words and signs of an army list, as patterns."""

from functools import lru_cache

from strategikon.battle.troops import NUMBERS, TroopTypes
from strategikon.core.names import fold
from strategikon.core.patterns import any_case


def number_spelt(spelling: str) -> int:
    return int(spelling) if spelling.isdigit() else NUMBERS.get(fold(spelling), 1)  # 1 for "a" and "an"


_LONGEST_CODE = 4  # letters
_SPACE = r"[^\S\r\n]"
_LETTER = r"[^\W\d_]"
_END = rf"(?!{_LETTER})"
_GENERAL = r"(?:gen(?:e|eral|l)?|c-?in-?c)"
_TIMES = r"[0-9]+\s*[x×*]"
_KIND = r"(?:-?(?:mtd|fast|solid)\.?[ -]{0,3})?"
_FIGURES = r"[1-9](?:(?:[/|]| or )(?:mtd-?)?[1-9](?![0-9]))*"
_NUMBER = rf"[0-9]{{1,4}}|(?a:{'|'.join(NUMBERS)}|an?)(?={_SPACE}|[x×])"
_COUNT = (
    rf"(?P<count>{_NUMBER})(?:(?:mtd-?)?{_SPACE}*[x×*]{_SPACE}*|{_SPACE}+"
    r"|(?<=[0-9][0-9])(?![0-9])|(?=mtd-?[0-9]))"
    r"(?:(?:element|stand|base|unit)s? (?:of )?)?"
)

# Troops.
COUNT_AFTER = any_case(rf"[x×]{_SPACE}*([0-9]{{1,4}})(?![\w/])")
NEXT_COUNT = any_case(_TIMES)

# Marks and notes.
_AMONG_THEM = r"(?:(?:1|one|inc|incl|including|with|is|the|a)\.?\s+)*"
_MARK = rf"[(\[]\s*{_AMONG_THEM}(?:{_GENERAL}|g)\.?\s*[)\]]"
MARK_BEFORE = any_case(rf"{_MARK}|(?:[–-] )?{_GENERAL}{_END}(?::| ?\+)?")
MARK_AFTER = any_case(rf"{_MARK}|\({_GENERAL}(?=,)|(?:[–+-] ?)?{_GENERAL}{_END}(?!: *\S)")
LEADER = any_case(rf"\b{_GENERAL}\b")
NOTE = any_case(rf"[(\[](?!\s*{_TIMES})([^()\[\]]*)[)\]]")
LIKE_TROOPS = any_case(rf"^\s*or?\b|{_TIMES}|\b[1-9](?!st|nd|rd|th)[a-z]{{2,3}}\b")

# Joining words and separators.
BAR = any_case(r"\s*\|\s*")
BAR_WITH_NO_COUNT = any_case(rf"\|\s*+(?!{_COUNT}|$)")
PLUS = any_case(r"\s*\+\s*")
PLUS_IN_BRACKETS = any_case(rf"\s*(?:[+&;]|,? ?and{_END}|,)\s*|(?={_TIMES})")
OPEN, CLOSE = any_case(r"[(\[]\s*"), any_case(r"[\s,.]*[)\]]")
BLANKS = any_case(rf"{_SPACE}*")
_LINE_NUMBER = r"(?m:^)[0-9]{1,2}[.)](?= )"
BETWEEN = any_case(rf"(?:[\s,;.&•*|\"“”–-]|and{_END}|{_LINE_NUMBER})+")
TRAIT = any_case("fast|solid")


class TroopWords:
    """The patterns that depend on an edition's troop types."""

    def __init__(self, types: TroopTypes, codes_only: bool) -> None:
        self.by_letters = _by_letters(types)
        known = [each for each in _spellings(types) if not codes_only or len(each) <= _LONGEST_CODE]
        written = (f"{t} {types.names[t]} {types.entries[t].get('spellings', '')}" for t in types.fielded)
        accented = {letter for letter in " ".join(written).lower() if not letter.isascii()}
        names = "|".join(_as_typed(spelling, accented) for spelling in sorted(known, key=len, reverse=True))
        kind = f"(?:{names})(?a:sg)?"
        code = rf"(?=[a-z]{{2,3}}g?{_END}){kind}g?{_END}"  # a short code, and not a full name
        joined_or = rf"or(?=mtd|{kind}(?:g?{_END}|or)|{_END})"  # also with no space after it
        troop = (
            rf"{_KIND}(?P<figures>{_FIGURES})?{_SPACE}?{_KIND}(?P<type>{kind})(?P<general>_?gen|g)?"
            rf"(?:[ -]?mtd(?![\w-]))?(?:{_END}|(?={joined_or}))"
        )
        self.term = any_case(
            rf"(?:either )?{_KIND}(?:{_COUNT})?(?P<leader>{_GENERAL}:? |\({_GENERAL}\) ?)?{troop}"
        )
        self.dismounted = any_case(rf"//{_SPACE}*{troop}")
        # The third edition describes troops, and then gives their codes in brackets.
        self.described = any_case(
            rf"(?:{_COUNT})?(?P<words>{_LETTER}(?:{_LETTER}|[ ,'’/-])*)?"
            rf"(?=[(\[]{_SPACE}*{_KIND}[0-9/]*{code})"
        )
        self.code = any_case(rf"\b{code}")
        self.mention = any_case(rf"(?<![^\W\dx_])({kind}){_END}")
        self.or_word = any_case(rf"[\s,]*(?:(?:and/|or )?{joined_or}|o{_END}|/(?!/))\s*")
        first_entry = (
            rf"(?:{_GENERAL}\W*)?(?:{_COUNT})?{troop}(?! of\b)|[^\n:]*\((?:{_GENERAL}\)|[0-9/]*{code})"
        )
        self.heading = any_case(rf"\s*(?!{first_entry})[^\W\d](?:(?!{_TIMES})[^:\n])*[:\n](?=[\s\S]*\w)")

    def spelling(self, typed: str) -> str:
        """The edition's own spelling of a type that one of these patterns has matched."""
        letters = fold(typed).replace(" ", "")
        return self.by_letters.get(letters) or self.by_letters.get(letters[:-2], letters[:-2]) + letters[-2:]


def _as_typed(spelling: str, accented: set[str]) -> str:
    """A folded spelling may be typed with the edition's accents, and with a hyphen or nothing for a space."""
    typed = spelling.replace(" ", "\0")
    for plain in set(spelling) & set(map(fold, accented)):
        others = "".join(letter + letter.upper() for letter in sorted(accented) if fold(letter) == plain)
        typed = typed.replace(plain, f"[{plain}{others}]")
    typed = typed.replace("\0", r"[\s'’-]?")
    return f"(?a:{typed})" if spelling.isascii() else typed  # or a dotless i would match an i


def _spellings(types: TroopTypes) -> list[str]:
    return [spelling for spelling in (*types.spellings, *types.guesses) if not spelling[0].isdigit()]


@lru_cache(maxsize=16)
def _by_letters(types: TroopTypes) -> dict[str, str]:
    return {spelling.replace(" ", ""): spelling for spelling in _spellings(types)}


@lru_cache(maxsize=16)
def _full_names(types: TroopTypes) -> list[str]:
    return [name for name, spelling in _by_letters(types).items() if len(spelling) > _LONGEST_CODE]


_troop_words = lru_cache(maxsize=32)(TroopWords)


def words_for(text: str, types: TroopTypes) -> TroopWords:
    """Most lists have only codes. Patterns without the full names are several times quicker to compile."""
    letters = fold(text).replace(" ", "")
    return _troop_words(types, not any(name in letters for name in _full_names(types)))
