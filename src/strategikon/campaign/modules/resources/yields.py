"""R1, R2, R4: what regions yield, who chooses that, and how armies pillage it."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, repeat

from strategikon.campaign.kit import Booked, Illegal, Position, Turn, Weight
from strategikon.campaign.module import FieldCommand
from strategikon.campaign.modules.resources.goods import only_name, read_goods, read_only_goods
from strategikon.campaign.modules.resources.prices import Goods, Settings, in_words, postings
from strategikon.campaign.parsing import object_of, take_name
from strategikon.campaign.procedure import Answers, Procedure, WithSettings
from strategikon.campaign.rebuilding import raising_cities
from strategikon.campaign.state import Army
from strategikon.campaign.tasks import Task
from strategikon.campaign.world import Region
from strategikon.core.frozen import dataclass
from strategikon.core.names import find
from strategikon.core.prompts import Choice, Menu, Prompt
from strategikon.core.reading import after_verb
from strategikon.core.words import counted, listed

YIELD, PILLAGED = "yield of ", "pillaged "  # the prefixes of these books' names


@dataclass(frozen=True)
class ChooseYield:
    region: str
    goods: Goods

    def __str__(self) -> str:
        return f"yield {self.region} {in_words(self.goods)}"


@dataclass(frozen=True, slots=True)
class YieldsFixed(Booked):
    RULE = "R2"
    WEIGHT = Weight.ROUTINE
    IN_FOG = "all"
    realm: str | None
    yields: tuple[tuple[str, Goods], ...]

    def words(self) -> str:
        lands = "; ".join(f"{region} {in_words(goods)}" for region, goods in self.yields)
        return f"The yields of {self.realm or 'the neutral regions'}: {lands}."


@dataclass(frozen=True, slots=True)
class Harvested(Booked):
    RULE = "R1"
    realm: str
    goods: Goods
    pillaged: Goods
    barren: tuple[str, ...]

    def words(self) -> str:
        pillaged = f", after {in_words(self.pillaged)} lost to pillage" if any(self.pillaged.values()) else ""
        barren = f"; nothing came from {listed(self.barren)}" if self.barren else ""
        return f"{self.realm} gathered {in_words(self.goods)}{pillaged}{barren}."


def book_of(position: Position, book: str, regions: Sequence[str], settings: Settings) -> dict[str, int]:
    """What these regions have in a book together."""
    books = position.state.books
    return {kind: sum(map(books.get(book + kind, {}).get, regions, repeat(0))) for kind in settings.kinds}


def remaining_yield(position: Position, regions: Sequence[str], settings: Settings) -> dict[str, int]:
    """What these regions still yield this year."""
    goods = book_of(position, YIELD, regions, settings)
    for kind in settings.kinds:
        for region, lost in position.state.books.get(PILLAGED + kind, {}).items():
            if region in regions:
                goods[kind] -= min(lost, position.amount(YIELD + kind, region))
    return goods


def scenario_yield(region: Region, settings: Settings) -> dict[str, int]:
    return {kind: region.facts.get(kind, 0) for kind in settings.kinds}


def problem_with(region: Region, goods: Goods, settings: Settings) -> str | None:
    """R2: say what is wrong with a yield, if anything is."""
    due = settings.capital_yield if region.is_capital else settings.other_yield
    if (total := sum(goods.values())) != due:
        which = "a capital" if region.is_capital else "a region"
        return f"{region.name} yields {total}, where {which} yields {due}."
    if (kinds := sum(map(bool, goods.values()))) < settings.fewest_kinds:
        return f"{region.name} yields {counted(kinds, 'kind')}, where the fewest is {settings.fewest_kinds}."
    return None


class FixYields(Procedure, WithSettings[Settings]):
    kind, rule, verbs = "yields", "R2", ("yield",)
    when = "before the first year, if the scenario lets players choose"
    wait = "set-up"

    def _options(self, region: Region) -> list[Choice]:
        """The scenario's own yield comes first if it is legal, followed by the most even mixes."""
        rules = self.settings
        due = rules.capital_yield if region.is_capital else rules.other_yield
        mixes = [Counter(mix) for mix in combinations_with_replacement(rules.kinds, due)]
        own = Counter(scenario_yield(region, rules))
        mixes.sort(key=lambda mix: (mix != own, max(mix.values(), default=0)))
        legal = (dict(mix) for mix in mixes if not problem_with(region, mix, rules))
        return [Choice.of(ChooseYield(region.name, mix), in_words(mix), can_undo=True) for mix in legal]

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        prompts = []
        for realm in position.playing() if self.settings.choose_yields else ():
            regions = [position.world.regions[city] for city in position.cities(realm.name)]
            menus = tuple(Menu(region.name, self._options(region)) for region in regions)
            default = tuple(menu.choices[0].order for menu in menus)
            question = "Choose what each of your regions will yield, for the whole campaign."
            step = position.step(task)
            prompts.append(self.form(step, realm.name, question, menus, default, sealed=True))
        return prompts

    def orders_in(self, position: Position, task: Task, prompt: Prompt, line: str) -> list[ChooseYield]:
        # The name is taken out first, because it may contain a digit or a word such as Iron.
        name, others = take_name(after_verb(line), tuple(position.world.regions))
        goods, rest = read_goods(others, self.settings.kinds)
        name = only_name(name, rest)
        region = position.world.regions[find(name, position.cities(prompt.seat), "region of yours")]
        if problem := problem_with(region, goods, self.settings):
            raise Illegal(problem, self.rule)
        return [choice.command for choice in self._options(region) if choice.command.goods == goods]

    def run(self, turn: Turn, task: Task, answers: Answers[ChooseYield]) -> None:
        chosen = {each.region: each.goods for commands in answers.values() for each in commands}
        for realm in (*turn.world.realms, None):
            regions = (region for region in turn.world.regions.values() if region.first_owner == realm)
            if yields := [(r.name, chosen.get(r.name, scenario_yield(r, self.settings))) for r in regions]:
                posted = tuple(each for name, goods in yields for each in postings(name, goods, {}, YIELD))
                turn.tell(YieldsFixed(posted, realm, tuple(yields)))


