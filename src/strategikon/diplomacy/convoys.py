"""Chains of fleets, and where they can carry an army (P6)."""

from collections.abc import Container

from strategikon.diplomacy.board import Board

LONGEST_SEARCH = 5_000  # chains from one shore; with a fleet in every sea, the standard board has under 200


def linked(board: Board, origin: str, fleets: Container[str]) -> list[str]:
    """The seas that fleets join to a shore."""
    chain = [sea for sea in board.waters[origin] if sea in fleets]
    seen = set(chain)
    for sea in chain:
        for near in board.waters[sea]:
            if near in fleets and near not in seen:
                seen.add(near)
                chain.append(near)
    return chain


def carries(board: Board, origin: str, target: str, fleets: Container[str]) -> bool:
    return origin != target and any(target in board.shores[sea] for sea in linked(board, origin, fleets))


def routes(board: Board, origin: str, fleets: Container[str]) -> dict[str, tuple[str, ...]]:
    """Each shore within reach, with the fleets that some route to it could not do without."""
    waters, shores = board.waters, board.shores
    found: dict[str, tuple[str, ...]] = {}
    # A chain never takes a sea, or lands on a shore, that it could have reached with a fleet less.
    chains: list[tuple[tuple[str, ...], tuple[str, ...]]]
    chains = [((sea,), (origin, *waters[origin])) for sea in waters[origin] if sea in fleets]
    for chain, passed in chains:
        if len(chains) > LONGEST_SEARCH:
            seas = tuple(linked(board, origin, fleets))
            return {shore: seas for sea in seas for shore in shores[sea] if shore != origin}
        last = chain[-1]
        for shore in shores[last]:
            if shore not in passed:
                found[shore] = tuple(dict.fromkeys(found[shore] + chain)) if shore in found else chain
        for sea in waters[last]:
            if sea in fleets and sea not in passed:
                chains.append(((*chain, sea), passed + shores[last] + waters[last]))
    return found
