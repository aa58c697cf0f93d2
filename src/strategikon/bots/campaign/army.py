"""Which elements: to muster, to lose, to lead and to rebuild."""

from strategikon.battle.troops import MOUNTED
from strategikon.bots.bot import Decision
from strategikon.bots.campaign.council import Council
from strategikon.bots.campaign.means import dearness
from strategikon.campaign.elements import elements_of
from strategikon.core.errors import Mistake

_THRIFT = 0.4  # how much an element's price counts, beside its worth in battle


def pool(council: Council) -> list[str]:
    """The first menu's orders, each as often as it may be given."""
    return [choice.order for choice in council.prompt.menus[0].choices for _ in range(choice.times)]


def muster(council: Council) -> Decision:
    entries = [e for e in council.rules.world.realms[council.seat].army_list.entries if len(e.options) > 1]
    orders = []
    for entry, menu in zip(entries, council.prompt.menus, strict=True):
        bargains = [
            sum(
                council.worth(troop) - _THRIFT * dearness(council.rules.house.economy, troop)
                for troop in (*option.elements, *filter(None, [option.general]))
            )
            for option in entry.options
        ]
        orders.append(menu.choices[bargains.index(max(bargains))].order)
    return Decision(tuple(orders), "These troops match up best with our rivals', for their price.")


def lose(council: Council) -> Decision:
    orders, count = pool(council), council.prompt.menus[0].least
    troops = {order: elements_of([order])[0] for order in orders}
    missed = {
        order: float("inf")
        if troop.endswith("G")
        else council.worth(troop) + _THRIFT * dearness(council.rules.house.economy, troop)
        for order, troop in troops.items()
    }
    orders.sort(key=missed.__getitem__)
    try:
        council.rules.read(council.state, council.prompt, "\n".join(orders[:count]))
    except Mistake:  # C5: a storm takes a mounted element first
        first = next(order for order in orders if troops[order].removesuffix("G") in MOUNTED)
        orders.insert(0, orders.pop(orders.index(first)))
    return Decision(tuple(orders[:count]), "These will be missed the least.")


def general(council: Council) -> Decision:
    table = council.rules.world.combat_table

    def safety(order: str) -> float:
        (troop,) = elements_of([order])
        return table.troops[troop].foot + table.troops[troop].mounted + council.worth(troop)

    return Decision((max(council.offered, key=safety),), "A general is safest among these.")


def recruit(council: Council) -> Decision:
    """C12: in the basic economy, all cost the same."""
    orders = sorted(pool(council), key=lambda order: -council.worth(elements_of([order])[0]))
    return Decision(tuple(orders[: council.prompt.menus[0].most]), "These do best against our rivals.")
