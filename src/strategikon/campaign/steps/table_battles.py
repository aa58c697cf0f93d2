"""C14: battles that wait for the table. Results are entered piece by piece, shown, and then confirmed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from strategikon.battle.claims import Claim, Reading, understand, with_rolled_losses
from strategikon.battle.combat_table import CombatTable
from strategikon.battle.forces import Force
from strategikon.battle.margins import MARGINS
from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import Battle
from strategikon.campaign.steps.aftermath import result_in_words
from strategikon.campaign.steps.battles import fight_by_program, forces, order_of_battle, plan_of, realms_in
from strategikon.campaign.steps.table_results import VERBS, Statement, read_statements, troop_verbs
from strategikon.campaign.tasks import PlainTask, TableTask
from strategikon.campaign.turn import Turn, changed
from strategikon.core.dice import Dice
from strategikon.core.errors import Illegal, Unreadable
from strategikon.core.events import Event, News, Weight
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import UMPIRE, Answer, Blank, Choice, Commands, Menu, Phrase, Prompt, Table
from strategikon.core.reading import verb_of
from strategikon.core.words import listed


@dataclass(frozen=True, slots=True)
class ResultEntered(News):
    WEIGHT = Weight.NOTABLE
    RULE = "C14"
    IN_FOG = "all"
    by: str
    understood: str

    def words(self) -> str:
        return f"Entered by {'the umpire' if self.by == UMPIRE else self.by}: {self.understood}"


@dataclass(frozen=True, slots=True)
class ResultJudged(News):
    RULE = "C14"
    IN_FOG = "all"
    by: str
    region: str
    confirmed: bool

    def words(self) -> str:
        verb = "confirmed" if self.confirmed else "struck out"
        return f"{'The umpire' if self.by == UMPIRE else self.by} {verb} the result in {self.region}."


@dataclass(frozen=True, slots=True)
class LeftToProgram(Event):
    RULE = "C14"
    by: str
    region: str
    sides: tuple[str, str]

    @property
    def audience(self) -> tuple[str, str] | None:
        return None if self.by == UMPIRE else self.sides

    def words(self) -> str:
        who = "The umpire" if self.by == UMPIRE else self.by
        return f"{who} left the battle in {self.region} to the program."


def from_companion(event: Event) -> Event:
    if isinstance(event, ResultEntered):
        return replace(event, by="the companion")
    return replace(event, by="Both sides") if isinstance(event, ResultJudged) else event


def without_word_of(battle: Battle, seat: str) -> Battle:
    """A waiting battle, without a seat's confirmation or its wish to leave it to the program."""
    if not battle.on_table:
        return battle
    confirmed = tuple(side for side in battle.confirmed if side != seat)
    leaving = tuple(side for side in battle.left_to_program if side != seat)
    return replace(battle, confirmed=confirmed, left_to_program=leaving)


def on_table(position: Position) -> list[Battle]:
    return [battle for battle in position.state.battles.values() if battle.on_table]


def reading_of(position: Position, battle: Battle) -> Reading:
    table, limit = position.world.combat_table, position.settings.breaking_point
    return understand(battle.claim or Claim(), *forces(position, battle), limit, table)


def is_whole(position: Position, battle: Battle) -> bool:
    return battle.claim is not None and reading_of(position, battle).result is not None


def status(position: Position, battle: Battle) -> str:
    """What is understood of a battle's result, and what is still needed."""
    missing = reading_of(position, battle).missing or ("Is that right?",) if battle.claim else ()
    return " ".join((understood(position, battle), *missing))


def understood(position: Position, battle: Battle) -> str:
    if battle.claim is None:
        terrain = position.world.regions[battle.region].terrain
        where = f"{battle.region} ({terrain} terrain)" if terrain else battle.region
        return (
            f"{battle.attacker} attack {battle.defender} in {where}. Fight it on the table and enter "
            "the result, or leave it to the program."
        )
    reading = reading_of(position, battle)
    if reading.result:
        words = result_in_words(battle.region, *forces(position, battle), reading.result)
        rolled = battle.claim.rolled
        note = f"The program rolled the losses of {listed(rolled)}; you can change them." if rolled else ""
        return " ".join(filter(None, (words, note, reading.warning)))
    known = [f"{realm} lost {named}" for realm, named in battle.claim.losses.items()]
    if score := battle.claim.score:
        known.insert(0, f"{battle.attacker} destroyed {score[0]}, and {battle.defender} {score[1]}")
    return f"In {battle.region}, {'; '.join(known) or 'the winner is known'}."


def players_of(position: Position, battle: Battle) -> list[str]:
    return [name for name in realms_in(position, battle) if position.state.realms[name].seated]


