"""What a phone may ask of the table. Buttons are numbered from 0; the control button is 8."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Seat = Annotated[int, Meta(ge=0, le=7)]
Word = Annotated[str, Meta(max_length=64)]
LessonAction = Literal["pause", "resume", "skip", "again", "stop"]


class _Command(Struct, frozen=True, tag=str.lower, tag_field="do", forbid_unknown_fields=True):
    pass


class Claim(_Command, frozen=True):
    """Anyone: ask to become a seat's phone, or the host's. Holding that button grants it."""

    button: Annotated[int, Meta(ge=0, le=8)]


class AskToWatch(_Command, frozen=True):
    """Anyone unseated: ask the host for the full view."""

    name: Annotated[str, Meta(max_length=20)]


class Answer(_Command, frozen=True):
    """A seat or the host: settle the open question. No card means that nothing was played."""

    question: int
    card: Word | None


class MyTurn(_Command, frozen=True):
    """A seat for itself, or the host for any seat."""

    seat: Seat


class Rename(_Command, frozen=True):
    """A seat for itself, or the host for any seat; between games."""

    seat: Seat
    name: Word


class Tap(_Command, frozen=True):
    """The host, on a table with no real buttons: press one."""

    button: Annotated[int, Meta(ge=0, le=8)]
    hold: bool = False


# The rest are the host's alone.


class Choose(_Command, frozen=True):
    """Between games. Fields left out stay as they are."""

    game: Word | None = None
    deck: Word | None = None
    seats: tuple[Seat, ...] | None = None
    teams: tuple[tuple[Seat, ...], ...] | None = None
    house: tuple[Word, ...] | None = None
    attacks: dict[Word, int] | None = None  # of the chosen deck, if it is a taught one


class Sound(_Command, frozen=True):
    volume: Annotated[float, Meta(ge=0, le=1)]
    quiet: bool
    voice: bool


class Steer(_Command, frozen=True):
    """`start` is also the rematch; `lobby` sets the game aside, and `take-up` brings it back."""

    action: Literal["start", "lobby", "take-up", "pause", "resume", "undo", "redo", "overrule"]


class EnterCard(_Command, frozen=True):
    """As if the camera had seen it land. `seat` is the tap that goes with it, if one does."""

    card: Word
    copies: Annotated[int, Meta(ge=1, le=8)] = 1
    seat: Seat | None = None


class ClearPile(_Command, frozen=True):
    """As if the camera had seen the whole pile taken away."""


class EnterMove(_Command, frozen=True):
    """One line of a game record, such as `east picks-up` or `agreed-draw`."""

    line: Annotated[str, Meta(max_length=200)]


class CorrectCard(_Command, frozen=True):
    """The card of this line of the account was really another."""

    step: int
    card: Word


class CorrectCount(_Command, frozen=True):
    seat: Seat | None  # None for the draw pile
    count: Annotated[int, Meta(ge=0, le=200)]


class DropSeat(_Command, frozen=True):
    seat: Seat


class LostCard(_Command, frozen=True):
    card: Word


class Admit(_Command, frozen=True):
    onlooker: int


class Teach(_Command, frozen=True):
    """Between games: teach a deck at the camera, under a game's card names or only these."""

    deck: Word
    game: Word
    cards: tuple[Word, ...] = ()


class Lesson(_Command, frozen=True):
    action: LessonAction


class ShutDown(_Command, frozen=True):
    pass


Command = (
    Claim | AskToWatch | Answer | MyTurn | Rename | Tap | Choose | Sound | Steer | EnterCard
    | ClearPile | EnterMove | CorrectCard | CorrectCount | DropSeat | LostCard | Admit | Teach
    | Lesson | ShutDown
)  # fmt: skip


class NotAllowed(Exception):
    """This phone's role does not cover what it asked."""
