"""A single table battle with the companion, as a kind of game."""

from collections.abc import Iterator, Mapping
from typing import Any

from strategikon.core.kinds import Ending, Kind, Replay, RuleInForce, Screen, Setting, SettingGroup
from strategikon.core.prompts import Prompt
from strategikon.core.rules import Rules
from strategikon.core.view import View
from strategikon.kinds.editions import edition_in_force, edition_settings
from strategikon.kinds.screens import battle as screens
from strategikon.scenarios.battle import USUAL_NAMES, BattleFile
from strategikon.scenarios.schema import checked

_METHODS = {
    "choose": "the players choose",
    "none": "all are ordinary",
    "1": "method 1: one pair",
    "2": "method 2: some pairs",
    "3": "method 3: a die's worth",
    "4": "method 4: all by dice",
}
_AGGRESSIONS = {str(value): f"{value}, and roll who defends" for value in range(5)}


class Battle(Kind):
    title = "At the table"
    reader, bots = "strategikon.scenarios.battle", "strategikon.bots.battle"
    rule_pages = ("battle", "quality")
    featured = ("battle",)
    has_dice = has_battles = True
    has_neutral_umpire = False  # two people at a table
    fighting_prompt = "table"
    replayed = "FoughtByProgram"

    def screen(self, view: View[Any], prompt: Prompt) -> Screen | None:
        return screens.screen(view, prompt)

    def preview(self, view: View[Any], prompt: Prompt, text: str) -> object:
        return screens.preview(view, prompt, text)

    def ending(self, view: View[Any]) -> Ending:
        return Ending(view.rules.winners(view.state), heading="The battle is over")

    def replay(self, data: Mapping[str, Any], liveries: Mapping[str, Any]) -> Replay:
        from strategikon.kinds.replays import BattleReplay

        return BattleReplay(data, liveries)

    def tally(self, view: View[Any]) -> Mapping[str, str]:
        return screens.tally(view)

    def settings(self, data: Mapping[str, Any]) -> Iterator[SettingGroup]:
        file = {key: data.get(key, field.default) for key, field in BattleFile.model_fields.items()}
        settings = (
            Setting("quality", str(file["quality"]), _METHODS, title="troop quality"),
            Setting("pairs", file["pairs"], title="pairs, for method 2"),
            Setting("breaking_point", file["breaking_point"], title="losses that break an army"),
        )
        yield SettingGroup("House rules", (*edition_settings(data), *_side_settings(data), *settings))

    def rules_in_force(self, rules: Rules[Any], data: Mapping[str, Any]) -> Iterator[RuleInForce]:
        file = checked(BattleFile, data, "The scenario")
        cited = {"quality": "Q2", "pairs": "Q2", "breaking_point": "C8", "contingents_arrive_on": "C7"}
        for name, rule in cited.items():
            usual = None if name == "quality" else BattleFile.model_fields[name].default
            yield RuleInForce("", name, getattr(file, name), usual, (rule,))
        yield from edition_in_force(data)


def _side_settings(data: Mapping[str, Any]) -> Iterator[Setting]:
    sides = {role: side for role in USUAL_NAMES if isinstance(side := data.get(role, {}), Mapping)}
    for role, side in sides.items():
        name = side.get("name") or USUAL_NAMES[role]
        yield Setting(f"{role}.name", name, title=f"another name for {name}")
        aggression = str(side.get("aggression", ""))
        fixed = {} if aggression else {"": f"no roll: the {role}"}
        yield Setting(f"{role}.aggression", aggression, fixed | _AGGRESSIONS, title=f"aggression of {name}")


KIND = Battle()