class Harvest(Procedure, WithSettings[Settings]):
    kind = "harvest"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for realm in turn.playing():
            fields = raising_cities(turn, realm.name)
            goods = remaining_yield(turn, fields, self.settings) if fields else {}
            pillaged = book_of(turn, PILLAGED, fields, self.settings) if fields else {}
            barren = tuple([city for city in turn.cities(realm.name) if city not in fields])
            turn.tell(Harvested(postings(realm.name, goods, {}), realm.name, goods, pillaged, barren))


@dataclass(frozen=True, slots=True)
class Pillaged(Booked):
    RULE = "R4"
    WEIGHT = Weight.NOTABLE
    DECISION = True
    IN_FOG = "nearby"
    realm: str
    army: str
    region: str
    goods: Goods

    def words(self) -> str:
        return f"{self.army} pillaged {self.region}, and destroyed {in_words(self.goods)}."


@dataclass(frozen=True)
class Pillage(FieldCommand):
    goods: Goods

    def __str__(self) -> str:
        return f"pillage {next(iter(self.goods)) if sum(self.goods.values()) == 1 else in_words(self.goods)}"

    def carry_out(self, turn: Turn, army: Army) -> int:
        region = army.region or ""
        posted = postings(region, self.goods, {}, PILLAGED)
        turn.tell(Pillaged(posted, army.realm, army.name, region, self.goods))
        return sum(self.goods.values())


def pillage_choices(position: Position, army: Army, stages: int, settings: Settings) -> Sequence[Choice]:
    region = army.region or ""
    if position.owner(region) is None or not stages:
        return ()
    return _pillage_choices(
        region, tuple(remaining_yield(position, [region], settings).items()), min(stages, 2)
    )


@lru_cache(maxsize=256)  # written orders offer them for every march into an enemy's region
def _pillage_choices(region: str, yields: tuple[tuple[str, int], ...], stages: int) -> Sequence[Choice]:
    left = dict(yields)
    return [
        Choice.of(Pillage(dict(mix)), note=f"takes {counted(count, 'stage')}", places=(region,))
        for count in range(1, stages + 1)
        for mix in map(Counter, combinations_with_replacement(left, count))
        if all(amount <= left[kind] for kind, amount in mix.items())
    ]


def read_pillage(position: Position, army: Army, stages: int, order: str, settings: Settings) -> Pillage:
    region = army.region or ""
    owner = position.owner(region)
    if owner is None or not position.at_war(army.realm, owner):
        raise Illegal(f"You can only pillage a realm that you are at war with, so not {region}.", "R4")
    if position.is_besieging(army):
        raise Illegal("An army can't pillage while it besieges. First write: lift siege.", "R4")
    if not stages:
        raise Illegal("Pillage takes a stage, and your march has left you none.", "R4")
    _, wanted = take_name(object_of(order), [region])
    goods, left = read_only_goods(wanted, settings.kinds), remaining_yield(position, [region], settings)
    if any(amount > left[kind] for kind, amount in goods.items()):
        raise Illegal(f"This year {region} still yields only this: {in_words(left)}.", "R4")
    if sum(goods.values()) > min(stages, 2):
        raise Illegal(f"Each resource takes a stage, and you can spend {min(stages, 2)} on this order.", "R4")
    return Pillage({kind: goods[kind] for kind in settings.kinds if kind in goods})
