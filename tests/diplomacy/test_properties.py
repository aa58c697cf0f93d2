"""What holds in any position, tried on crowded ones."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from strategikon.adjudicator import Mistake, Order, Position, Unit
from strategikon.diplomacy import year
from strategikon.diplomacy.position import AUTUMN, Phase
from strategikon.diplomacy.text.reading import as_spelt
from strategikon.diplomacy.text.setups import listing
from strategikon.diplomacy.text.submissions import read_orders
from strategikon.diplomacy.variant import Turn
from strategikon.diplomacy.year import CHECKS
from tests.diplomacy.table import BOTH, Table, judge_of

GAMES = [("standard", ()), ("standard", BOTH[:1]), ("standard", BOTH), ("barbaria", ())]
on_each = pytest.mark.parametrize(("scenario", "rules"), GAMES)


def crowded(judge, chance):
    variant, units, aboard = judge.variant, {}, {}
    grades = ["", "", "D"] if "multi-strength" in variant.rules else [""]
    powers = chance.sample(judge.powers, 3)
    for code in variant.board.provinces:
        places = [("A", code)] * (code not in variant.board.seas) + [
            ("F", p) for p in variant.board.fleet_places(code)
        ]
        if chance.random() < 0.7:
            kind, place = chance.choice(places)
            units[code] = Unit(chance.choice(powers), chance.choice(grades) + kind, place)
            if kind == "F" and variant.army_fleets and chance.random() < 0.4:
                aboard[code] = Unit(chance.choice(powers), chance.choice(grades) + "A", code)
    owners = {centre: chance.choice(powers) for centre in sorted(variant.board.centres)}
    return variant.with_assumed_history(Position(Phase(variant.first_year, AUTUMN), units, owners, aboard))


def concerted(judge, position, chance):
    """Half the units move, and the rest help them where they can: at random, hardly any help would match."""
    legal = {power: judge.legal_orders(position, power) for power in judge.powers}
    if position.phase.kind == "A":
        return {p: chance.sample(own[p], min(3, len(own[p]))) for p, own in legal.items() if own}
    units = [(power, orders) for power, own in legal.items() for orders in own.values()]
    chosen, moves, helpers = {power: [] for power in legal}, set(), []
    for power, orders in units:
        if chance.random() < 0.5:
            order = chance.choice([order for order in orders if not order.helped])
            chosen[power].append(order)
            moves.add((order.place, order.target))
        else:
            moves.add((orders[0].place, ""))
            helpers.append((power, orders))
    for power, orders in helpers:
        helpful = [order for order in orders if (order.helped, order.target) in moves]
        convoys = [order for order in helpful if order.verb == "convoy"]
        chosen[power].append(chance.choice(convoys or helpful or orders))
    return chosen


def turns(judge, count):
    for seed in range(count):
        chance = Random(seed)
        position = crowded(judge, chance)
        while position.phase.year == judge.variant.first_year and not position.winner:
            orders = concerted(judge, position, chance)
            yield position, orders, chance
            position = judge.resolve(position, orders).position


@on_each
def test_the_order_in_which_orders_are_given_never_matters(scenario, rules):
    judge = judge_of(scenario, rules)
    for position, orders, chance in turns(judge, 25):
        if position.phase.kind != "A":
            powers = chance.sample(list(orders), len(orders))
            shuffled = {power: chance.sample(orders[power], len(orders[power])) for power in powers}
            one, other = judge.resolve(position, orders), judge.resolve(position, shuffled)
            assert (one.position, one.explain()) == (other.position, other.explain())


@on_each
def test_no_province_holds_two_units_and_none_comes_or_goes_unexplained(scenario, rules):
    judge = judge_of(scenario, rules)
    gone = ("disbanded", "no_retreat_ordered", "collided", "removed", "farthest", "scuttled")
    for position, orders, _ in turns(judge, 25):
        ruling = judge.resolve(position, orders)
        after, listed = ruling.position, listing(ruling.position)
        judge.position(str(after.phase), listed["units"])  # refuses two in a province, or an army adrift
        reasons = [event.cause.reason for event in ruling.events if hasattr(event, "cause")]
        lost = sum(hasattr(event, "why") for event in ruling.events) + sum(map(reasons.count, gone))
        assert len([*after.everyone()]) == len([*position.everyone()]) - lost + reasons.count("built")


def with_a_slip(judge, orders, chance):
    """One order is given twice, by another power too, with another letter or target, or not at all."""
    slipped = {power: list(orders.get(power, ())) for power in judge.powers}
    if own := chance.choice([own for own in slipped.values() if own] or [[]]):
        order, target = own.pop(), chance.choice(list(judge.variant.board.province))
        changed = order._replace(sign=chance.choice("AF")), order._replace(target=order.target and target)
        own += chance.choice([[], [order], [order, order], [order, changed[1]], *zip(changed)])
        slipped[chance.choice(judge.powers)] += [order] * (chance.random() < 0.2)
    return {power: list(map(str, own)) for power, own in slipped.items()}


@pytest.mark.parametrize(("scenario", "rules"), GAMES[::3])
def test_remembered_orders_are_ruled_as_a_full_reading_rules_them(scenario, rules):
    judge, chance = judge_of(scenario, rules), Random(3)
    earlier = {}  # each unit's latest order, which may be illegal by now
    for position, orders, _ in turns(judge, 20):
        if position.phase.kind != "M":
            continue  # only movement orders are remembered
        repeated = {power: [earlier.get(order.slot, order) for order in own] for power, own in orders.items()}
        earlier |= {order.slot: order for own in orders.values() for order in own}
        for texts in (with_a_slip(judge, orders, chance), orders, repeated):
            legal, refused = read_orders(Turn(judge.variant, position), texts)
            full, short = year.resolve(judge.variant, position, legal), judge.resolve(position, texts)
            assert (short.position, short.events) == (full.position, full.events)
            assert sorted(each[:2] for each in short.refused) == sorted(each[:2] for each in refused)


@on_each
def test_every_offered_order_is_accepted_as_it_is(scenario, rules):
    judge = judge_of(scenario, rules)
    for position, _, chance in turns(judge, 2):
        for power in judge.powers:
            offered = [order for orders in judge.legal_orders(position, power).values() for order in orders]
            assert len(set(offered)) == len(offered)
            assert [judge.read(position, power, str(order)) for order in offered] == offered
            for order in chance.sample(offered, min(25, len(offered))):
                assert judge.read(position, power, order.brief().lower()) == order


@on_each
def test_every_accepted_order_is_offered(scenario, rules):
    judge, chance = judge_of(scenario, rules), Random(1)
    board, position = judge.variant.board, crowded(judge, chance)
    turn, units = Turn(judge.variant, position), list(position.everyone())
    offered = {order for orders in judge.legal_orders(position).values() for order in orders}
    accepted = 0
    for _ in range(20_000):
        unit = chance.choice(units)
        target = chance.choice([*board.neighbours[unit.province], chance.choice(list(board.provinces))])
        near = board.distances([target], [unit.province])
        helped = chance.choice([other for other in units if other.province in near])
        verb = chance.choice(["move", "via", "support", "convoy", "board"])
        others = (helped.sign, helped.place) if verb in ("support", "convoy") else ()
        try:
            order = CHECKS[AUTUMN](turn, unit.power, Order(verb, unit.sign, unit.place, target, *others))
        except Mistake:
            continue
        accepted += 1
        assert order in offered
    assert accepted > 1000


@on_each
def test_an_illegal_order_in_the_standard_spelling_is_not_read_as_some_other(scenario, rules):
    judge, chance = judge_of(scenario, rules), Random(2)
    board, position = judge.variant.board, crowded(judge, chance)
    turn, units, refused = Turn(judge.variant, position), list(position.everyone()), 0
    for _ in range(400):
        unit = chance.choice(units)
        near = [*board.neighbours[unit.province]]
        helped = chance.choice([other for other in units if other.province in near] or units)
        target = chance.choice(board.neighbours[chance.choice(near)])
        verb = chance.choice(["move", "via", "support", "convoy", "board", "take", "retreat"])
        text = str(Order(verb, unit.sign, unit.place, target, helped.sign, helped.place))
        if "TYR" not in text and not as_spelt(turn, unit.power, text):  # Tyr is also the Tyrrhenian Sea
            refused += 1
            with pytest.raises(Mistake):
                judge.read(position, unit.power, text)
    assert refused > 200


WORDS = "A F DA SdA PAR Bur - S C R E B D H VIA STP/NC /sc nor , ; : ( ) France build gets off WAIVE \n 1."
ANY_TEXT = st.text() | st.lists(st.sampled_from(WORDS.split(" ")), max_size=12).map(" ".join)


@pytest.mark.parametrize("phase", ["S1901M", "S1901R", "W1901A"])
@given(texts=st.lists(ANY_TEXT, max_size=6))
def test_the_parser_survives_any_text(phase, texts):
    table = Table(rules=BOTH, phase=phase, France="A BUR, F STP/NC, A STP aboard", Germany="A MUN")
    ruling = table.judge.resolve(table.position, {"FRANCE": texts})
    assert all(isinstance(refusal.mistake, Mistake) for refusal in ruling.refused)
    assert ruling.position.phase > table.position.phase


def test_a_ruling_offers_only_the_names_in_the_manual():
    ruling = Table().order().ruling
    assert [name for name in dir(ruling) if name[0] != "_"] == ["events", "explain", "position", "refused"]
