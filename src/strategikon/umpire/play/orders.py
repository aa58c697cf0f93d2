"""Taking a seat's typed orders."""

from collections import Counter
from contextlib import suppress
from dataclasses import field, replace

from strategikon.core.drafts import Draft, Fixed
from strategikon.core.errors import Mistake, Unreadable
from strategikon.core.frozen import dataclass
from strategikon.core.prompts import UMPIRE, Answer, Prompt
from strategikon.core.reading import LONGEST_ORDERS, verb_of
from strategikon.core.words import quoted
from strategikon.umpire.errors import StoreFault, TooLate
from strategikon.umpire.play import mail, rewinding, routing
from strategikon.umpire.play.running import MOST_STEPS, apply_bot_orders, resolve_ready, think
from strategikon.umpire.play.undone import find_undone, fixed_orders, undone_orders
from strategikon.umpire.storage.open_game import OpenGame
from strategikon.umpire.storage.steps import Author, SubmittedOrders
from strategikon.umpire.storage.store import Store
from strategikon.umpire.text import order_lines

_ORDERS_STAND = "Your orders from before the rewind stand. Only the umpire can change them."
_ENDS_GAME = (
    "That correction would end the game, and publish the secret of the dice. Nothing was changed. "
    f'If you mean it, confirm it: tick the box, or add "; {routing.CONFIRM}" to its words.'
)


@dataclass(frozen=True, slots=True)
class Understood:
    step: str
    orders: Answer
    ready: bool
    withdrawn: bool = False


@dataclass(slots=True)
class Receipt:
    seat: str
    since: int  # the last step before these orders
    understood: list[Understood] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def give(
    store: Store, name: str, seat: str, text: str, *, step: str | None = None, by_umpire: bool = False
) -> Receipt:
    """Take orders, and resolve what they make ready. A refusal changes nothing.

    Orders for a named `step` are refused once it has resolved. Bots don't play until `play_bots` is called.
    """
    lines = order_lines(text, LONGEST_ORDERS, "Orders")
    with store.edit(name) as stored:
        reader = _OrderReader(stored, stored.seat(seat), step, by_umpire)
        reader.take(lines)
    return reader.receipt


