"""What the scanner reports. Sightings are evidence: the table decides what they mean."""

from typing import NamedTuple

from msgspec import Struct

Corners = tuple[tuple[float, float], ...]  # four (x, y) points in frame pixels


class Reading(Struct, frozen=True):
    card: str  # the best guess
    sure: bool
    likeliest: tuple[str, ...] = ()  # best first, for asking
    corners: Corners = ()
    fit: float = 1.0  # likeness to the best guess; under scanner.CARD_FLOOR it is no taught card


class Outline(NamedTuple):
    """The top card of a heap, for drawing."""

    corners: Corners
    card: str | None  # None for a back, whatever is known about it
    sure: bool


class Sighting(Struct, frozen=True, kw_only=True):
    frame: int  # the frame at which the answer was given, from 0
    at: float  # capture time of the first frame that showed the card down, or gone
    heap: int  # which stack or lone card on the table; stable while that heap exists


class Placed(Sighting, frozen=True):
    """A card landed face up, on a heap or on the bare table."""

    reading: Reading
    copies: int = 1  # more for a fan of equal cards that landed together
    ms: float = 0.0  # spent finding and reading it
    there_at_start: bool = False  # it was found lying there, and not seen to land
    moved_from: int | None = None  # the heap that it topped, whose leaving is reported first


class ReadAgain(Sighting, frozen=True):
    """The top card of a heap, reported as unsure, has now been read for sure."""

    reading: Reading


class TakenBack(Sighting, frozen=True):
    """The top card of a heap left it."""

    card: str
    uncovered: Reading | None = None  # None when that leaves bare table
    copies: int = 1


class PickedUp(Sighting, frozen=True):
    """A whole heap of two or more face-up cards left the table."""


class BackShown(Sighting, frozen=True):
    """The top of a face-down heap changed. `card` and `serial` are secrets."""

    card: str | None = None  # the face that a coded or taught back gives away
    serial: int | None = None  # tells the copies of a coded card apart
    distinctive: bool = False  # anyone can tell this back by eye, as with a Buddha


class BacksGone(Sighting, frozen=True):
    """A face-down heap ran out, or was lifted for a shuffle or a search."""