def is_seen(position: Position, battle: Battle) -> bool:
    """F2: in a view under fog, only those who are at a battle have its armies."""
    return bool(position.army(battle.attacker).elements and position.army(battle.defender).elements)


def awaited(position: Position, battle: Battle) -> list[str]:
    """The seats that a battle waits for. If its players are done, that is the umpire (N3)."""
    done = battle.confirmed if is_whole(position, battle) else battle.left_to_program
    return [side for side in players_of(position, battle) if side not in done] or [UMPIRE]


class TableBattle(Procedure[PlainTask]):
    """A prompt for each battle to each player who is awaited. A typed answer may be about any of theirs."""

    kind, rule, verbs = "table", "C14", VERBS
    when = "while your battle waits for the table"

    def battles(self, position: Position, seat: str) -> list[Battle]:
        return [battle for battle in on_table(position) if seat in (UMPIRE, *players_of(position, battle))]

    def ask(self, position: Position, task: PlainTask) -> Sequence[Prompt]:
        assert isinstance(task, TableTask)
        return [self.prompt(position, task, [position.state.battles[task.region]])]

    def prompt(self, position: Position, task: PlainTask, battles: Sequence[Battle]) -> Prompt:
        choices: list[Choice] = []
        names: list[str] = []
        phrases: list[Phrase] = []
        tables, questions = [], []
        for battle in battles:
            choices += _choices(position, battle, task.realm)
            names += *battle.armies, battle.region
            phrases += _phrases(battle.region, battle.armies)
            questions.append(status(position, battle))
            if is_seen(position, battle):
                tables.append(_armies(battle.region, *forces(position, battle)))
        return self.form(
            position.step(task),
            task.realm,
            "\n".join(questions),
            (Menu("Or", tuple(choices)),),
            (choices[0].order,),
            phrases=tuple(phrases),
            verbs=_verbs(position.world.combat_table, *names),
            patient=True,
            tables=tuple(tables),
        )

    def read(
        self, position: Position, task: PlainTask, prompt: Prompt, text: str, earlier: Answer
    ) -> Commands:
        own = self.battles(position, task.realm)
        # A tap or a bot's order needs no parsing.
        statements = [choice.command for choice in prompt.menus[0].choices if choice.order == text]
        if not statements or len(own) > 1:
            speaker = next((s for b in own for s in b.sides if position.army(s).realm == task.realm), UMPIRE)
            statements = read_statements(text, speaker, own, position.world.combat_table)
        if not statements:
            raise Unreadable(prompt.question)
        battles = dict(position.state.battles)
        for statement in statements:
            battles[statement.region] = _after(position, battles[statement.region], statement, task.realm)
        return tuple(statements)

    def run(self, turn: Turn, task: PlainTask, answers: Answers[Statement]) -> None:
        seat, statements = task.realm, answers[task.realm]
        for statement, following in zip(statements, [*statements[1:], None], strict=True):
            region = statement.region
            battle = turn.state.battles[region]
            salt = turn.dice.salt(f"{battle.label}/losses") if statement.margin else ""
            battle = _after(turn, battle, statement, seat, salt)
            turn.change(battles={**turn.state.battles, region: battle})
            if statement.verb == "program":
                turn.tell(LeftToProgram(seat, region, realms_in(turn, battle)))
                if not battle.on_table:
                    fight_by_program(turn, region)
            elif statement.verb in ("confirm", "dispute"):
                turn.tell(ResultJudged(seat, region, statement.verb == "confirm"))
            elif following is None or following.region != region or following.verb == "confirm":
                turn.tell(ResultEntered(seat, understood(turn, battle)))


class TableOffer(TableBattle):
    """The same as an offer: for the umpire, and for a player who has answered and wants to change it."""

    kind = "result"

    def ask(self, position: Position, task: PlainTask) -> Sequence[Prompt]:
        seat = task.realm
        battles = [
            b for b in self.battles(position, seat) if seat == UMPIRE or seat not in awaited(position, b)
        ]
        return [self.prompt(position, task, battles)] if battles else []