class _OrderReader:
    def __init__(self, stored: OpenGame, seat: str, step: str | None, by_umpire: bool) -> None:
        self.stored = stored
        self.game = stored.game
        self.seat = seat
        self.step = step
        self.by: Author = "umpire" if by_umpire or seat == UMPIRE else "player"
        self.trusted = self.by == "umpire" or seat == stored.solo_seat  # can't cheat another player
        self.corrected = False
        self.receipt = Receipt(seat, stored.head)

    def take(self, lines: list[str]) -> None:
        orders = routing.without_confirmation(lines, self._offers()) if self.seat == UMPIRE else lines
        if lines and not orders:
            raise Mistake("Give the correction again, together with the word that confirms it.")
        self._take_all(orders)
        if self.corrected and self.game.finished and orders == lines:
            raise Mistake(_ENDS_GAME)
        if self.stored.settings.rewound and not self.trusted:
            self.receipt.warnings.append(rewinding.PAUSED)

    def _take_all(self, lines: list[str]) -> None:
        if self.step is not None and all(p.step != self.step for p in self._prompts() + self._offers()):
            raise TooLate("Those orders were for a step that has resolved, so they were not used.")
        if not lines:  # a form with nothing ticked is an answer too
            if self.step is None or not self._prompts():
                raise Mistake("Say what the orders are.")
            self._answer(self._prompts()[0], [])
        names = self.seat, self.stored.phase, self.stored.scenario.title
        lines = routing.without_titles(lines, self._prompts() + self._offers(), names)
        if lines and not (lines := mail.sorted_out(self.game, lines, self._prompts() + self._offers())):
            raise Mistake("All of that is quoted from an earlier mail, so none of it was used.")
        while lines:
            try:
                lines = lines[self._take_some(lines) :]
            except Mistake as mistake:
                # Undoing a resolved step would let a player preview the dice or others' orders.
                resolved = self.stored.head != self.receipt.since
                if self.by == "umpire" or not resolved or isinstance(mistake, StoreFault):
                    raise
                self.receipt.warnings.append(f"Nothing from {quoted(lines[0])} on was used. {mistake}")
                break
        resolve_ready(self.stored)

    def _prompts(self) -> list[Prompt]:
        own = [p for p in self.game.prompts if p.seat == self.seat and self.step in (None, p.step)]
        return sorted(own, key=lambda prompt: (prompt.step, prompt.seat) in self.game.drafts)

    def _offers(self) -> list[Prompt]:
        offers = self.game.offers(self.seat)
        return [offer for offer in offers if offer.step == self.step] or list(offers)

    def _take_some(self, lines: list[str]) -> int:
        """Carry out the first lines, and return how many."""
        if word := routing.keyword(lines[0], self._prompts() + self._offers()):
            return self._replace(lines[1:]) + 1 if word == routing.CLEAR else self._apply_keyword(word)
        if self.receipt.understood:
            self._play_until(lines[0])
        prompts, offers = self._prompts(), self._offers()
        refusals = []
        for target in routing.prompts_accepting(lines[0], prompts + offers):
            run = routing.lines_for(target, lines, prompts + offers)
            try:
                if not any(target is prompt for prompt in prompts):
                    return self._use_offer(target, run)
                rest = lines[len(run) :]
                if target.stay_open and rest and routing.prompts_accepting(rest[0], offers):
                    return min(len(run), self._answer(target, [*run, target.stay_open]))
                return self._answer(target, run)
            except StoreFault:
                raise
            except Mistake as mistake:
                refusals.append(mistake)
        # A prompt that understood the words gives the more useful message.
        refusals.sort(key=lambda refusal: isinstance(refusal, Unreadable))
        raise refusals[0] if refusals else routing.refusal(self.game, self.seat, lines[0], prompts + offers)

    def _play_until(self, line: str) -> None:
        """A later line may answer a prompt that follows, even one that comes after a bot's reply."""
        before = self.stored.phase
        resolve_ready(self.stored)
        phase, bots = self.stored.phase, self.stored.settings.bots
        if phase == before and self.step not in self.game.steps():
            self.step = None  # these orders have resolved the step that they named
        for _ in range(MOST_STEPS if self.trusted else 0):
            if self.stored.phase != phase or routing.prompts_accepting(
                line, self._prompts() + self._offers()
            ):
                return
            if not (actions := think(self.game, bots)):
                return
            apply_bot_orders(self.stored, actions)

    def _answer(self, prompt: Prompt, lines: list[str]) -> int:
        if not prompt.sealed and any(part.step == prompt.step for part in self.receipt.understood):
            raise Mistake(f"{quoted(lines[0])} must wait: the order before it has not been carried out yet.")
        draft = self._draft(prompt) if prompt.sealed else None
        answer, used = self._read_first(prompt, lines, draft.answer if draft else ())
        # While the umpire mends sealed orders, play stays paused until they are done.
        was_done = (prompt.step, prompt.seat) in self.game.drafts and draft is not None and draft.ready
        self._hold(prompt, answer, ready=not prompt.sealed or was_done)
        return used

    def _read_first(self, prompt: Prompt, lines: list[str], earlier: Answer) -> tuple[Answer, int]:
        """Read as many lines as make one answer, and return it with their number."""
        longest, *shorter = routing.first_answers(prompt, lines)
        try:
            return self.game.read(prompt, "\n".join(longest), earlier), len(longest)
        except Mistake:
            for run in shorter:
                with suppress(Mistake):
                    return self.game.read(prompt, "\n".join(run), earlier), len(run)
            raise

    def _replace(self, lines: list[str]) -> int:
        """Carry out "clear". Sealed orders that follow it replace the old ones; return how many they are."""
        prompts = self._prompts()
        if not prompts:
            raise self._no_open_orders(routing.CLEAR)
        known = prompts + self._offers()
        follow = lines and not routing.keyword(lines[0], known)
        targets = routing.prompts_accepting(lines[0], known)[:1] if follow else []
        run = []
        for prompt in prompts:
            if prompt.sealed and prompt in targets:
                run = routing.lines_for(prompt, lines, known)
                self._hold(prompt, self.game.read(prompt, "\n".join(run)), ready=False)
            else:
                self._withdraw(prompt)
        return len(run)

    def _draft(self, prompt: Prompt) -> Draft | None:
        """The legal orders that the seat has for a prompt, whether they are held or undone."""
        if undone := find_undone(self.stored, prompt):
            return self.game.reread(prompt, undone[1])[0]
        return self.game.drafts.get((prompt.step, prompt.seat))

    def _hold(self, prompt: Prompt, answer: Answer, *, ready: bool) -> None:
        undone = undone_orders(self.stored, prompt)
        stands = fixed_orders(self.stored, prompt)
        if stands is not None and not self.trusted:
            if Counter(answer) != Counter(stands):
                raise Mistake(_ORDERS_STAND)
            if not undone and ready and (draft := self.game.drafts.get((prompt.step, prompt.seat))):
                self.game.drafts[prompt.step, prompt.seat] = replace(draft, ready=True)
            self._add_to_receipt(Understood(prompt.step, stands, ready=True))
            return
        given = SubmittedOrders(self.seat, answer, self.by)
        # Orders that stand keep their place, because an undone trade may have to come before them.
        if ready and stands is not None and undone and Counter(answer) == Counter(undone.orders):
            rewinding.replace_default(self.stored, prompt, given)
        else:
            self.stored.hold(prompt, given, ready=ready, fixed=self._make_way(prompt, answer))
        if ready:
            self._go_on()
        self._add_to_receipt(Understood(prompt.step, answer, ready))
        if not self.game.interrupted:
            self._warn(prompt, answer)

    def _withdraw(self, prompt: Prompt) -> None:
        self._make_way(prompt, None)
        self.game.drafts.pop((prompt.step, prompt.seat), None)
        self._add_to_receipt(Understood(prompt.step, (), ready=False, withdrawn=True))

    def _make_way(self, prompt: Prompt, answer: Answer | None) -> Fixed | None:
        """Check that an answer may take the place of the seat's earlier one. Return what is fixed in it."""
        undone = find_undone(self.stored, prompt)
        rewinding.give_again(self.stored, prompt)
        held = next((h for h in self.stored.held if (h.step, h.given.seat) == (prompt.step, self.seat)), None)
        fixed = held.fixed if held else undone and undone[1].fixed
        if fixed and not self.trusted:
            if answer is None or not fixed.allows(answer, prompt):
                raise Mistake(_ORDERS_STAND)
            return fixed
        replaced = Counter(held.given.orders if held else ()) - Counter(answer or ())
        if held and replaced and (held.given.by, self.by) == ("player", "umpire"):
            self.stored.lapse(replace(held.given, orders=(*replaced.elements(),)), "The umpire changed it.")
        return Fixed(answer) if fixed and answer is not None else None

    def _go_on(self) -> None:
        """The umpire's order ends the pause after a rewind. So does a player's, if no orders stand."""
        if self.trusted or not rewinding.orders_stand(self.stored):
            self.stored.settings.rewound = False

    def _add_to_receipt(self, understood: Understood) -> None:
        earlier = [other for other in self.receipt.understood if other.step != understood.step]
        self.receipt.understood = [*earlier, understood]

    def _warn(self, prompt: Prompt, answer: Answer) -> None:
        rules, state = self.game.rules, self.game.state
        warnings = rules.warnings(state, prompt, rules.commands(state, prompt, answer))
        self.receipt.warnings += [warning for warning in warnings if warning not in self.receipt.warnings]

    def _use_offer(self, offer: Prompt, lines: list[str]) -> int:
        if not self.trusted and (reason := rewinding.why_no_offers(self.stored, self.seat)):
            raise Mistake(reason)
        try:
            answer = self.game.read(offer, "\n".join(lines))
        except Mistake:
            # A repeat of the first verb may start a separate step, as with two gifts.
            verbs = [verb_of(line) for line in lines]
            if verbs[0] not in verbs[1:]:
                raise
            return self._use_offer(offer, lines[: verbs.index(verbs[0], 1)])
        self._warn(offer, answer)
        self.stored.act(offer, SubmittedOrders(self.seat, answer, self.by))
        if offer.kind == "correction":  # the umpire may have several to make before play goes on
            self.corrected = True
        else:
            self._go_on()
        self.receipt.understood.append(Understood(offer.step, answer, ready=True))
        return len(lines)

    def _apply_keyword(self, word: str) -> int:
        prompts = self._prompts()
        if word == routing.DEFAULT:
            prompts = sorted(prompts, key=lambda prompt: prompt.patient)[:1]
        else:
            prompts = [prompt for prompt in prompts if prompt.sealed or self._is_asked_again(prompt)]
        if not prompts and not (word == routing.DONE and self.receipt.understood):
            raise self._no_open_orders(word)
        for prompt in prompts:
            draft = None if word == routing.DEFAULT else self._draft(prompt)
            if draft is None and prompt.patient and self.by != "umpire":
                raise Mistake("This has no default: only the umpire can hand it to the program.")
            stands = fixed_orders(self.stored, prompt)
            if word == routing.NOT_DONE and stands is not None and not self.trusted:
                raise Mistake(_ORDERS_STAND)
            self._hold(prompt, draft.answer if draft else prompt.default, ready=word != routing.NOT_DONE)
        return 1

    def _is_asked_again(self, prompt: Prompt) -> bool:
        draft = self.game.drafts.get((prompt.step, prompt.seat))
        return draft is not None and draft.asked_again

    def _no_open_orders(self, word: str) -> Mistake:
        return Mistake(f"{self.seat}: there are no open orders for {quoted(word)} to apply to.")
