"""C16: offers that one realm puts to another, and that never hold the game up."""

from collections.abc import Sequence
from dataclasses import dataclass

from strategikon.campaign.position import Position
from strategikon.campaign.procedure import Answers, Procedure
from strategikon.campaign.state import Proposal, Task
from strategikon.campaign.turn import Turn
from strategikon.core.errors import Illegal
from strategikon.core.events import Event
from strategikon.core.prompts import Answer, Choice, Prompt


@dataclass(frozen=True, slots=True)
class ProposalNews(Event):
    RULE = "C16"
    proposal: Proposal
    fate: str  # made, declined, withdrawn or lapsed

    @property
    def audience(self) -> tuple[str, str]:
        return self.proposal.by, self.proposal.to

    def words(self) -> str:
        offer = self.proposal
        if self.fate == "made":
            return f"{offer.by} put an offer to {offer.to}: {offer.terms}."
        return f"The offer of {offer.by} to {offer.to} ({offer.terms}) was {self.fate}."


def propose(turn: Turn, proposal: Proposal) -> None:
    """It takes the place of an earlier one of its kind between the same two."""
    key = proposal.kind, proposal.by, proposal.to
    turn.change(proposals=(*(p for p in turn.state.proposals if (p.kind, p.by, p.to) != key), proposal))
    turn.tell(ProposalNews(proposal, "made"))


def close(turn: Turn, proposal: Proposal, fate: str = "") -> None:
    turn.change(proposals=tuple(other for other in turn.state.proposals if other != proposal))
    if fate:
        turn.tell(ProposalNews(proposal, fate))


class AnswerProposal(Procedure):
    kind, rule, verbs = "proposal", "C16", ("accept", "decline")
    when = "when something has been offered to you"

    def _open(self, position: Position, realm: str) -> dict[str, Proposal]:
        return {f"{p.kind} from {p.by}": p for p in position.state.proposals if p.to == realm}

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        choices = []
        for name, proposal in self._open(position, task.realm).items():
            choices.append(Choice(f"decline {name}", proposal.terms))
            if _obstacle(position, proposal) is None:
                choices.append(Choice(f"accept {name}", proposal.terms))
        return (
            [self.one_of(position.step(task), task.realm, "Offers made to you.", choices)] if choices else []
        )

    def explain(self, position: Position, task: Task, seat: str, order: str) -> None:
        for proposal in self._open(position, seat).values():
            if order.startswith("accept") and (obstacle := _obstacle(position, proposal)):
                raise obstacle

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        verb, _, name = answers[task.realm][0].partition(" ")
        proposal = self._open(turn, task.realm)[name]
        close(turn, proposal, "declined" if verb == "decline" else "")
        if verb == "accept":
            turn.house.deals[proposal.kind].carry_out(turn, proposal)


def _obstacle(position: Position, proposal: Proposal) -> Illegal | None:
    try:
        position.house.deals[proposal.kind].check(position, proposal)
    except Illegal as obstacle:
        return obstacle
    return None


class WithdrawProposal(Procedure):
    kind, rule, verbs = "withdrawal", "C16", ("withdraw", "cancel")

    def _open(self, position: Position, realm: str) -> dict[str, Proposal]:
        return {f"withdraw {p.kind} to {p.to}": p for p in position.state.proposals if p.by == realm}

    def ask(self, position: Position, task: Task) -> Sequence[Prompt]:
        choices = [Choice(order, offer.terms) for order, offer in self._open(position, task.realm).items()]
        return (
            [self.one_of(position.step(task), task.realm, "Offers that you made.", choices)]
            if choices
            else []
        )

    def read(self, position: Position, task: Task, prompt: Prompt, text: str, earlier: Answer) -> Answer:
        words = ["withdraw" if word.lower() == "cancel" else word for word in text.split(" ")]
        return super().read(
            position, task, prompt, " ".join(w for w in words if w.lower() != "offer"), earlier
        )

    def run(self, turn: Turn, task: Task, answers: Answers) -> None:
        close(turn, self._open(turn, task.realm)[answers[task.realm][0]], "withdrawn")
