"""The words and signs of an army list, as patterns."""

import re

from strategikon.battle.troops import SPELLINGS
from strategikon.core.names import fold

# Types of the third edition, which this one lacks. A warning names those that are a guess.
GUESSED = {"cwg": "WWg", "cp": "WWg"}
TYPES = {**SPELLINGS, **GUESSED, "lcm": "LH"}
_BY_LETTERS = {name.replace(" ", ""): troop for name, troop in TYPES.items()}


def troop_spelt(spelling: str) -> str:
    return _BY_LETTERS[fold(spelling).replace(" ", "")]


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_SPACE = r"[^\S\r\n]"
_LETTER = r"[^\W\d_]"
_END = rf"(?!{_LETTER})"
_NAMES = "|".join(name.replace(" ", r"[\s-]?") for name in sorted(TYPES, key=len, reverse=True))
_TYPE = f"(?a:{_NAMES})"  # else a dotless i would pass for an i
_CODE = rf"(?=[a-z]{{2,3}}g?{_END}){_TYPE}g?{_END}"  # Kn, as against knights
_TROOP = rf"(?:mtd[\s-]?)?(?P<figures>[1-9](?:/[1-9])*)?{_SPACE}?(?P<type>{_TYPE})(?P<general>g)?{_END}"
_COUNT = rf"(?P<count>[0-9]{{1,4}})(?:{_SPACE}*[x×*]{_SPACE}*|{_SPACE}+|(?<=[0-9][0-9])(?![0-9]))"
_TIMES = r"[0-9]+\s*[x×*]"
_GENERAL = r"(?:gen(?:e|eral|l)?|c-?in-?c)"

# Troops.
TERM = _pattern(rf"(?:{_COUNT})?{_TROOP}")
COUNT_AFTER = _pattern(rf"[x×]{_SPACE}*([0-9]{{1,4}})(?![\w/])")
DISMOUNTED = _pattern(rf"//{_SPACE}*{_TROOP}")
# The third edition describes troops, and then gives their types: "4 x spearmen (Sp or 4Ax)".
DESCRIBED = _pattern(
    rf"(?:{_COUNT})?(?P<words>{_LETTER}(?:{_LETTER}|[ ,'’/-])*)?(?=\({_SPACE}*[0-9/]*{_CODE})"
)
CODE = _pattern(rf"\b{_CODE}")
MENTION = _pattern(rf"(?<![^\W\dx_])({_TYPE}){_END}")

# What is said of them.
_AMONG_THEM = r"(?:(?:1|one|inc|incl|including|with|is|the|a)\.?\s+)*"
MARK = _pattern(rf"[(\[]\s*{_AMONG_THEM}(?:{_GENERAL}|g)\.?\s*[)\]]|(?:[–-] )?{_GENERAL}{_END}:?")
LEADER = _pattern(rf"\b{_GENERAL}\b")
NOTE = _pattern(rf"[(\[](?!\s*{_TIMES})([^()\[\]]*)[)\]]")

# What joins and parts them.
OR = _pattern(rf"[\s,]*(?:or?{_END}|/(?!/))\s*")
PLUS = _pattern(r"\s*\+\s*")
OPEN, CLOSE = _pattern(r"[(\[]\s*"), _pattern(r"\s*[)\]]")
BLANKS = _pattern(rf"{_SPACE}*")
_LINE_NUMBER = r"(?m:^)[0-9]{1,2}[.)](?= )"
BETWEEN = _pattern(rf"(?:[\s,;.&•*|\"“”–-]|and{_END}|{_LINE_NUMBER})+")
_FIRST_ENTRY = rf"(?:{_GENERAL}\W*)?{_TROOP}(?! of\b)|[^\n:]*\((?:{_GENERAL}\)|[0-9/]*{_CODE})"
HEADING = _pattern(rf"\s*(?!{_FIRST_ENTRY})[^\W\d](?:(?!{_TIMES})[^:\n])*[:\n](?=[\s\S]*\w)")
