"""How a game is played with hands and buttons: the moves that each gesture could stand for.

Manners only suggest. The rules throw out what is illegal, and the table keeps the reading that
explains everything so far at the least cost.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Generic, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.rules.gestures import DeckChanged, DeckGone, Gesture, Laid, Lifted, Swept, Tapped
from referee.rules.moves import Card, Draw, Move, Play, Player

if TYPE_CHECKING:
    from referee.rules.game import Game, Verdict

# The cost of a reading is how much it would surprise someone watching.
COINCIDENCE = -0.6  # two signs that agree, and came together
LESS_LIKELY = 0.5
UNUSUAL = 1.0
RARE = 2.0
FORGOTTEN = 3.0  # a tap that should have come, and did not
STRAY_TAP = 4.0  # a tap that means nothing
OVERLOOKED = 5.0  # something in view that the camera missed


class Memo(Struct, frozen=True, kw_only=True):
    """What a reading leaves half done. Manners that need to remember anything add fields."""

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)


class Reading(Struct, frozen=True):
    moves: tuple[Move, ...] = ()
    cost: float = 0.0
    memo: Memo | None = None  # None leaves it as it was
    tap: Player | None = None  # whose tap goes with the card
    guess: bool = False  # it could as well have gone another way, so counting now proves nothing
    say: str = ""  # in place of what the rules say of its last move

    def but(self, **changes: object) -> Self:
        return replace(self, **changes)


Readings = Iterator[Reading]
S = TypeVar("S")
M = TypeVar("M", bound=Memo)


class Manners(Generic[S, M]):
    """The plainest manners: whoever is on turn plays the cards laid, and taps to draw."""

    blank = Memo()
    needs_start_card = False  # Setup.start is the first card turned up
    race_card: Card | None = None
    knocks_out = False  # if so, only those who are out may see secrets
    after_the_end = OVERLOOKED  # the cost of a card or a tap once the game is over

    def __init__(self, game: "Game[S]") -> None:
        self.game = game

    def read(self, state: S, memo: M, gesture: Gesture) -> Readings:
        """If no reading of a card is legal, the first one's refusal is the foul."""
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

    def laid(self, state: S, memo: M, laid: Laid) -> Readings:
        """Asked only while the game is on."""
        duty = self.game.duty(state)
        assert duty
        yield Reading((Play(duty.player, laid.cards),))

    def tapped(self, state: S, memo: M, tap: Tapped) -> Readings:
        yield Reading((Draw(tap.player),))

    def lifted(self, state: S, memo: M, lifted: Lifted) -> Readings:
        """Other than taking back the last card played, which the table allows in every game."""
        yield from ()

    def swept(self, state: S, memo: M, swept: Swept) -> Readings:
        yield Reading()

    def deck(self, state: S, memo: M, change: DeckChanged | DeckGone) -> Readings:
        yield Reading()

    def unseen(self, state: S, memo: M) -> Readings:
        """What may have happened next without any sign."""
        if duty := self.game.duty(state):
            yield Reading((Draw(duty.player),), FORGOTTEN, guess=True)

    def afresh(self, memo: M, told: Move) -> Memo:
        """After a move that someone stated outright, with nothing half done."""
        return self.blank

    def excused(self, state: S, move: Move, counted: bool, doubt: bool) -> "Verdict[S] | None":
        """The refused move allowed after all, if its refusal may rest on a wrong guess.

        `counted` says that counting cards refused it, and `doubt` that some move was guessed.
        """
        return None

    def prompt(self, state: S, memo: M) -> str:
        """What the table should do next, in terms of hands and buttons."""
        duty = self.game.duty(state)
        return duty.say if duty else ""
