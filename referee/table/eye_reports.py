"""What the eye says about itself, beside its sightings."""

from msgspec import Struct


class EyeHealth(Struct, frozen=True):
    """Sent when the camera starts or stops working, and when the light check changes."""

    working: bool
    say: str  # one sentence for the players
    problems: tuple[str, ...] = ()  # of "dark", "glare", "blur" and "small"
    ended: bool = False  # a video file has played to its end, and will not come back


class LessonProgress(Struct, frozen=True):
    """Where a lesson at the camera stands."""

    deck: str
    card: str | None  # the card asked for; None when no more are wanted
    done: int
    total: int
    copies: int = 0  # counted so far of the card last captured
    paused: bool = False
    finished: bool = False  # over, whether saved or stopped
    say: str = ""
    saved: bool = False  # the deck is now ready to play with


# What follows passes only between the eye and its process.


class Watch(Struct, frozen=True):
    deck: str


class Teach(Struct, frozen=True):
    deck: str
    cards: tuple[str, ...]


class Peek(Struct, frozen=True):
    """Somebody is looking at the camera's picture, so send it for a while."""


class Pulse(Struct, frozen=True):
    """The process is alive, and has hung if nothing follows within this many seconds."""

    patience: float
