"""What a phone is shown. Only `View.secrets` ever holds a secret."""

from collections.abc import Iterable
from typing import Literal, Self

from msgspec import Struct

from referee.rules.game import Secrets
from referee.table.eye_reports import EyeHealth, LessonProgress


class SeatView(Struct, frozen=True, kw_only=True):
    seat: int  # its button, from 0
    player: str  # the key in `hands`, `Secrets` and races
    name: str  # as typed
    team: int | None = None
    notes: tuple[str, ...] = ()
    known: tuple[str, ...] = ()  # cards that everyone saw go into this hand


class AccountLine(Struct, frozen=True, kw_only=True):
    step: int
    say: str
    rule: str = ""
    card: str | None = None  # the card that was read, which the host may correct
    basis: Literal["seen", "inferred", "unknown", "overruled"] = "seen"


class CallView(Struct, frozen=True, kw_only=True):
    number: int  # grows with each call, so that a page sounds it once
    cue: str  # the buzzer's cue: tick, foul, cleared, question, race, result, win...
    say: str
    rule: str = ""
    rule_text: str = ""
    book: bool = False  # the rulebook's, not our ruling


class Strike(Struct, frozen=True):
    player: str
    ms: float  # after the card landed
    behind_ms: float  # after the first

    @classmethod
    def ranked(cls, times: Iterable[tuple[str, float]]) -> tuple[Self, ...]:
        order = sorted(times, key=lambda strike: strike[1])
        return tuple(cls(player, ms, round(ms - order[0][1], 3)) for player, ms in order)


class RaceView(Struct, frozen=True, kw_only=True):
    open: bool
    strikes: tuple[Strike, ...]  # first to last
    false_starts: tuple[str, ...] = ()
    abstained: tuple[str, ...] = ()


class QuestionView(Struct, frozen=True, kw_only=True):
    number: int
    say: str
    cards: tuple[str, ...]  # likeliest first


class You(Struct, frozen=True, kw_only=True):
    seat: int | None = None
    host: bool = False
    claiming: int | None = None  # the button to hold now
    say: str = ""  # how the latest claim or request stands


class Onlooker(Struct, frozen=True):
    number: int
    name: str
    admitted: bool


class Offer(Struct, frozen=True):
    """A move that the host can enter with one press."""

    line: str  # for `EnterMove`
    say: str


class HostView(Struct, frozen=True, kw_only=True):
    volume: float
    quiet: bool
    voice: bool
    attacks: dict[str, int]  # which attack has which number in the chosen deck
    can_undo: bool
    can_redo: bool
    can_take_up: bool  # the last game was set aside unfinished
    offers: tuple[Offer, ...]
    real_buttons: bool  # if not, `Tap` stands in for them
    can_shut_down: bool
    camera: EyeHealth | None  # None with no camera
    lesson: LessonProgress | None
    onlookers: tuple[Onlooker, ...]


class View(Struct, frozen=True, kw_only=True):
    phase: Literal["lobby", "playing", "paused", "over"]
    game: str
    title: str
    deck: str
    house: tuple[str, ...]
    seats: tuple[SeatView, ...]
    prompt: str  # what the referee waits for, in a sentence
    awaits_start_card: bool = False  # the game begins with the next card seen or entered
    turn: str | None = None
    out: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    draw_pile: int = 0
    hands: dict[str, int] = {}
    danger: float = 0.0
    counts_sure: bool = True  # False once a forgotten tap has left the counts a best guess
    pile: tuple[str, ...] = ()  # bottom first
    clockwise: bool = True
    playable: str = ""
    account: tuple[AccountLine, ...] = ()  # the latest lines, oldest first
    call: CallView | None = None
    foul: CallView | None = None  # stands until the card is taken back or the table overrules
    race: RaceView | None = None  # the open race, or the last
    question: QuestionView | None = None
    troubles: tuple[str, ...] = ()  # a camera down, a stuck button, a full disk
    demo: bool = False
    you: You = You()
    host: HostView | None = None
    secrets: Secrets | None = None
