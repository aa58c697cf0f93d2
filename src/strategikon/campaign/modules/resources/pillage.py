"""R4: an army destroys part of a region's yield for the year."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement

from strategikon.campaign.books import Booked
from strategikon.campaign.mentions import take_name
from strategikon.campaign.modules.resources.goods import read_only_goods
from strategikon.campaign.modules.resources.prices import Goods, in_words, postings
from strategikon.campaign.modules.resources.settings import Settings
from strategikon.campaign.modules.resources.yields import PILLAGED, standing_yield
from strategikon.campaign.orders import object_of
from strategikon.campaign.position import Position
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal
from strategikon.core.prompts import Choice
from strategikon.core.words import counted


@dataclass(frozen=True, slots=True)
class Pillaged(Booked):
    RULE = "R4"
    realm: str
    region: str
    goods: Goods

    def words(self) -> str:
        return f"{self.realm} pillaged {self.region}, and destroyed {in_words(self.goods)}."


def pillage_choices(position: Position, realm: str, stages: int, settings: Settings) -> Iterator[Choice]:
    region = position.realm(realm).region or ""
    if position.owner(region) is None:
        return
    left = standing_yield(position, region, settings)
    for count in range(1, min(stages, 2) + 1):
        for mix in map(Counter, combinations_with_replacement(settings.kinds, count)):
            if all(amount <= left[kind] for kind, amount in mix.items()):
                yield Choice(_pillage_order(mix), f"takes {counted(count, 'stage')}", (region,))


def read_pillage(position: Position, realm: str, stages: int, order: str, settings: Settings) -> str:
    region = position.realm(realm).region or ""
    owner = position.owner(region)
    if owner is None or not position.at_war(realm, owner):
        raise Illegal(
            f"Pillage needs a region of a realm that you are at war with, and {region} is not one.", "R4"
        )
    if position.is_besieging(realm):
        raise Illegal("An army can't pillage while it besieges. First write: lift siege.", "R4")
    if not stages:
        raise Illegal("Pillage takes a stage, and your march has left you none.", "R4")
    _, wanted = take_name(object_of(order), [region])
    goods, left = read_only_goods(wanted, settings.kinds), standing_yield(position, region, settings)
    if any(amount > left[kind] for kind, amount in goods.items()):
        raise Illegal(f"This year {region} still yields only this: {in_words(left)}.", "R4")
    if sum(goods.values()) > min(stages, 2):
        raise Illegal(f"Each resource takes a stage, and you can spend {min(stages, 2)} on this order.", "R4")
    return _pillage_order({kind: goods[kind] for kind in settings.kinds if kind in goods})


def _pillage_order(goods: Goods) -> str:
    return f"pillage {next(iter(goods)) if sum(goods.values()) == 1 else in_words(goods)}"


def pillage(turn: Turn, realm: str, order: str, settings: Settings) -> int:
    region, goods = turn.realm(realm).region or "", read_only_goods(object_of(order), settings.kinds)
    turn.tell(Pillaged(postings(region, goods, {}, PILLAGED), realm, region, goods))
    return sum(goods.values())
