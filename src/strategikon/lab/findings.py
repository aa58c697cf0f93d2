"""What an experiment's games add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from strategikon.lab.estimates import Estimate, mean_count, share
from strategikon.lab.experiment import Experiment
from strategikon.lab.trial import Trial


@dataclass(frozen=True, slots=True)
class Findings:
    experiment: Experiment
    trials: Sequence[Trial]  # in the order of their numbers

    @property
    def bots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.experiment.bots))

    def seat_top(self, seat: str) -> Estimate:
        return share([trial.share(seat) for trial in self.trials])

    def bot_share(self, bot: str, trial: Trial) -> float:
        seating = self.experiment.seating(trial.number)
        return sum(seating[seat] == bot for seat in trial.winners) / max(1, len(trial.winners))

    def bot_top(self, bot: str) -> Estimate:
        """Of all its seats together."""
        return share([self.bot_share(bot, trial) for trial in self.trials])

    def par(self, bot: str) -> float:
        return list(self.experiment.seating(0).values()).count(bot) / len(self.experiment.seats)

    def trials_of(self, bot: str, seat: str) -> list[Trial]:
        return [trial for trial in self.trials if self.experiment.seating(trial.number)[seat] == bot]

    def bot_top_as(self, bot: str, seat: str) -> Estimate:
        return share([trial.share(seat) for trial in self.trials_of(bot, seat)])

    def score(self, seat: str) -> Estimate:
        return mean_count([trial.scores[seat] for trial in self.trials])

    def eliminated(self, seat: str) -> Estimate:
        return share([seat in trial.eliminated for trial in self.trials])

    def eliminations(self) -> Estimate:
        return mean_count([len(trial.eliminated) for trial in self.trials])

    def years(self) -> Estimate:
        return mean_count([trial.years for trial in self.trials])

    def lengths(self) -> dict[int, int]:
        """How many games lasted each number of years."""
        return dict(sorted(Counter(trial.years for trial in self.trials).items()))

    def early_leads(self) -> list[float]:
        """For each game that had an early leader, that seat's share of the first place."""
        return [trial.share(trial.early_leader) for trial in self.trials if trial.early_leader]

    def rules(self) -> list[str]:
        """Those that fired at all, with C2 before C10."""
        fired = {rule for trial in self.trials for rule in trial.rules_fired}
        return sorted(fired, key=rule_order)

    def fired(self, rule: str) -> Estimate:
        return mean_count([trial.rules_fired.get(rule, 0) for trial in self.trials])

    def fired_at_all(self, rule: str) -> Estimate:
        return share([rule in trial.rules_fired for trial in self.trials])

    def slips(self) -> int:
        return sum(trial.slips for trial in self.trials)

    def as_json(self) -> dict[str, Any]:
        seats = self.experiment.seats
        return {
            "scenario": self.experiment.name,
            "seed": self.experiment.seed,
            "games": len(self.trials),
            "seats": {
                seat: _json("top", self.seat_top(seat))
                | {"score": self.score(seat).value, "eliminated": self.eliminated(seat).value}
                for seat in seats
            },
            "bots": {bot: self._bot_json(bot) for bot in self.bots},
            "years": _json("mean", self.years()),
            "eliminations": _json("mean", self.eliminations()),
            "early_leader": _json("top", share(self.early_leads())) | {"games": len(self.early_leads())},
            "rules": {
                rule: _json("mean", self.fired(rule)) | {"in_games": self.fired_at_all(rule).value}
                for rule in self.rules()
            },
            "slips": self.slips(),
        }

    def _bot_json(self, bot: str) -> dict[str, Any]:
        by_seat = {
            seat: _json("top", self.bot_top_as(bot, seat)) | {"games": len(self.trials_of(bot, seat))}
            for seat in self.experiment.seats
        }
        return _json("top", self.bot_top(bot)) | {"par": self.par(bot), "as": by_seat}


def rule_order(rule: str) -> tuple[str, int, str]:
    return rule.rstrip("0123456789"), len(rule), rule


def _json(key: str, estimate: Estimate) -> dict[str, Any]:
    return {key: estimate.value, "interval": [estimate.low, estimate.high]}
