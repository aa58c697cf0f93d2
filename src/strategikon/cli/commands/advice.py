"""Asking the strong bot, and forbidding that."""

from dataclasses import asdict
from typing import Annotated

import typer

from strategikon.cli.arguments import Db, GameName, open_store
from strategikon.cli.output import AsJson, print_json, say

app = typer.Typer()


@app.command(rich_help_panel="Playing")
def advise(
    game: GameName,
    seat: Annotated[str, typer.Argument(metavar="SEAT", help="A realm or a power.")],
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Say what the strong bot would do in a seat. No order is given."""
    from strategikon.umpire.play import advice

    with open_store(db) as store:
        answers = advice.advise(store, game, seat)
    if as_json:
        print_json({"advice": list(map(asdict, answers))})
        return
    if not answers:
        say("That seat has nothing to decide just now.")
    for answer in answers:
        say(answer.question, "bold")
        if answer.beforehand:
            say(f"First try: {'; '.join(answer.beforehand)}")
        for order in answer.orders or ("Give no orders.",):
            say(f"  {order}")
        say(answer.why)


@app.command("allow-advice", rich_help_panel="Umpiring")
def allow_advice(
    game: GameName,
    forbid: Annotated[bool, typer.Option("--no", help="Forbid it instead.")] = False,
    as_json: AsJson = False,
    db: Db = None,
) -> None:
    """Let players ask for advice, or forbid it. Everyone is told."""
    from strategikon.umpire.play import advice

    with open_store(db) as store:
        advice.allow_advice(store, game, not forbid)
    if as_json:
        print_json({"advice": not forbid})
    else:
        say(f"Advice is {'forbidden' if forbid else 'allowed'} in {game}.")
