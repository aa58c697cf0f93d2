"""Winter, and raising with cards: the army as a row of elements, and what there is to spend."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import field, replace

from strategikon.campaign.commands import RebuildElement
from strategikon.campaign.modules.civilized.economy import Civilized, means_of
from strategikon.campaign.modules.resources import prices
from strategikon.campaign.modules.resources.economy import Resources
from strategikon.campaign.modules.resources.winter import LATER, Winter, leftovers
from strategikon.campaign.modules.trade_cards.raising import SpendCard
from strategikon.campaign.position import Position
from strategikon.campaign.rebuilding import room_for
from strategikon.core.frozen import dataclass
from strategikon.core.kinds import Screen
from strategikon.core.prompts import Choice, Prompt
from strategikon.core.words import listed
from strategikon.kinds.screens.budget import ANY, Budget, Cost, Ending


@dataclass(frozen=True, slots=True)
class Element:
    label: str
    name: str  # its type in words
    price: str = ""
    cost: Cost = field(default_factory=dict)
    choice: Choice | None = None  # None unless it can be bought now
    copy: int = 0  # how many elements before it are bought by the same choice


@dataclass(frozen=True, slots=True)
class Rebuilding:
    armies: Mapping[str, Sequence[Element]]  # by name
    lost: Sequence[Element]
    budget: Budget
    ending: Ending | None = None
    verb: str = "Rebuild"
    others: Sequence[tuple[Element, int]] = ()  # what else can be bought, and how many of each
    stay_open: str = ""


def basic(position: Position, prompt: Prompt) -> Screen:
    budget = Budget({"to choose": prompt.menus[0].most}, spend_all=True)
    return Screen("winter", _rebuilding(position, prompt, budget, lambda troop: ("", {"to choose": 1})))


def civilized(position: Position, prompt: Prompt) -> Screen:
    means = means_of(position, prompt.seat, position.house.module(Civilized).settings)

    def price(troop: str) -> tuple[str, Cost]:
        gold, needs_city = (
            means.cost([troop]),
            not (means.stable if troop in means.mounted else means.barracks),
        )
        return f"{gold} gold", {"gold": gold, "room": 1, "cities": int(needs_city)}

    budget = Budget({"gold": means.gold}, limits={"room": means.room, "cities": means.cities})
    ending = Ending("rebuild nothing", "Rebuild nothing this winter", f"You keep your {means.gold} gold.")
    return Screen("winter", replace(_rebuilding(position, prompt, budget, price), ending=ending))


def resources(position: Position, prompt: Prompt) -> Screen:
    rules = position.house.module(Resources).settings
    stock = prices.stock_of(position, prompt.seat, rules)
    budget = Budget(stock, {"room": room_for(position, prompt.seat)}, prices.GOLD, rules.merchant_rate)

    def price(troop: str) -> tuple[str, Cost]:
        cost = rules.costs.get(troop)
        return ("no price", {}) if cost is None else (prices.in_words(cost), {**cost, "room": 1})

    shown = _rebuilding(position, prompt, budget, price)
    lost = list(shown.lost)
    if position.realm(prompt.seat).lost_camps:
        choice = next((each for each in prompt.choices if each.command is Winter.FOLLOWERS), None)
        count = rules.camp_followers
        lost.append(Element("Camp", "camp followers", f"{count} of any kind", {ANY: count}, choice))
    can_rebuild = any(each.choice for each in lost)
    label = "End the winter without rebuilding" if can_rebuild else "End the winter"
    ending = Ending(Winter.DONE, label, _sale(stock, rules))
    shown = replace(shown, lost=lost, ending=ending, stay_open=LATER)
    heading = "Rebuild your army. The merchants trade for whatever you lack."
    return Screen(
        "winter", shown, heading=heading if can_rebuild else "Trade or barter, and then end your winter."
    )


def _sale(stock: prices.Goods, rules: prices.Settings) -> str:
    sold, gained, wasted = leftovers(stock, rules)
    fates = [f"sell {prices.in_words(sold)} for {gained} gold"] if gained else []
    if any(wasted.values()):
        fates.append(f"lose {prices.in_words(wasted)}")
    return f"You will {listed(fates)}." if fates else "You have no resources left to sell."


def cards(position: Position, prompt: Prompt) -> Screen:
    menu = prompt.menus[0]
    cost = {"to spend": 1}
    shown = _rebuilding(position, prompt, Budget({"to spend": menu.most}), lambda troop: ("1 card", cost))
    in_reserve = Counter(each.choice.order for each in shown.lost if each.choice)
    others = []
    for choice in menu.choices:
        if (lost := in_reserve[choice.order]) < choice.times:
            element = Element(choice.label, "", "" if lost else choice.note, cost, choice, lost)
            others.append((element, choice.times - lost))
    ending = None if menu.least else Ending("raise nothing", "Raise nothing", "You keep your cards.")
    heading = "Each trade card raises an element or a ship. Mercenaries serve for one year."
    shown = replace(shown, ending=ending, verb="Raise", others=others)
    return Screen("winter", shown, tall=True, heading=heading)


def _rebuilding(
    position: Position, prompt: Prompt, budget: Budget, price: Callable[[str], tuple[str, Cost]]
) -> Rebuilding:
    realm, commands = position.realm(prompt.seat), {choice.command: choice for choice in prompt.choices}
    names, armies = position.world.combat_table.types.names, {}
    for army in realm.armies:
        armies[army.name] = [Element(troop, names[troop]) for troop in army.troops]
        if army.general:
            armies[army.name].insert(0, Element(f"{army.general}G", f"{names[army.general]}, the general"))
    if realm.recruits:
        armies["Rebuilt"] = [Element(troop, names[troop]) for troop in realm.recruits]
    lost = []
    for troop, count in Counter(realm.reserve).items():
        choice = commands.get(RebuildElement(troop)) or commands.get(SpendCard(troop))
        for number in range(count):
            on_offer = choice if choice and number < choice.times else None
            lost.append(Element(troop, names[troop], *price(troop), on_offer, number))
    return Rebuilding(armies, lost, budget)
