"""The umpire's corrections as an offer, and what has to follow from them."""

import re
from collections.abc import Sequence

from strategikon.battle.troops import NAMES, in_order
from strategikon.campaign.module import Correction
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import Battle, Task
from strategikon.campaign.steps.battles import call_off
from strategikon.campaign.steps.corrections import CORRECTIONS, MONEY, figures
from strategikon.campaign.turn import Turn
from strategikon.core.dice import Dice
from strategikon.core.names import find
from strategikon.core.prompts import UMPIRE, Answer, Blank, Phrase, Prompt
from strategikon.core.reading import after_verb, lines_of, verb_of


class Correct(Procedure):
    kind, verbs = "correction", tuple(CORRECTIONS)

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        realms = tuple(realm.name for realm in position.state.realms.values() if not realm.out)
        regions = tuple(position.world.regions)
        blanks = (
            *(Blank(name, realms) for name in ("realm", "other", "overlord")),
            Blank("region", regions),
            Blank("owner", (*realms, "neutral")),
            Blank("elements", example="2 Bw, 1 Ps"),
            Blank("troop", tuple(NAMES)),
            Blank("camp", ("defended", "undefended")),
            Blank("figure", figures(position)),
            Blank("holder", realms + regions),
            Blank("number", example="3"),
        )
        by_name = {blank.name: blank for blank in blanks}
        phrases = tuple(
            Phrase(title, f"{verb} {form}", tuple(by_name[name] for name in re.findall(r"{(\w+)}", form)))
            for verb, (_, title, form) in corrections_in(position).items()
        )
        verbs = (*corrections_in(position), *_figure_verbs(position))
        question = "Correct the position. Every player is told."
        return [self.form(position.step(task), UMPIRE, question, phrases=phrases, verbs=verbs)]

    def read(self, position: Position, task: Task, prompt: Prompt, text: str, earlier: Answer) -> Answer:
        trial = Turn(position.world, position.house, position.state, Dice(""))
        return tuple(_correct(trial, line) for line in lines_of(text))

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for order in answers[UMPIRE]:
            _correct(turn, order)


def corrections_in(position: Position) -> dict[str, Correction]:
    added = (each for module in position.house.modules for each in module.corrections().items())
    return CORRECTIONS | dict(added)


def _figure_verbs(position: Position) -> list[str]:
    """A figure's name will do for a verb: gold Poles 9."""
    return [*map(verb_of, figures(position)), *MONEY]


def _correct(turn: Turn, line: str) -> str:
    known = corrections_in(turn)
    if verb_of(line) not in known and verb_of(line) in _figure_verbs(turn):
        line = f"set {line}"
    before = turn.state.realms
    event = known[find(verb_of(line), known, "correction")][0](turn, after_verb(line))
    turn.tell(event)
    for realm in turn.state.realms.values():
        if realm.troops and not realm.general and realm.army != before[realm.name].army:
            dearest, *rest = turn.house.dearest_first(realm.troops)
            turn.change_realm(realm.name, general=dearest, troops=in_order(rest))
    for battle in turn.state.battles.values():
        if any(turn.realm(side).army != before[side].army for side in battle.sides):
            _reopen(turn, battle)
    for region, battle in turn.state.battles.items():
        if any(turn.realm(side).region != region for side in battle.sides):
            call_off(turn, region)
    return event.order


def _reopen(turn: Turn, battle: Battle) -> None:
    """What was entered may name elements that are no longer there."""
    on_table = battle.on_table or battle.result is not None
    fresh = Battle(battle.region, *battle.sides, battle.kind, battle.label, battle.loans, on_table)
    turn.change(battles={**turn.state.battles, battle.region: fresh})
