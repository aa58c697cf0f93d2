"""B1, B2, B5: blight builds up through the year. When it is counted in autumn, a region may rebel."""

from strategikon.campaign.books import Booked, Posting, causes, pages_of
from strategikon.campaign.club.rebels import in_rebellion, rise
from strategikon.campaign.kit import News, Position, Turn, Weight
from strategikon.campaign.modules.administrators import grade_of
from strategikon.campaign.procedure import Answers, Procedure, WithSettings
from strategikon.campaign.tasks import Task
from strategikon.core.frozen import dataclass
from strategikon.core.labels import setting

BLIGHT = "blight"
# Books of blight that has not been counted yet, with their names in the yearly account.
BY_BATTLE, BY_SIEGE, BY_OCCUPATION = "battle blight", "siege blight", "occupation blight"
BY_CHANCE = "chance blight"
COMING = {BY_BATTLE: "battle", BY_SIEGE: "siege", BY_OCCUPATION: "occupation", BY_CHANCE: "chance"}
FOUGHT_OVER, CHANCE_NAME = "fought over this season", "chance event"  # notes, by region
REBELLED_AGAINST = "rebelled against"  # notes, by the rebels' name


@dataclass(frozen=True)
class Settings:
    battle: int = setting(1, "Blight for a battle", "What a region gains for each battle in it.")
    siege: int = setting(1, "Blight for a siege", "What a region gains for each siege laid.")
    occupation: int = setting(
        1, "Blight for occupation", "What it gains for a season with a hostile army and no fighting."
    )
    times_in_rebellion: int = setting(
        2, "Times in rebellion", "War's blight is multiplied by this in a region that has rebelled."
    )
    poor_administrator: int = setting(
        2, "Blight for a poor administrator", "Each year, on one of the realm's regions."
    )
    paying_tribute: int = setting(1, "Blight for paying tribute", "Each year, on a tributary's capital.")
    yearly_recovery: int = setting(1, "Yearly recovery", "The blight that every region loses each year.")
    good_administrator: int = setting(
        1, "Recovery for a good administrator", "Further blight that the realm removes each year."
    )
    receiving_tribute: int = setting(
        1, "Recovery for a tributary", "Further blight removed each year for each tributary."
    )
    per_card: int = setting(1, "Recovery for a trade card", "The blight that one card removes.")
    rebellion_from: int = setting(
        5, "Rebellion from", "A region rolls for rebellion for each point of blight from this one up."
    )
    rebellion_on: int = setting(6, "Rebellion on", "The least d6 roll on which it rebels.")
    desolation: int = setting(10, "Desolation at", "A region with this much blight is desolated.")
    value_lost: int = setting(
        1, "Value lost to desolation", "What a region loses for good, each year that it is beyond desolation."
    )

    def __post_init__(self) -> None:
        if not 1 <= self.rebellion_on <= 6:
            raise ValueError("rebellion_on is a roll of a d6, from 1 to 6.")
        for name in ("desolation", "rebellion_from"):
            if getattr(self, name) < 1:
                raise ValueError(f"{name} must be at least 1.")


@dataclass(frozen=True, slots=True)
class Ravaged(Booked):
    RULE = "B1"
    WEIGHT = Weight.NOTABLE
    region: str
    cause: str
    amount: int
    in_rebellion: bool

    def words(self) -> str:
        war = ", in a civil war," if self.in_rebellion else ""
        return f"The {self.cause}{war} will bring {self.amount} blight on {self.region}."


@dataclass(frozen=True, slots=True)
class Blighted(Booked):
    region: str
    total: int
    desolated: bool  # True only when it has just become desolated
    by_war: bool

    @property
    def rule(self) -> str:
        return "B6" if self.desolated else "B1" if self.by_war else "B2"

    def words(self) -> str:
        gained = causes(posting for posting in self.postings if posting.book == BLIGHT)
        desolated = " It lay desolated." if self.desolated else ""
        return f"Blight in {self.region} rose to {self.total} ({gained}).{desolated}"


def coming(position: Position, region: str) -> int:
    return sum([page[region] for page in pages_of(position.state.books, COMING) if region in page])


def add_blight(turn: Turn, region: str, book: str, amount: int, rules: Settings) -> None:
    civil_war = in_rebellion(turn, region)
    amount *= rules.times_in_rebellion if civil_war else 1
    turn.write(FOUGHT_OVER, region, "yes")
    if amount:
        turn.tell(Ravaged((Posting(book, region, amount),), region, COMING[book], amount, civil_war))


