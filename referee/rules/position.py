"""What every game's state has, and the ways in which cards move in all of them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Generic, NamedTuple, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.rules.game import Setup
from referee.rules.knowledge import Knowledge
from referee.rules.moves import UNSEEN, Card, Player
from referee.rules.places import DECK, GONE, LIFTED, PILE, UNREAD, Place
from referee.rules.words import count_of, name


class Foul(Exception):
    def __init__(self, rule: str, say: str, counted: bool = False) -> None:
        self.rule, self.say, self.counted = rule, say, counted


class Position(Struct, frozen=True, kw_only=True):
    setup: Setup
    cards: Knowledge
    turn: Player
    pile: tuple[Card, ...] = ()
    clockwise: bool = True
    out: tuple[Player, ...] = ()
    left: tuple[Player, ...] = ()  # those of `out` who have left the table
    winners: tuple[Player, ...] = ()
    over: bool = False
    insisting: bool = False  # true only while a move is being overruled

    def title(self, card: Card) -> str:
        """As it is said."""
        return card

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)

    def size(self, place: Place) -> int:
        return self.cards.public.size(place)

    def holds(self, place: Place, cards: Collection[Card]) -> int:
        """How many of these everyone knows to be there."""
        return self.cards.least(place, cards)

    def has(self, switch: str) -> bool:
        return switch in self.setup.house

    def others(self, player: Player) -> list[Player]:
        """Everyone else still in, in the order of play from this player."""
        seats = self.setup.players if self.clockwise else self.setup.players[::-1]
        seat = seats.index(player)
        return [other for other in seats[seat + 1 :] + seats[:seat] if other not in self.out]

    def after(self, player: Player) -> Player:
        return next(iter(self.others(player)), player)

    def won_by(self, winners: Sequence[Player]) -> Self:
        seated = (player for player in self.setup.players if player not in self.left)
        return self.but(over=True, winners=tuple(p for p in seated if p in winners))

    def protest(self, rule: str, say: str, counted: bool = False) -> None:
        """Calls a foul that the table can wave through, leaving the move its usual effect."""
        if not self.insisting:
            raise Foul(rule, say, counted)

    def check_turn(self, player: Player, rule: str) -> None:
        if player != self.turn:
            raise Foul(rule, f"It is {name(self.turn)}'s turn, not {name(player)}'s")

    def moved(self, source: Place, dest: Place, cards: Sequence[Card], rule: str) -> Self:
        """After these cards, seen or not, moved. It is a foul if counting proves they cannot."""
        known, pile = self.cards, list(self.pile)
        # Seen cards go first, as they say more about the unseen than the other way round.
        for card in sorted(cards, key=lambda card: card == UNSEEN):
            if card in known.shown and dest not in (DECK, PILE, LIFTED, GONE):
                raise Foul(rule, f"Nobody ever holds {self.title(card)}")
            origin = UNREAD if source == PILE and (card == UNSEEN or card not in pile) else source
            if self.insisting:
                known = known.insisting(origin, card)
            if card != UNSEEN:
                after = known.seen(origin, dest, card)
            elif known.public.movable(origin):
                after = known.unseen(origin, UNREAD if dest == PILE else dest)
            else:
                after = None
            if after is None:
                raise Foul(rule, self._why_not(source, card, cards), counted=True)
            known = after
            if source == PILE:
                _remove_topmost(pile, card if origin == PILE else UNSEEN)
        if source == DECK:
            known = known.with_top(None)
        return self.but(cards=known, pile=(*pile, *cards) if dest == PILE else tuple(pile))

    def drew(self, dest: Place, card: Card, rule: str) -> Self:
        """After the top card of the deck was drawn."""
        top = self.cards.top
        if card == UNSEEN and top and top not in self.cards.shown:
            card = top if self.cards.public.could_hold(DECK, top) else UNSEEN
        if card == UNSEEN and self.cards.public.movable(DECK):
            return self.but(cards=self.cards.drawn_unseen(dest))
        return self.moved(DECK, dest, (card,), rule)

    def showed(self, place: Place, cards: Sequence[Card], rule: str) -> Self:
        named = [card for card in cards if card != UNSEEN]
        return self.moved(place, LIFTED, named, rule).moved(LIFTED, place, named, rule)

    def dumped(self, place: Place) -> Self:
        """After all the cards in a place went onto the pile unread."""
        pile = self.pile + (UNSEEN,) * self.size(place)
        return self.but(cards=self.cards.emptied(place, UNREAD), pile=pile)

    def pile_taken(self, dest: Place) -> Self:
        return self.but(cards=self.cards.emptied(PILE, dest).emptied(UNREAD, dest), pile=())

    def on_honour(self, place: Place, lacks: Sequence[Card]) -> Self:
        """After a claim to hold none of these, which only spectators take on trust."""
        return self.but(cards=self.cards.secretly(lambda it: it.on_honour(place, lacks)))

    def hinting(self, place: Place, factors: Mapping[Card, float]) -> Self:
        """After behaviour that changes spectators' odds on what the place holds."""
        if not self.cards.insight:
            return self
        return self.but(cards=self.cards.secretly(lambda it: it.weighted(place, factors)))

    def shuffled(self) -> Self:
        return self.but(cards=self.cards.shuffled())

    def _why_not(self, source: Place, card: Card, cards: Sequence[Card]) -> str:
        ledger, title = self.cards.public, self.title(card)
        owner, _, part = source.partition(" ")
        where = {DECK: "the deck", PILE: "the pile", LIFTED: "the cards taken"}.get(
            source, f"{name(owner)}'s {part or 'hand'}"
        )
        size = len(self.pile) if source == PILE else self.size(source)
        if size < len(cards):
            held = f"only {count_of(size, 'card')}" if size else "nothing"
            return f"There is {held} to come from {where}."
        if card == UNSEEN and source == DECK:
            return f"That card can only be {self.title(self.cards.shown[0])}, so it must be shown."
        if card == UNSEEN:
            return f"Every card in {where} is known, so name the card."
        copies = ledger.bits((card,)).bit_count()
        if not copies:
            return f"There is no {title} in {where}."
        if source != PILE and self.pile.count(card) == copies:
            return f"{'Every ' if copies > 1 else ''}{title} is already in the pile."
        if self.pile.count(card) + self.holds(GONE, (card,)) == copies and source != PILE:
            return f"Every {title} has been played already."
        for player in self.setup.players:
            if player != source and self.holds(player, (card,)) == copies:
                return f"{name(player)} is known to hold {'every ' if copies > 1 else ''}{title}."
        if ledger.could_hold(source, card):
            return f"By the cards seen so far, there cannot be that many of {title} in {where}."
        return f"By the cards seen so far, {title} cannot be in {where}."


def _remove_topmost(pile: list[Card], card: Card) -> None:
    if card in pile:
        del pile[len(pile) - 1 - pile[::-1].index(card)]


P = TypeVar("P", bound=Position)


class Ruling(NamedTuple, Generic[P]):
    """A legal move's outcome, the rule that it follows and its announcement."""

    state: P
    rule: str
    say: str