def _after(position: Position, battle: Battle, statement: Statement, seat: str, salt: str = "") -> Battle:
    """A battle once a seat has said this of it; or Illegal.

    Losses are rolled from the battle's one `salt`, so the same result always gives the same losses.
    An order is legal or not whatever is rolled, so checking one needs no salt.
    """
    if not battle.on_table:
        raise Illegal(f"The battle in {battle.region} is settled by what comes before that.", "C14")
    players = players_of(position, battle)
    speakers = players if seat == UMPIRE else [seat]
    if statement.verb == "program":
        agreed = tuple([side for side in players if side in battle.left_to_program or side in speakers])
        # Asking for the program rejects a whole result, but keeps one that the other side has half entered.
        claim = None if is_whole(position, battle) else battle.claim
        return changed(
            battle, left_to_program=agreed, claim=claim, confirmed=(), on_table=len(agreed) < len(players)
        )
    if statement.verb == "confirm":
        result = reading_of(position, battle).result
        if result is None:
            raise Illegal(f"There is no whole result to confirm yet. {status(position, battle)}", "C14")
        agreed = tuple(side for side in players if side in battle.confirmed or side in speakers)
        needs_umpire = position.settings.umpire_confirms and len(players) == 1 and seat != UMPIRE
        settled = len(agreed) == len(players) and not needs_umpire
        return replace(battle, confirmed=agreed, result=result if settled else None, on_table=not settled)
    if statement.margin:
        kept = Claim() if _is_replaced(position, battle) else battle.claim or Claim()
        table, limit = position.world.combat_table, position.settings.breaking_point
        sides, dice = forces(position, battle), Dice(salt)
        claim = with_rolled_losses(table, statement.added_to(kept), sides, statement.margin, limit, dice)
    else:
        claim = None if statement.verb == "dispute" else statement.added_to(battle.claim or Claim())
    others = tuple(side for side in battle.left_to_program if side != seat)
    battle = replace(battle, claim=claim, confirmed=(), left_to_program=others)
    reading_of(position, battle)
    return battle


def _is_replaced(position: Position, battle: Battle) -> bool:
    """Rolled losses replace a score or a full list of losses. They complete a list that is half entered."""
    claim = battle.claim
    return claim is not None and (claim.score is not None or claim.losses.keys() >= set(battle.armies))


def _choices(position: Position, battle: Battle, seat: str) -> list[Choice]:
    region = battle.region

    alone = len(players_of(position, battle)) == 1
    agreed = "at once" if alone else "once both players or the umpire say so"
    counts = "once the umpire confirms it" if alone and position.settings.umpire_confirms else agreed
    fights = "it fights at once" if alone else f"it fights {agreed} (a bot always agrees)"
    if seat in realms_in(position, battle):  # K7: the plan is named, since the companion may have another
        fights += f"; your plan is to {plan_of(position, seat).title.lower()}"
    choices = [_choice("program", region, f"Leave {region} to the program", fights)]
    if battle.claim:
        choices.append(
            _choice("dispute", region, f"Dispute the result in {region}", "strikes out what has been entered")
        )
        if is_whole(position, battle):
            choices.insert(
                0, _choice("confirm", region, f"Confirm the result in {region}", f"it counts {counts}")
            )
        choices += [_choice("winner", region, f"{side} won", side=side) for side in battle.sides]
        choices.append(_choice("draw", region, f"A draw in {region}"))
    rolls = "rolls all losses afresh" if _is_replaced(position, battle) else "rolls the losses"
    return [*choices, *_victories(region, battle.sides, rolls)]


# The prompts are made again at each step while a battle waits, so their parts are kept.
@lru_cache(maxsize=256)
def _choice(verb: str, region: str, label: str, note: str = "", side: str = "") -> Choice:
    places = (region,) if verb == "program" else ()
    can_undo = verb not in ("program", "confirm")  # either of these may be the last word
    return Choice.of(Statement(verb, region, side), label, note, places, can_undo=can_undo)


@lru_cache(maxsize=64)
def _victories(region: str, sides: tuple[str, str], rolls: str) -> Sequence[Choice]:
    return [
        Choice.of(
            Statement("winner", region, side, margin=name),
            f"{name.title()} victory for {side}",
            f"{margin.note}; the program {rolls}",
            can_undo=True,
        )
        for side in sides
        for name, margin in MARGINS.items()
    ]


@lru_cache(maxsize=64)
def _verbs(table: CombatTable, *names: str) -> tuple[str, ...]:
    return *VERBS, *troop_verbs(table), *map(verb_of, names)


@lru_cache(maxsize=64)
def _phrases(region: str, armies: tuple[str, ...]) -> Sequence[Phrase]:
    attacker = armies[0]
    note = f"what each side destroyed, {attacker} first; G for the enemy's general, C for the camp"
    score = (Blank("score", example="4G-1C"),)
    losses = (Blank("realm", armies), Blank("elements", example="AxG, 2 Ax, 1 Ps, camp"))
    return (
        Phrase(f"Score in {region}", f"result {region}: {attacker} {{score}}", score, note),
        Phrase(f"Losses in {region}", f"result {region}: {{realm}} lost {{elements}}", losses),
    )


@lru_cache(maxsize=64)
def _armies(region: str, attacker: Force, defender: Force) -> Table:
    rows = ("attacker", attacker), ("defender", defender)
    return Table(
        f"The battle in {region}",
        ("Side", "Army", "Elements"),
        tuple([(side, force.name, order_of_battle(force)) for side, force in rows]),
    )
