"""Findings laid out for reading, on the command line and in the report alike."""

from strategikon.core.prompts import Table
from strategikon.core.words import counted
from strategikon.lab.estimates import share
from strategikon.lab.findings import Findings

TOP = "Finished first (95% interval)"


def seats_table(findings: Findings) -> Table:
    seats = findings.experiment.seats
    rows = tuple(
        (
            seat,
            findings.seat_top(seat).as_share(),
            f"{findings.score(seat).value:.1f}",
            f"{findings.eliminated(seat).value:.0%}",
        )
        for seat in seats
    )
    return Table(f"Seats (par is {1 / len(seats):.1%})", ("Seat", TOP, "Mean score", "Eliminated"), rows)


def bots_table(findings: Findings) -> Table:
    rows = [(bot, findings.bot_top(bot).as_share(), f"{findings.par(bot):.1%}") for bot in findings.bots]
    first = findings.bots[0]
    for seat in findings.experiment.seats:
        if games := len(findings.trials_of(first, seat)):
            name = f"{first} as {seat}, {counted(games, 'game')}"
            rows.append((name, findings.bot_top_as(first, seat).as_share(), ""))
    return Table("Bots", ("Bot", TOP, "Par"), tuple(rows))


def games_table(findings: Findings) -> Table:
    rows = [
        ("Length in years", findings.years().as_number()),
        ("Seats eliminated", findings.eliminations().as_number()),
    ]
    if leads := findings.early_leads():
        rows.append((f"Early leader finished first, of {len(leads)}", share(leads).as_share()))
    return Table("The games", ("Figure", "Mean (95% interval)"), tuple(rows))


def rules_table(findings: Findings) -> Table:
    rows = tuple(
        (rule, findings.fired(rule).as_number(), f"{findings.fired_at_all(rule).value:.0%}")
        for rule in findings.rules()
    )
    return Table("How often each rule fired", ("Rule", "Times a game (95% interval)", "In games"), rows)


def summary(findings: Findings) -> list[Table]:
    bots = [bots_table(findings)] if len(findings.bots) > 1 else []
    return [seats_table(findings), *bots, games_table(findings)]
