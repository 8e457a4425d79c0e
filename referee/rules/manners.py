"""How a game is played with hands and buttons: the moves that each gesture could stand for.

Manners only suggest. The rules throw out what is illegal, and the table keeps the reading that
explains everything so far at the least cost.
"""

from collections.abc import Iterator
from typing import Generic, Literal

from msgspec import Struct

from referee.rules.game import Game, State
from referee.rules.gestures import DeckChanged, DeckGone, Gesture, Laid, Lifted, Swept, Tapped
from referee.rules.moves import Card, Draw, Move, Play, Player

# The cost of a reading is how much it would surprise someone watching.
LESS_LIKELY = 0.5
UNUSUAL = 1.0
FORGOTTEN = 3.0  # a tap that should have come, and did not
MISREAD = 7.0  # the camera saw something that did not happen

Sign = Literal["tap", "deck", "face"]


class Drew(Struct, frozen=True):
    """The latest draw, and the signs of it so far: one draw can show in several ways."""

    player: Player
    at: float
    signs: frozenset[Sign]


class Memo(Struct, frozen=True):
    """What a reading leaves half done."""

    drew: Drew | None = None
    promised: tuple[Card, ...] | None = None  # the reading fails unless one of these is laid next
    held: tuple[Card, ...] = ()  # cards laid that do not make a move yet
    held_at: float = 0.0
    handling_deck: bool = False  # a shuffle or a peek is due, which is no draw


class Reading(Struct, frozen=True):
    moves: tuple[Move, ...] = ()
    cost: float = 0.0
    tap: Player | None = None  # whose tap goes with the card
    memo: Memo | None = None  # None leaves it as it was


Readings = Iterator[Reading]


class Manners(Generic[State]):
    """The plainest manners: whoever is on turn plays the cards laid, and taps to draw."""

    needs_start_card = False  # Setup.start is the first card turned up
    race_card: Card | None = None
    knocks_out = False  # if so, only those who are out may see secrets

    def __init__(self, game: Game[State]) -> None:
        self.game = game

    def read(self, state: State, memo: Memo, gesture: Gesture) -> Readings:
        """Likeliest first. If none is legal for a card, the first one's refusal is the foul."""
        match gesture:
            case Laid():
                yield from self.laid(state, memo, gesture)
            case Lifted():
                yield from self.lifted(state, memo, gesture)
            case Swept():
                yield from self.swept(state, memo, gesture)
            case Tapped():
                yield from self.tapped(state, memo, gesture)
            case DeckChanged() | DeckGone():
                yield from self.deck(state, memo, gesture)

    def laid(self, state: State, memo: Memo, laid: Laid) -> Readings:
        if duty := self.game.duty(state):
            yield Reading((Play(duty.player, (laid.card,) * laid.copies),))

    def tapped(self, state: State, memo: Memo, tap: Tapped) -> Readings:
        yield Reading((Draw(tap.player),))

    def lifted(self, state: State, memo: Memo, lifted: Lifted) -> Readings:
        """Other than taking back the last card played, which the table allows in every game."""
        yield from ()

    def swept(self, state: State, memo: Memo, swept: Swept) -> Readings:
        yield Reading()

    def deck(self, state: State, memo: Memo, change: DeckChanged | DeckGone) -> Readings:
        yield Reading()

    def unseen(self, state: State, memo: Memo) -> Readings:
        """What may have happened next without any sign."""
        if duty := self.game.duty(state):
            yield Reading((Draw(duty.player),), FORGOTTEN)
