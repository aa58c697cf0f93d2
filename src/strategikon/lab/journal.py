"""The games played so far, on disk, so that an interrupted run goes on where it stopped."""

import hashlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path
from pydantic import TypeAdapter, ValidationError

import strategikon
from strategikon.core.errors import Mistake
from strategikon.lab.experiment import Experiment
from strategikon.lab.trial import Trial

_TRIAL = TypeAdapter(Trial)


@cache
def _program() -> bytes:
    """Games played by other rules or other bots must not be mixed with these."""
    files = sorted(Path(strategikon.__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).digest()


class Journal:
    """One line a game, in a file that is named after the experiment."""

    def __init__(self, experiment: Experiment, folder: Path | None = None) -> None:
        digest = hashlib.sha256(_program() + repr(experiment).encode()).hexdigest()
        self.path = (folder or user_cache_path("strategikon") / "lab") / f"{digest[:24]}.jsonl"

    def read(self) -> dict[int, Trial]:
        trials = {}
        for line in self.path.read_bytes().splitlines() if self.path.is_file() else ():
            with suppress(ValidationError):  # a line that an interruption cut short
                trial = _TRIAL.validate_json(line)
                trials[trial.number] = trial
        return trials

    def add(self, trial: Trial) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self.path.open("ab") as file:
                file.write(b"\n" + _TRIAL.dump_json(trial))
        except OSError as error:
            raise Mistake(
                f"{self.path} can't be written: {error.strerror}. Name another folder with --keep."
            ) from None

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
