"""A campaign bot's pacts. It suggests them, answers them, keeps them, and remembers who broke one."""

from dataclasses import replace
from typing import cast

from strategikon.bots.bot import Decision, Response, Suggestion
from strategikon.bots.campaign.opening import aims_of
from strategikon.bots.campaign.sketch import sketch_of
from strategikon.bots.campaign.weights import Traits
from strategikon.bots.trust import Character, debt, distrusts, was_refused
from strategikon.campaign.commands import Declare, Reply, SendElement
from strategikon.campaign.fog.sight import friends_of
from strategikon.campaign.pacts import closed_by
from strategikon.campaign.position import Position
from strategikon.campaign.rules import CampaignRules
from strategikon.campaign.state import State
from strategikon.campaign.written.instructing import Instruct
from strategikon.campaign.written.instructions import Lend, option_of
from strategikon.campaign.written.orders import SeasonOrders
from strategikon.core.dealings import Dealings
from strategikon.core.pacts import PEACEFUL, Pact, Terms
from strategikon.core.prompts import Prompt, spelling
from strategikon.core.view import View
from strategikon.core.words import listed

_PREY = 3  # elements more than a neighbour has, from which a war looks better than a peace
_PREY_IN_FOG = 2  # the same, in cities
_EDGE = 0.5  # the share more elements than a friend has that tempts it, for each city of its price
_PATIENCE = 2  # years until it asks again for a peace that was refused
_CONTINGENT = 2  # elements that it sends when it has promised some


def _position(view: View[State]) -> Position:
    rules = cast(CampaignRules, view.rules)
    return rules.position(rules.imagine(view.state))


def suggestions(view: View[State], seat: str, traits: Traits, character: Character) -> list[Suggestion]:
    """Peace with each realm that stands to gain more from a war between the two."""
    sketch, dealings = sketch_of(_position(view), seat, traits, searching=False), view.dealings
    ours, wanted = aims_of(sketch, sketch.realms[seat]), []
    for name, realm in sketch.realms.items():
        if name == seat or not realm.actual.seated or not _may_ask(dealings, seat, name, character):
            continue
        threat = aims_of(sketch, realm).get(seat)
        if threat and threat.worth > max(0.0, ours[name].worth if name in ours else 0.0):
            wanted.append(Suggestion(name, Terms("peace"), "Agree before the opening, or it may be war."))
    return wanted


def _may_ask(dealings: Dealings, seat: str, other: str, character: Character) -> bool:
    if any(pact.terms.kind in PEACEFUL for pact in dealings.between(seat, other)):
        return False
    return not distrusts(dealings, seat, other, character) and not was_refused(
        dealings, seat, other, _PATIENCE
    )


def respond(view: View[State], pact: Pact, character: Character) -> Response:
    position, dealings = _position(view), view.dealings
    seat, other, terms = pact.to, pact.by, pact.terms
    promised = dealings.agreed_by(seat)
    if distrusts(dealings, seat, other, character):
        return Response(False, "You broke your word to us, and we have not forgotten.")
    if other in position.realm(seat).enemies and position.state.season != "opening":
        return Response(False, "We are at war. Ask again at the next opening.")
    if terms.kind == "keep-out":
        return _keep_out(position, pact)
    if terms.helper:
        return _support(dealings, pact, promised)
    if _is_prey(position, seat, other) or any(each.terms.against == other for each in promised):
        return Response(False, "We have more to gain from a war with you.")
    if terms.against and (
        position.allied(seat, terms.against) or any(terms.against in p.parties for p in promised)
    ):
        return Response(False, f"We have no quarrel with {terms.against}.")
    kept = dealings.conduct_of(other, seat).kept
    return Response(True, "You have kept your word so far." if kept else "A war with you would not pay.")


def _is_prey(position: Position, seat: str, other: str) -> bool:
    """F4: under fog it counts cities, which are public, so that its answer tells nothing of its army."""
    if position.settings.fog:
        stronger = len(position.cities(seat)) >= len(position.cities(other)) + _PREY_IN_FOG
    else:
        stronger = _elements(position, seat) >= _elements(position, other) + _PREY
    return stronger and _borders(position, seat, other)


def _elements(position: Position, realm: str) -> int:
    return len(position.realm(realm).elements)


def _near(position: Position, region: str, realm: str) -> bool:
    return any(position.owner(each) == realm for each in (region, *position.world.regions[region].routes))


def _borders(position: Position, realm: str, other: str) -> bool:
    return any(_near(position, city, other) for city in position.cities(realm))


def _keep_out(position: Position, pact: Pact) -> Response:
    seat, places = pact.to, pact.terms.places
    owners = {region: position.owner(region) for region in places}
    if needed := [
        r for r, owner in owners.items() if owner and (owner == seat or position.allied(seat, owner))
    ]:
        return Response(False, f"We must be free to march through {listed(needed)}.")
    ours, theirs = (sum(_near(position, region, realm) for region in places) for realm in (seat, pact.by))
    if ours > theirs:
        return Response(False, "We would give up more than you would.")
    return Response(True, "It costs you as much as it costs us.")


def _support(dealings: Dealings, pact: Pact, promised: list[Pact]) -> Response:
    if pact.terms.helper == pact.by:
        return Response(True, "If it comes to a battle there, we will remember your help.")
    if not any(each.terms.kind in PEACEFUL and pact.by in each.parties for each in promised):
        return Response(False, "We do that only with friends. Agree to a peace or an alliance first.")
    if debt(dealings, pact.by, pact.to) > 0:
        return Response(False, "We have helped you once for nothing. Send us a contingent first.")
    return Response(True, "If our army is near enough, it will help. You will owe us a favour.")


