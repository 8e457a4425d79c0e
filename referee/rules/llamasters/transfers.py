"""Tasks that take cards from hands and piles, and the knock-outs that they can cause."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from referee.rules.game import Duty
from referee.rules.llamasters.cards import KING, SLOTH, title
from referee.rules.llamasters.state import State, Task
from referee.rules.moves import UNSEEN, Card, Discard, PlainMove, Player, Take
from referee.rules.places import DECK, LIFTED, PILE, UNREAD
from referee.rules.position import Foul, Ruling
from referee.rules.words import count_of, listed, name, sentence


def knocked_out(state: State, player: Player) -> State:
    tasks = tuple(task for task in state.tasks if task.player != player)
    state = state.but(
        out=(*state.out, player),
        tasks=tasks,
        actions=tuple(a for a in state.actions if any(t.action == a.number for t in tasks)),
        excused=state.excused - {player},
        doubled=state.doubled - {player},
    )
    if state.turn == player:
        state = state.turn_ended()
    return _giving_up(state, player)


def _giving_up(state: State, player: Player) -> State:
    task = GiveUp(player=player, rule="M19", beneath=len(state.pile))
    return state.first(task) if state.size(player) else state


def spoken(cards: Sequence[Card]) -> str:
    named = [title(card) for card in cards if card != UNSEEN]
    unseen = cards.count(UNSEEN)
    return listed(
        [*named, "a card" if unseen == 1 else count_of(unseen, "card")] if unseen else named
    )


def _discarded(state: State, move: Discard, rule: str) -> Ruling[State]:
    if KING in move.cards:
        raise Foul(rule, "A King is never discarded")
    state = state.moved(move.player, PILE, move.cards, rule)
    return Ruling(state, rule, f"{name(move.player)} discards {spoken(move.cards)}")


class Transfer(Task, frozen=True, kw_only=True):
    transfer: ClassVar[bool] = True


class GiveUp(Transfer, frozen=True, kw_only=True):
    """A knocked-out hand goes to the pile, read or not."""

    beneath: int  # unread, it lies under whatever was discarded since

    def meet(self, state: State, move: PlainMove) -> Ruling[State] | None:
        if not isinstance(move, Discard) or move.player != self.player:
            return None
        state, rule, say = _discarded(state, move, self.rule)
        return Ruling(_giving_up(state, self.player), rule, say)

    def lapse(self, state: State) -> State:
        later = state.pile[self.beneath :]
        state = state.but(pile=state.pile[: self.beneath]).dumped(self.player)
        return state.but(pile=state.pile + later)

    def duty(self, state: State) -> Duty | None:
        say = f"{name(self.player)} discards their hand."
        return Duty(self.player, "discard", state.size(self.player), say)


class Shed(Transfer, frozen=True, kw_only=True):
    """A player discards one card, or all but a few."""

    keep: int | None = None  # beside the King
    picker: Player | None = None  # if they do not choose for themselves

    def owed(self, state: State) -> int:
        size = state.size(self.player)
        return min(size, 1) if self.keep is None else max(size - self.keep, 0)

    def meet(self, state: State, move: PlainMove) -> Ruling[State] | None:
        if not isinstance(move, Discard) or move.player != self.player:
            return None
        owed = self.owed(state)
        if len(move.cards) > owed:
            state.protest(self.rule, f"{name(self.player)} has {count_of(owed, 'card')} to discard")
        return _discarded(state.first(self) if len(move.cards) < owed else state, move, self.rule)

    def waits(self, state: State) -> bool:
        return self.owed(state) > 0

    def duty(self, state: State) -> Duty | None:
        owed = self.owed(state)
        picked = f", picked unseen by {name(self.picker)}" if self.picker else ""
        say = f"{name(self.player)} must discard {count_of(owed, 'card')}{picked}."
        return Duty(self.player, "discard", owed, say) if owed else None


class Purge(Transfer, frozen=True, kw_only=True):
    """A player discards every copy of one card, which may be none."""

    card: Card

    def meet(self, state: State, move: PlainMove) -> Ruling[State] | None:
        if not isinstance(move, Discard) or move.player != self.player:
            return None
        cards = tuple(self.card if card == UNSEEN else card for card in move.cards)
        if set(cards) != {self.card}:
            state.protest(self.rule, f"{name(self.player)} is to discard only {title(self.card)}")
        return _discarded(state.first(self), Discard(self.player, cards), self.rule)

    def waits(self, state: State) -> bool:
        return state.holds(self.player, (self.card,)) > 0

    def lapse(self, state: State) -> State:
        return state.on_honour(self.player, (self.card,))

    def duty(self, state: State) -> Duty | None:
        known = state.holds(self.player, (self.card,))
        say = f"{name(self.player)} must discard every {title(self.card)}"
        return Duty(self.player, "discard", known, sentence(say), card=self.card)

    def foul(self, state: State) -> Foul:
        say = f"{name(self.player)} is known to hold {title(self.card)} and must discard it first"
        return Foul(self.rule, say, counted=True)


class Steal(Transfer, frozen=True, kw_only=True):
    """A player takes cards from a hand. A King would be shown, so an unseen card is none."""

    victim: Player
    count: int = 1
    spare_king: bool = False
    keep: bool = True  # or else the cards are discarded

    def owed(self, state: State) -> int:
        king = not self.spare_king and self.victim not in state.out
        return min(self.count, state.size(self.victim) + king)

    def meet(self, state: State, move: PlainMove) -> Ruling[State] | None:
        owed, thief, victim = self.owed(state), name(self.player), name(self.victim)
        match move:
            case Take(self.player, cards, self.victim):
                if len(cards) > owed:
                    state.protest(self.rule, f"{thief} may take {count_of(owed, 'card')} from them")
                if KING in cards and self.spare_king:
                    state.protest("M39", "By your house rule, Magic cannot take a King")
                after = self._taken(state, cards)
                if self.victim in after.out and self.victim not in state.out:
                    return Ruling(after, "M17", f"{thief} takes {victim}'s King: {victim} is out")
                return Ruling(after, self.rule, f"{thief} takes {spoken(cards)} from {victim}")
            case Discard(self.victim, cards) if not self.keep and len(cards) <= owed:
                return _discarded(self._rest(state, len(cards)), move, self.rule)
        return None

    def lapse(self, state: State) -> State:
        return replace(self, count=0)._taken(state, (UNSEEN,) * self.owed(state))

    def duty(self, state: State) -> Duty | None:
        if not (owed := self.owed(state)):
            return None
        say = f"{name(self.player)} takes {count_of(owed, 'card')} from {name(self.victim)}"
        say += " with eyes shut" * state.has("blind_steals")
        if self.keep:
            return Duty(self.player, "take", owed, f"{say}.", self.victim)
        return Duty(self.victim, "discard", owed, f"{say}, to discard.", self.victim)

    def _rest(self, state: State, done: int) -> State:
        rest = replace(self, count=self.count - done, action=0)
        return state.first(rest) if rest.count > 0 else state

    def _taken(self, state: State, cards: Sequence[Card]) -> State:
        others = [card for card in cards if card != KING]
        if len(cards) - len(others) > (self.victim not in state.out):
            raise Foul("M17", f"{name(self.victim)} has only one King")
        if len(others) > state.size(self.victim) and UNSEEN in others and KING not in cards:
            others.remove(UNSEEN)  # there was nothing else left to take
        state = state.moved(self.victim, self.player if self.keep else LIFTED, others, self.rule)
        if len(others) < len(cards) and self.victim not in state.out:
            state = knocked_out(state, self.victim)
        return self._rest(state, len(cards))


class Scrap(Transfer, frozen=True, kw_only=True):
    """The cards that Draw 2 from all took go to the pile, read or not."""

    def meet(self, state: State, move: PlainMove) -> Ruling[State] | None:
        if not isinstance(move, Discard) or move.player != self.player:
            return None
        if len(move.cards) > state.size(LIFTED) and any(type(t) is Steal for t in state.tasks):
            return None  # the next hand's cards were taken without a word
        state = state.moved(LIFTED, PILE, move.cards, self.rule)
        last = sum(task.transfer for task in state.tasks)
        state = state.but(tasks=(*state.tasks[:last], self, *state.tasks[last:]))
        return Ruling(state, self.rule, f"{name(self.player)} discards {spoken(move.cards)}")

    def lapse(self, state: State) -> State:
        return state.dumped(LIFTED)

    def duty(self, state: State) -> Duty | None:
        say = f"{name(self.player)} discards the cards taken."
        return Duty(self.player, "discard", state.size(LIFTED), say) if state.size(LIFTED) else None


class Collect(Transfer, frozen=True, kw_only=True):
    """A player gets every copy of one card from a hand, the pile or the deck."""

    card: Card
    source: str
    told: bool = False

    def known(self, state: State) -> int:
        if self.source != PILE:
            return state.holds(self.source, (self.card,))
        return state.cards.public.least_among((PILE, UNREAD), self.card)

    def meet(self, state: State, move: PlainMove) -> Ruling[State] | None:
        if not isinstance(move, Take) or (move.player, move.source) != (self.player, self.source):
            return None
        cards = [self.card if card == UNSEEN else card for card in move.cards]
        if set(cards) != {self.card}:
            raise Foul(self.rule, f"{name(self.player)} may take only {title(self.card)}")
        state = state.first(replace(self, told=True))
        state = state.moved(self.source, self.player, cards, self.rule)
        say = f"{name(self.player)} takes {spoken(cards)} from {_source(self.source)}"
        return Ruling(state, self.rule, say)

    def lapse(self, state: State) -> State:
        optional = self.source in (PILE, DECK)
        if not (optional and self.told) and (known := self.known(state)):
            state = state.moved(self.source, self.player, (self.card,) * known, self.rule)
        return state.on_honour(UNREAD if self.source == PILE else self.source, (self.card,))

    def duty(self, state: State) -> Duty | None:
        say = f"{name(self.player)} takes every {title(self.card)} from {_source(self.source)}."
        return Duty(self.player, "take", self.known(state), say, self.source, self.card)


class Salvage(Transfer, frozen=True, kw_only=True):
    """A player may take any one card from the pile."""

    def meet(self, state: State, move: PlainMove) -> Ruling[State] | None:
        if not isinstance(move, Take) or (move.player, move.source) != (self.player, PILE):
            return None
        if SLOTH in move.cards:
            raise Foul(self.rule, "Nobody may take a Killer Sloth into their hand")
        if len(move.cards) > 1:
            state.protest(self.rule, f"{name(self.player)} may take only one card from the pile")
        say = f"{name(self.player)} takes {spoken(move.cards)} from the pile"
        return Ruling(state.moved(PILE, self.player, move.cards, self.rule), self.rule, say)

    def duty(self, state: State) -> Duty | None:
        say = f"{name(self.player)} may take one card from the pile."
        return Duty(self.player, "take", 1, say, PILE)


def _source(source: str) -> str:
    return f"the {source}" if source in (PILE, DECK) else name(source)
