"""What can be observed at a table, before anyone decides what it means. Journals store these."""

from msgspec import Struct

from referee.rules.moves import Card, Move, Player


class _Gesture(
    Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower, tag_field="gesture"
):
    at: float  # seconds into the game
    step: int = 0  # names the gesture within its game


class Laid(_Gesture, frozen=True):
    """A card, or a fan of equal cards, landed face up."""

    card: Card
    copies: int = 1
    onto: Card | None = None  # the card that it covered; None for the bare table
    rivals: tuple[Card, ...] = ()  # what else it might be, if the scanner is not sure
    sure: bool = True
    confirmed: bool = False  # a person has said which card it is
    insisted: bool = False  # the table overruled its refusal

    @property
    def cards(self) -> tuple[Card, ...]:
        return (self.card,) * self.copies


class Lifted(_Gesture, frozen=True):
    """The top card of a heap was taken away."""

    card: Card
    laid: int | None = None  # the step that put it there
    bare: bool = False  # it was the heap's only card


class Swept(_Gesture, frozen=True):
    """A whole heap was taken away."""

    top: Card | None = None
    insisted: bool = False


class Tapped(_Gesture, frozen=True):
    player: Player


class DeckChanged(_Gesture, frozen=True):
    """The draw pile shows another back."""

    distinctive: bool = False  # anyone can tell it by eye
    coded: bool = False  # the camera tells this deck's backs apart
    put_down: bool = False  # the pile was put there, or its top put back, so nothing was drawn


class DeckGone(_Gesture, frozen=True):
    """The draw pile ran out, or was picked up."""


class Glimpsed(_Gesture, frozen=True):
    """A player showed the camera the back of a card of theirs."""


class Raced(_Gesture, frozen=True):
    times: tuple[tuple[Player, float], ...]


class Told(_Gesture, frozen=True):
    """A move that a person stated outright."""

    move: Move
    insisted: bool = False


Refusable = Laid | Swept | Told
Gesture = Laid | Lifted | Swept | Tapped | DeckChanged | DeckGone | Glimpsed | Raced | Told
