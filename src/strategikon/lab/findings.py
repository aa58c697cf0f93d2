"""What an experiment's games add up to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from strategikon.lab.estimates import Measure
from strategikon.lab.experiment import Experiment
from strategikon.lab.trial import Trial

TOP = "finished first"


@dataclass(frozen=True, slots=True)
class Findings:
    experiment: Experiment
    trials: Sequence[Trial]  # in the order of their numbers

    @property
    def seats(self) -> tuple[str, ...]:
        return self.experiment.seats

    @property
    def bots(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.experiment.bots))

    def seat_top(self, seat: str) -> Measure:
        return Measure(TOP, seat, [trial.share(seat) for trial in self.trials], is_share=True)

    def bot_top(self, bot: str) -> Measure:
        """Of all its seats together."""
        shares = [
            sum(self._bot_in(seat, trial) == bot for seat in trial.winners) / max(1, len(trial.winners))
            for trial in self.trials
        ]
        return Measure(TOP, f"{bot} bot", shares, is_share=True)

    def bot_top_as(self, bot: str, seat: str) -> Measure:
        shares = [trial.share(seat) for trial in self.trials if self._bot_in(seat, trial) == bot]
        return Measure(TOP, f"{bot} bot as {seat}", shares, is_share=True)

    def _bot_in(self, seat: str, trial: Trial) -> str:
        return self.experiment.seating(trial.number)[seat]

    def first_bot_by_seat(self) -> list[Measure]:
        measures = (self.bot_top_as(self.bots[0], seat) for seat in self.seats)
        return [measure for measure in measures if measure.values]

    def par(self, bot: str) -> float:
        return list(self.experiment.seating(0).values()).count(bot) / len(self.seats)

    def score(self, seat: str) -> Measure:
        return Measure("final score", seat, [trial.scores[seat] for trial in self.trials])

    def eliminated(self, seat: str) -> Measure:
        return Measure("eliminated", seat, [seat in trial.eliminated for trial in self.trials], is_share=True)

    def strength(self, seat: str) -> Measure:
        return Measure("strength", seat, [trial.strengths[seat] for trial in self.trials])

    def mean_strength(self) -> Measure:
        return Measure("mean strength", "", [fmean(trial.strengths.values()) for trial in self.trials])

    def eliminations(self) -> Measure:
        return Measure("seats eliminated", "", [len(trial.eliminated) for trial in self.trials])

    def years(self) -> Measure:
        return Measure("length in years", "", [trial.years for trial in self.trials])

    def lengths(self) -> list[Measure]:
        return [
            Measure(
                "lasted so many years", str(years), [t.years == years for t in self.trials], is_share=True
            )
            for years in sorted({trial.years for trial in self.trials})
        ]

    def early_leader(self) -> Measure:
        """Only of the games that had one."""
        shares = [trial.share(trial.early_leader) for trial in self.trials if trial.early_leader]
        return Measure(f"the early leader {TOP}", "", shares, is_share=True)

    def rules(self) -> list[str]:
        """Those that fired at all."""
        return in_rule_order(rule for trial in self.trials for rule in trial.rules_fired)

    def fired(self, rule: str) -> Measure:
        return Measure("times a game", rule, [trial.rules_fired.get(rule, 0) for trial in self.trials])

    def fired_at_all(self, rule: str) -> Measure:
        return Measure("fired at all", rule, [rule in t.rules_fired for t in self.trials], is_share=True)

    def slips(self) -> int:
        return sum(trial.slips for trial in self.trials)

    def outcomes(self) -> list[Measure]:
        """The main figures. Each has a value in every game."""
        bots = map(self.bot_top, self.bots if len(self.bots) > 1 else ())
        return [
            *map(self.seat_top, self.seats),
            *bots,
            *map(self.score, self.seats),
            self.mean_strength(),
            self.years(),
            self.eliminations(),
        ]

    def as_json(self) -> dict[str, Any]:
        return {
            "scenario": self.experiment.name,
            "seed": self.experiment.seed,
            "games": len(self.trials),
            "seats": {
                seat: _json(self.seat_top(seat))
                | {
                    "score": self.score(seat).estimate.value,
                    "strength": self.strength(seat).estimate.value,
                    "eliminated": self.eliminated(seat).estimate.value,
                }
                for seat in self.seats
            },
            "bots": {
                bot: _json(self.bot_top(bot))
                | {
                    "par": self.par(bot),
                    "as": {seat: _json(self.bot_top_as(bot, seat)) for seat in self.seats},
                }
                for bot in self.bots
            },
            "strength": _json(self.mean_strength()),
            "years": _json(self.years()),
            "eliminations": _json(self.eliminations()),
            "early_leader": _json(self.early_leader()),
            "rules": {
                rule: _json(self.fired(rule)) | {"in_games": self.fired_at_all(rule).estimate.value}
                for rule in self.rules()
            },
            "slips": self.slips(),
        }


def in_rule_order(rules: Iterable[str]) -> list[str]:
    """Each once, with C2 before C10."""
    return sorted(set(rules), key=lambda rule: (rule.rstrip("0123456789"), len(rule), rule))


def _json(measure: Measure) -> dict[str, Any]:
    value, low, high = measure.estimate
    return {
        "top" if measure.is_share else "mean": value,
        "interval": [low, high],
        "games": len(measure.values),
    }