def closed_to(view: View[State], seat: str) -> frozenset[str]:
    if not view.dealings.pacts:
        return frozenset()
    pacts, position = view.dealings.agreed_by(seat), cast(CampaignRules, view.rules).position(view.state)
    return frozenset(place for pact in pacts for place in closed_by(position, pact, seat))


def truces(view: View[State], seat: str, character: Character) -> set[tuple[str, str]]:
    """Each realm that it expects to keep the peace, with the other party. It may itself be tempted."""
    friends = [pact.other(seat) for pact in view.dealings.agreed_by(seat) if pact.terms.kind in PEACEFUL]
    kept = [friend for friend in friends if not _is_tempted(_position(view), seat, friend, character)]
    return {(friend, seat) for friend in friends} | {(seat, friend) for friend in kept}


def _is_tempted(position: Position, seat: str, friend: str, character: Character) -> bool:
    return _elements(position, seat) >= (1 + character.price * _EDGE) * max(_elements(position, friend), 1)


def in_good_faith(
    view: View[State], prompt: Prompt, decision: Decision, character: Character, thrifty: bool
) -> Decision:
    """Amend a decision. A bot's reasons may be public, so these don't mention a pact.

    A `thrifty` bot allies with everyone, so its instructions lend only if it has accepted a friendship.
    It doesn't lend to its own armies either, since the lender often has a battle in the same season.
    """
    seat, dealings = prompt.seat, view.dealings
    pacts = dealings.agreed_by(seat)
    faithless = {other for other in dealings.conduct if distrusts(dealings, seat, other, character)}
    if prompt.kind == SeasonOrders.kind:
        lending = _lending(
            cast(CampaignRules, view.rules).position(view.state), seat, pacts, faithless, thrifty
        )
        return Decision(decision.orders, decision.why, (*decision.beforehand, *spelling(lending)))
    if not pacts and not faithless:
        return decision
    position = _position(view)
    if prompt.kind == "proposal":
        offer = next(offer for offer in position.state.proposals if offer.to == seat)
        declined = Decision(spelling([Reply("decline", offer)]), "You broke your word to us.")
        return declined if offer.by in faithless and offer.kind != "gift" else decision
    if prompt.kind == "contingent":
        return _contingent(position, prompt, decision, pacts, faithless)
    swaps = _stances(position, seat, pacts, faithless, character)
    legal = prompt.offered()
    orders = tuple(swaps[o] if swaps.get(o) in legal else o for o in decision.orders)
    if orders == decision.orders:
        return decision
    return replace(decision, orders=orders, why="That seems the safest course.")


def _stances(
    position: Position, seat: str, pacts: list[Pact], faithless: set[str], character: Character
) -> dict[str, str]:
    """The declarations that it won't make, each with the one that it makes instead."""
    swaps = {}
    for pact in (pact for pact in pacts if pact.terms.kind in PEACEFUL):
        other = pact.other(seat)
        wanted = Declare("ally" if pact.terms.against else "peace", other)
        if not _is_tempted(position, seat, other, character):
            swaps[Declare("war", other)] = swaps[Declare("peace", other)] = wanted
    for foe in (*faithless, *(pact.terms.against for pact in pacts)):
        swaps[Declare("ally", foe)] = Declare("peace", foe)
    return {str(old): str(new) for old, new in swaps.items()}


def _lending(
    position: Position, seat: str, pacts: list[Pact], faithless: set[str], thrifty: bool
) -> list[Instruct]:
    """W4: under written orders, an instruction sends the contingents. This changes it, if need be."""
    friends = {pact.other(seat) for pact in pacts if pact.terms.kind in PEACEFUL}
    shunned = {*faithless, *(pact.terms.against for pact in pacts)}
    allies = friends_of(position, seat) - {seat}
    wanted = [f"to {pact.terms.unit}" for pact in pacts if pact.terms.helper == seat]
    harms_no_friend = all(friends.isdisjoint(position.realm(ally).enemies) for ally in allies)
    was_asked = any(pact.to == seat and pact.terms.kind in PEACEFUL for pact in pacts)
    if shunned.isdisjoint(allies) and harms_no_friend and (was_asked or not thrifty):
        wanted.append("allies")
    options = Lend().options(position, seat)
    option = next(
        each for each in (*wanted, "nobody" if thrifty else "own armies", "nobody") if each in options
    )
    return [] if option == option_of(position, seat, Lend()) else [Instruct(Lend.key, option)]


def _contingent(
    position: Position, prompt: Prompt, decision: Decision, pacts: list[Pact], faithless: set[str]
) -> Decision:
    seat, realms = prompt.seat, {army.name: army.realm for army in position.state.armies}
    friends = {pact.other(seat) for pact in pacts if pact.terms.kind in PEACEFUL}
    shunned = {*faithless, *(pact.terms.against for pact in pacts)}
    for battle in (each for each in position.state.battles.values() if f"/{each.region}/" in prompt.step):
        for side in battle.sides:
            offered = [c.order for c in prompt.choices if _side_of(c.command) == side]
            given = not set(offered).isdisjoint(decision.orders)
            due = any(
                (p.terms.helper, p.terms.unit, p.terms.places) == (seat, realms[side], (battle.region,))
                for p in pacts
            )
            if due and offered and not given:
                return Decision(
                    tuple(offered[: min(_CONTINGENT, prompt.menus[0].most)]), "This battle matters to us."
                )
            unwanted = realms[side] in shunned or realms[battle.enemy_of(side)] in friends
            if given and unwanted and not due and realms[side] != seat:
                return Decision(prompt.default, "This battle is not worth our elements.")
    return decision


def _side_of(command: object) -> str | None:
    command = getattr(command, "command", command)  # a realm with several armies names the one that sends
    return command.side if isinstance(command, SendElement) else None
