"""Random games of Barbaria, with its invariants checked after every phase."""

from collections import Counter

from strategikon.bots.playing import play
from strategikon.bots.random_bot import random_bot
from strategikon.core.dice import secret_from_seed
from strategikon.core.game import Game


def extras(position, grades):
    return Counter(unit.power for unit in position.everyone() if unit.sign[:-1] in grades)


def random_game(rules, seed):
    """Plays to the end, and counts what happened by its kind."""
    game, seen = Game.begin(rules, secret_from_seed(seed)), Counter()
    before = game.state.position
    doubles = extras(before, ("D",))
    for record in play(game, dict.fromkeys(rules.seats, random_bot)):
        position = record.state.position
        assert all(code in position.units and position.units[code].kind == "F" for code in position.aboard)
        assert all(army.kind == "A" and army.place == code for code, army in position.aboard.items())
        assert extras(position, ("D", "Sd")) <= doubles
        assert extras(position, ("T",)) <= extras(before, ("T",))
        ties = [unit.tie for unit in position.everyone() if len(unit.sign) > 1]
        assert len(set(ties)) == len(ties)
        assert all(position.owners[unit.tie] == unit.power for unit in position.everyone() if unit.tie)
        assert all(event.words() for event in record.events)
        seen.update(e.cause.reason if hasattr(e, "cause") else type(e).__name__ for e in record.events)
        before = position
    assert game.finished, "a dead end"
    return seen
