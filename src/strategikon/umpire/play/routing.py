"""Which of a seat's prompts and offers a typed line is meant for."""

from collections.abc import Sequence
from typing import Any

from strategikon.core.errors import Mistake, Unreadable
from strategikon.core.game import Game
from strategikon.core.names import fold, suggestion
from strategikon.core.prompts import Prompt
from strategikon.core.reading import prompt_for, verb_of
from strategikon.core.words import listed, quoted

DONE, NOT_DONE, CLEAR, DEFAULT = "done", "not done", "clear", "default"


def own_word(line: str, prompts: Sequence[Prompt]) -> str | None:
    """The umpire's own word that a line is, unless the rules have a use for it."""
    word = fold(line)
    taken = any(verb_of(line) in prompt.verbs for prompt in prompts)
    return word if word in (DONE, NOT_DONE, CLEAR, DEFAULT) and not taken else None


def takers(line: str, prompts: Sequence[Prompt]) -> list[Prompt]:
    """Those that know the line's verb, else those that take any text."""
    willing = [prompt for prompt in prompts if prompt_for(line, [prompt])]
    return [prompt for prompt in willing if prompt.verbs] or willing


def run_for(prompt: Prompt, lines: Sequence[str], prompts: Sequence[Prompt]) -> list[str]:
    """The first line, with those straight after it that are for the same prompt."""
    run = [lines[0]]
    for line in () if prompt.kind == "roll" else lines[1:]:
        if own_word(line, prompts) or not any(taker is prompt for taker in takers(line, prompts)):
            break
        run.append(line)
    return run


def refusal(game: Game[Any], seat: str, line: str, prompts: Sequence[Prompt]) -> Mistake:
    """Why nothing takes this line."""
    if game.interrupted:
        return Mistake(f"{quoted(line)} must wait: a die is to be thrown by {game.interrupted.wanted.seat}.")
    if game.finished:
        return Mistake("The game is over.")
    if reason := game.rules.why_not(game.state, seat, line):
        return Mistake(reason)
    verbs = [verb for prompt in prompts for verb in prompt.verbs]
    hint = suggestion(verb_of(line), verbs)
    waiting = f"Waiting for {listed(game.waiting_for())}." if game.waiting_for() else ""
    problem = f"{quoted(line)} is not an order that {seat} can give now."
    return Unreadable(" ".join(filter(None, (problem, hint, waiting))))
