"""R6: an overlord who ordered no contingent may take gold or a resource."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from strategikon.campaign.books import Booked
from strategikon.campaign.mentions import take_name
from strategikon.campaign.modules.resources.goods import read_goods, the_name
from strategikon.campaign.modules.resources.prices import Goods, in_words, postings, stock_of
from strategikon.campaign.modules.resources.settings import GOLD, Settings
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure, WithSettings
from strategikon.campaign.state import Task
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.names import find
from strategikon.core.prompts import Choice, Menu, Prompt
from strategikon.core.reading import after_verb


@dataclass(frozen=True, slots=True)
class Levied(Booked):
    RULE = "R6"
    overlord: str
    realm: str
    taken: Goods
    received: Goods

    def words(self) -> str:
        arrived = "" if self.taken == self.received else f"; {in_words(self.received)} arrived"
        return f"{self.overlord} levied {in_words(self.taken)} from {self.realm}{arrived}."


def gold_is_frozen(position: Position) -> bool:
    """From the end of autumn until the levies are taken."""
    return position.is_ahead(Levy.kind) and not position.is_ahead("moves")


class Levy(Procedure, WithSettings[Settings]):
    kind, rule, verbs = "levy", "R6", ("levy",)
    when = "in winter, from a tributary that you ordered no contingent from that year"

    def _options(self, position: Position, tributary: str) -> dict[str, tuple[Goods, Goods]]:
        """Each order, with what it takes and what arrives."""
        stock, rules = stock_of(position, tributary, self.settings), self.settings
        options: dict[str, tuple[Goods, Goods]] = {f"levy nothing from {tributary}": ({}, {})}
        for gold in range(stock[GOLD] // rules.levy_share, 0, -1):
            options[f"levy {gold} gold from {tributary}"] = {GOLD: gold}, {GOLD: gold}
        for kind in rules.kinds:
            if stock[kind]:
                options[f"levy {kind} from {tributary}"] = (
                    {kind: stock[kind]},
                    {kind: stock[kind] // rules.barter_rate},
                )
        return options

    def _liable(self, position: Position, overlord: str) -> list[str]:
        return [name for name in position.tributaries(overlord) if not position.realm(name).called]

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        prompts = []
        for realm in position.playing():
            menus = tuple(
                Menu(
                    name,
                    tuple(
                        Choice(
                            order,
                            f"they lose {in_words(taken)}; you get {in_words(received)}" if taken else "",
                        )
                        for order, (taken, received) in self._options(position, name).items()
                    ),
                )
                for name in self._liable(position, realm.name)
            )
            if menus:
                default = tuple(menu.choices[0].order for menu in menus)
                question = "You may levy gold, or all of one resource, from each of these tributaries."
                step = position.step(task)
                prompts.append(self.form(step, realm.name, question, menus, default))
        return prompts

    def orders_in(self, position: Position, task: Task, prompt: Prompt, line: str) -> list[str]:
        named, terms = take_name(after_verb(line), position.tributaries(prompt.seat))
        text = re.sub(r"(?i)\b(?:all|none|their)\b", "", terms)
        goods, rest = read_goods(text, (*self.settings.kinds, GOLD))
        name = the_name(named, rest)
        liable = self._liable(position, prompt.seat)
        if not goods and not re.search(r"(?i)\b(?:nothing|none|0)\b", terms):
            raise Unreadable(f"Say what to levy: gold, {', '.join(self.settings.kinds)} or nothing.")
        if not name and not goods:
            return [f"levy nothing from {each}" for each in liable]
        realm = (
            liable[0]
            if not name and len(liable) == 1
            else find(name, position.tributaries(prompt.seat), "tributary")
        )
        if realm not in liable:
            raise Illegal(f"You ordered a contingent from {realm} this year, in place of a levy.", self.rule)
        stock = stock_of(position, realm, self.settings)
        most = {**stock, GOLD: stock[GOLD] // self.settings.levy_share}
        wanted = goods if any(map(str.isdigit, text)) else {kind: most[kind] for kind in goods}
        for order, (taken, _) in self._options(position, realm).items():
            if taken == wanted:
                return [order]
        raise Illegal(
            f"{realm} have {in_words(stock)}. You may take up to {most[GOLD]} gold, or all of one resource.",
            self.rule,
        )

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        # All are reckoned before any is paid, since an overlord may itself be a tributary.
        levies = [
            (overlord, name, *amounts)
            for overlord, answer in answers.items()
            for name in self._liable(turn, overlord)
            for order, amounts in self._options(turn, name).items()
            if order in answer and amounts[0]
        ]
        for overlord, name, taken, received in levies:
            posted = postings(name, {}, taken) + postings(overlord, received, {})
            turn.tell(Levied(posted, overlord, name, taken, received))
