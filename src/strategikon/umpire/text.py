"""Free text that players leave with the umpire."""

import unicodedata

from strategikon.core.errors import Mistake


def plain(text: str, longest: int, what: str) -> str:
    """Without control characters, which could take over the terminal of whoever reads it."""
    if len(text) > longest:
        raise Mistake(f"{what} may be at most {longest:,} characters long.")
    lines = text.expandtabs(1).splitlines()
    kept = ("".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cs")) for line in lines)
    return "\n".join(kept).strip()
