"""What the umpire can put right, each with the words that go into every player's log."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from strategikon.battle.results import read_elements
from strategikon.battle.troops import in_order, troop_named, written
from strategikon.campaign.books import Booked, Posting
from strategikon.campaign.elements import from_army, picked
from strategikon.campaign.module import Correction
from strategikon.campaign.position import Position
from strategikon.campaign.state import Realm
from strategikon.campaign.steps.conquest import make_peace
from strategikon.campaign.steps.tribute import lords_of
from strategikon.campaign.turn import Turn, with_entry, without
from strategikon.core.errors import Illegal, Mistake, Unreadable
from strategikon.core.names import find, fold
from strategikon.core.words import quoted

LARGEST_ARMY = 24
MONEY = ("treasury", "gold", "coins", "money")


@dataclass(frozen=True, slots=True)
class Corrected(Booked):
    order: str
    what: str
    realm: str = ""
    joined: tuple[str, ...] = ()  # elements that the realm did not have before
    left: tuple[str, ...] = ()
    region: str = ""  # one that changed hands
    taker: str | None = None

    def words(self) -> str:
        return f"The umpire made a correction: {self.what}."


def split_name(text: str, first: Callable[[str], str]) -> tuple[str, str]:
    """The name that the longest run of words at the start stands for, and the rest."""
    words = text.split()
    for end in range(min(len(words) - 1, 6), 1, -1):
        try:
            return first(" ".join(words[:end])), " ".join(words[end:])
        except Mistake:
            continue
    return first(" ".join(words[:1])), " ".join(words[1:])


def realm_finder(position: Position) -> Callable[[str], str]:
    return lambda text: find(
        text, [r.name for r in position.state.realms.values() if not r.out], "realm in play"
    )


def _number(text: str) -> int:
    if not re.fullmatch(r"(?:to )?[0-9]{1,4}", text.strip()):
        raise Unreadable(f"End the correction with a number from 0 to 9999, not {quoted(text)}.")
    return int(text.split()[-1])


def _owner(turn: Turn, text: str) -> Corrected:
    region, rest = split_name(text, turn.region_named)
    owner = None if fold(rest) in ("neutral", "nobody") else realm_finder(turn)(rest.removeprefix("to "))
    was = turn.owner(region) or "neutral"
    turn.change(owners=with_entry(turn.state.owners, region, owner))
    now = owner or "neutral"
    what = f"the owner of {region} is {now}, not {was}"
    return Corrected((), f"owner {region} {now}", what, region=region, taker=owner)


def _place(turn: Turn, text: str) -> Corrected:
    name, rest = split_name(text, realm_finder(turn))
    region, was = turn.region_named(rest.removeprefix("in ")), turn.realm(name).region
    if was is None:
        raise Illegal(f"{name} have no elements to place. Restore some first.", "C1")
    turn.change_realm(name, region=region)
    return Corrected((), f"place {name} {region}", f"the army of {name} is in {region}, not {was}")


def _joining(turn: Turn, text: str) -> tuple[Realm, tuple[str, ...]]:
    name, rest = split_name(text, realm_finder(turn))
    realm, named = turn.realm(name), read_elements(rest)
    if not named.troops or named.general or named.camp:
        raise Illegal("Name some elements, by their types alone.", "C1")
    if not (realm.region or turn.home(name)):
        raise Illegal(f"{name} have no city in which to form an army.", "C1")
    return realm, named.troops


def _restore(turn: Turn, text: str) -> Corrected:
    realm, troops = _joining(turn, text)
    turn.from_reserve(
        realm.name, picked(written(troops), realm.reserve, f"the reserve of {realm.name}", "C1")
    )
    what = f"{written(troops)} of {realm.name} go from the reserve to the army"
    return Corrected((), f"restore {realm.name} {written(troops)}", what, realm.name)


def _add(turn: Turn, text: str) -> Corrected:
    realm, troops = _joining(turn, text)
    if len(realm.army + realm.reserve + troops) > LARGEST_ARMY:
        raise Illegal(f"A realm has at most {LARGEST_ARMY} elements.", "C1")
    turn.to_army(realm.name, troops)
    what = f"{written(troops)} of {realm.name} join the army"
    return Corrected((), f"add {realm.name} {written(troops)}", what, realm.name, joined=troops)


def _take_from_army(turn: Turn, text: str) -> tuple[Realm, str]:
    """The realm as it was, and the elements in words."""
    name, rest = split_name(text, realm_finder(turn))
    realm = turn.realm(name)
    troops, general = from_army(rest, realm, "C1")
    turn.to_reserve(name, troops, general)
    return realm, written(troops, realm.general if general else None)


def _kill(turn: Turn, text: str) -> Corrected:
    realm, elements = _take_from_army(turn, text)
    what = f"{elements} of {realm.name} go from the army to the reserve"
    return Corrected((), f"kill {realm.name} {elements}", what, realm.name)


def _remove(turn: Turn, text: str) -> Corrected:
    realm, elements = _take_from_army(turn, text)
    gone = without(turn.realm(realm.name).reserve, realm.reserve)
    turn.change_realm(realm.name, reserve=realm.reserve)
    what = f"{elements} of {realm.name} leave the army for good"
    return Corrected((), f"remove {realm.name} {elements}", what, realm.name, left=gone)


def _general(turn: Turn, text: str) -> Corrected:
    name, rest = split_name(text, realm_finder(turn))
    troop, realm = troop_named(rest), turn.realm(name)
    if troop not in realm.army:
        raise Illegal(f"The army of {name} has no {troop}.", "C1")
    turn.change_realm(name, general=troop, troops=in_order(without(realm.army, [troop])))
    return Corrected((), f"general {name} {troop}", f"the general of {name} is among the {troop}")


def _camp(turn: Turn, text: str) -> Corrected:
    name, rest = split_name(text, realm_finder(turn))
    state = find(rest, ("defended", "undefended"), "state of a camp")
    turn.change_realm(name, camp_followers=state == "defended")
    return Corrected((), f"camp {name} {state}", f"the camp of {name} is {state}")


def figures(position: Position) -> tuple[str, ...]:
    """What the umpire can set to a number."""
    books = (name for name, book in position.house.books.items() if book.public and not book.of_words)
    return "prestige", "defeats", *books


def _set(turn: Turn, text: str) -> Corrected:
    books, names = turn.house.books, figures(turn)
    # Each economy has its own word for money.
    if money := next((name for name in names if name in MONEY), None):
        text = re.sub(rf"(?i)^({'|'.join(MONEY)})\b", money, text)
    what, rest = split_name(text, lambda typed: find(typed, names, "figure"))
    for_region = what in books and books[what].kept_for == "region"
    holder, rest = split_name(
        rest.removeprefix("of "), turn.region_named if for_region else realm_finder(turn)
    )
    number = _number(rest)
    postings: tuple[Posting, ...] = ()
    if what in books:
        was = turn.amount(what, holder)
        postings = (Posting(what, holder, number - was),)
    else:
        was = getattr(turn.realm(holder), what)
        turn.change_realm(holder, **{what: number})
    return Corrected(postings, f"set {what} {holder} {number}", f"{what} of {holder} is {number}, not {was}")


def _relation(verb: str) -> Callable[[Turn, str], Corrected]:
    def correct(turn: Turn, text: str) -> Corrected:
        one, rest = split_name(text, realm_finder(turn))
        other = realm_finder(turn)(re.sub(r"^(and|with|of|on) ", "", rest))
        if one == other or not (turn.realm(one).seated and turn.realm(other).seated):
            raise Illegal("Name two different players' realms.", "C3")
        make_peace(turn, one, other)
        for name, partner in ((one, other), (other, one)):
            realm = turn.realm(name)
            turn.change_realm(
                name,
                enemies=realm.enemies + (partner,) * (verb == "war"),
                allies=realm.allies + (partner,) * (verb == "ally"),
                overlord=None if realm.overlord == partner else realm.overlord,
            )
        if verb == "tributary":
            if one in lords_of(turn, other):
                raise Illegal(f"{other} already pay tribute, through another, to {one}.", "C11")
            turn.change_realm(one, overlord=other)
        how = {"war": "at war with", "ally": "allied with", "peace": "at peace with"}.get(
            verb, "a tributary of"
        )
        return Corrected((), f"{verb} {one} {other}", f"{one}: {how} {other}")

    return correct


def _lift(turn: Turn, text: str) -> Corrected:
    region = find(fold(text).removeprefix("siege").removeprefix(" of"), turn.state.sieges, "besieged city")
    turn.change(sieges=with_entry(turn.state.sieges, region, None))
    return Corrected((), f"lift {region}", f"{region} is not besieged")


CORRECTIONS: dict[str, Correction] = {
    "owner": (_owner, "Who owns a region", "{region} {owner}"),
    "place": (_place, "Where an army is", "{realm} {region}"),
    "kill": (_kill, "From the army to the reserve", "{realm} {elements}"),
    "restore": (_restore, "From the reserve to the army", "{realm} {elements}"),
    "add": (_add, "New elements", "{realm} {elements}"),
    "remove": (_remove, "Out of the game for good", "{realm} {elements}"),
    "general": (_general, "The general's element", "{realm} {troop}"),
    "camp": (_camp, "Camp followers", "{realm} {camp}"),
    "set": (_set, "A figure, such as a treasury", "{figure} {holder} {number}"),
    "war": (_relation("war"), "War", "{realm} {other}"),
    "peace": (_relation("peace"), "Peace: no war, alliance or tribute", "{realm} {other}"),
    "ally": (_relation("ally"), "Alliance", "{realm} {other}"),
    "tributary": (_relation("tributary"), "Tribute", "{realm} {overlord}"),
    "lift": (_lift, "End a siege", "{region}"),
}