class Occupation(Procedure, WithSettings[Settings]):
    kind = "occupation"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        for army in turn.state.armies:
            region = army.region
            if region and turn.is_hostile(army.realm, region) and not turn.note(FOUGHT_OVER, region):
                add_blight(turn, region, BY_OCCUPATION, self.settings.occupation, self.settings)
        for region in turn.state.notes.get(FOUGHT_OVER, {}):
            turn.write(FOUGHT_OVER, region, "")


class CountBlight(Procedure, WithSettings[Settings]):
    kind = "blight"

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        misrule: dict[str, list[Posting]] = {}
        for posting in self._from_bad_government(turn):
            misrule.setdefault(posting.holder, []).append(posting)
        for region in turn.world.regions:
            if region in misrule or coming(turn, region):
                self._count(turn, region, misrule.get(region, []))

    def _from_bad_government(self, turn: Turn) -> list[Posting]:
        rules, postings = self.settings, []
        for realm in turn.playing():
            if rules.poor_administrator and grade_of(turn, realm.name) == "poor":
                region = turn.by_lot(turn.cities(realm.name), "misrule", realm.name)
                postings.append(Posting(BLIGHT, region, rules.poor_administrator, "a poor administrator"))
            if rules.paying_tribute and realm.overlord:
                cause = f"tribute to {realm.overlord}"
                postings.append(Posting(BLIGHT, realm.capital, rules.paying_tribute, cause))
        return postings

    def _count(self, turn: Turn, region: str, misrule: list[Posting]) -> None:
        due = {book: amount for book in COMING if (amount := turn.amount(book, region))}
        names = {**COMING, BY_CHANCE: turn.note(CHANCE_NAME, region) or COMING[BY_CHANCE]}
        gained = [*(Posting(BLIGHT, region, amount, names[book]) for book, amount in due.items()), *misrule]
        postings = (*gained, *(Posting(book, region, -amount) for book, amount in due.items()))
        before = turn.amount(BLIGHT, region)
        total = before + sum(posting.amount for posting in gained)
        desolated, by_war = before < self.settings.desolation <= total, bool(due.keys() - {BY_CHANCE})
        turn.write(CHANCE_NAME, region, "")
        turn.tell(Blighted(postings, region, total, desolated, by_war))
        roll_for_rebellion(turn, region, before, total, self.settings)


@dataclass(frozen=True, slots=True)
class LoyaltyTried(News):
    RULE = "B5"
    region: str
    rolls: tuple[tuple[int, int], ...]  # each point of blight, and its roll
    rebels_on: int

    def words(self) -> str:
        outcome = "rose in rebellion" if self.rolls[-1][1] >= self.rebels_on else "stayed loyal"
        rolls = ", ".join(f"{roll} at {point} blight" for point, roll in self.rolls)
        return f"{self.region} {outcome}: rolled {rolls}; it rebels on {self.rebels_on}."


@dataclass(frozen=True, slots=True)
class CivilWarEnded(News):
    RULE = "B5"
    WEIGHT = Weight.NOTABLE
    IN_FOG = "all"
    realm: str
    region: str

    def words(self) -> str:
        return f"The civil war of {self.realm} in {self.region} was over."


def civil_wars(position: Position, realm: str) -> list[str]:
    """The regions that are in rebellion against a realm."""
    against = position.state.notes.get(REBELLED_AGAINST, {})
    return [position.realm(rebels).capital for rebels, ruler in against.items() if ruler == realm]


def roll_for_rebellion(turn: Turn, region: str, before: int, total: int, rules: Settings) -> None:
    ruler = turn.owner(region)
    if ruler is None or not turn.realm(ruler).seated:
        return
    rolls = []
    for point in range(max(before + 1, rules.rebellion_from), total + 1):
        purpose = f"the loyalty of {region} at {point} blight"
        rolls.append((point, turn.dice.roll(turn.label("loyalty", region), by=ruler, purpose=purpose)))
        if rolls[-1][1] >= rules.rebellion_on:
            break
    if rolls:
        turn.tell(LoyaltyTried(region, tuple(rolls), rules.rebellion_on))
        if rolls[-1][1] >= rules.rebellion_on:
            rise(turn, region)


def end_civil_war(turn: Turn, rebels: str) -> None:
    if ruler := turn.note(REBELLED_AGAINST, rebels):
        turn.write(REBELLED_AGAINST, rebels, "")
        turn.tell(CivilWarEnded(ruler, turn.realm(rebels).capital))
