"""What a seat may know of a campaign. A field that is not named here is shown to no seat."""

from collections.abc import Mapping
from typing import Any, TypeVar

from strategikon.campaign.fog.view import in_fog
from strategikon.campaign.kept import for_each, kept
from strategikon.campaign.position import Position
from strategikon.campaign.state import Battle, Leader, Proposal, Realm, State
from strategikon.campaign.turn import changed
from strategikon.core.prompts import UMPIRE
from strategikon.core.visibility import only

V = TypeVar("V")


def visible(position: Position, seat: str | None) -> State:
    is_foggy = position.settings.fog and not position.state.finished
    return _in_fog(position, seat) if is_foggy else without_fog(position, seat)


@kept()
def _in_fog(position: Position, seat: str | None) -> State:
    public = _public(position)
    return in_fog(Position(position.world, position.house, changed(public, **_own(position, seat))), seat)


@kept()
def _public(position: Position) -> State:
    """What every seat's view under fog starts from. `in_fog` leaves each seat only its own sightings."""
    return changed(without_fog(position, None), sightings=position.state.sightings)


def known_to(position: Position, seat: str) -> Position:
    """F4: what is offered and what is refused must not depend on what the seat can't see."""
    if not position.settings.fog or seat == UMPIRE:
        return position
    known, realms = Position(position.world, position.house, visible(position, seat)), position.state.realms
    known.hidden_names = tuple([army.name for name in realms if name != seat for army in realms[name].armies])
    return known


def without_fog(position: Position, seat: str | None) -> State:
    state = position.state
    return only(
        state,
        "year season owners plan tasks movers used finished waits postponed",
        realms=_realms(position),
        sieges=state.sieges and {r: only(siege, "besieger rolls") for r, siege in state.sieges.items()},
        battles=state.battles and {region: _battle(battle) for region, battle in state.battles.items()},
        leaders=state.leaders and _leaders(position),
        **_own(position, seat),
    )


def _own(position: Position, seat: str | None) -> dict[str, Any]:
    """The fields that differ from seat to seat even without fog."""
    state = position.state
    return {
        "written": state.written and tuple(each for each in state.written if each.seat == seat),
        "orders": state.orders and _own_lines(position, state.orders, seat),
        "instructions": state.instructions and {r: i for r, i in state.instructions.items() if r == seat},
        "proposals": state.proposals and tuple(_proposal(p) for p in state.proposals if seat in (p.by, p.to)),
        "books": _pages(position, state.books, seat),
        "notes": _pages(position, state.notes, seat),
    }


@kept("realms")
def _realms(position: Position) -> Mapping[str, Realm]:
    realms = position.state.realms
    shown = for_each(position, _realm, {name: (realm,) for name, realm in realms.items()})
    return realms if shown == realms else shown


def _realm(realm: Realm) -> Realm:
    return only(
        realm,
        "name capital reserve recruits prestige enemies allies overlord leave defeats called capital_lost "
        "out seated role hidden",
        armies=tuple(
            [
                only(army, "name realm region general troops camp_followers lent halted about")
                for army in realm.armies
            ]
        ),
    )


@kept("leaders")
def _leaders(position: Position) -> tuple[Leader, ...]:
    public = "number name realm army ruler since until fate fell_in deeds fell_in_battle"
    return tuple(only(leader, public) for leader in position.state.leaders)


def _proposal(proposal: Proposal) -> Proposal:
    return only(proposal, "kind by to terms given asked")


def _battle(battle: Battle) -> Battle:
    return only(
        battle,
        "region attacker defender kind label on_table claim confirmed left_to_program result latecomers "
        "commander ground",
        loans=tuple(only(loan, "realm army side elements") for loan in battle.loans),
    )


def _pages(
    position: Position, pages: Mapping[str, Mapping[str, V]], seat: str | None
) -> Mapping[str, Mapping[str, V]]:
    """The public books whole, and of the others only the seat's own lines."""
    public = position.house.public_books
    if public.issuperset(pages):
        return pages
    shown = dict(pages)
    for name in pages.keys() - public:
        shown[name] = _own_lines(position, pages[name], seat)
        if not shown[name]:
            del shown[name]
    return shown


def _own_lines(position: Position, page: Mapping[str, V], seat: str | None) -> Mapping[str, V]:
    """Those of a seat's realm and armies."""
    if not page or (realm := position.state.realms.get(seat or "")) is None:
        return {}
    own = [realm.name, *[army.name for army in realm.armies]]
    return {holder: value for holder, value in page.items() if holder in own}
