"""The one loop that owns the game. Pins, the camera and phones only put things in its queue."""

import math
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Protocol

from gpiozero import Factory

from referee.devices import power, watchdog
from referee.devices.buttons import CONTROL, Debouncer, Edge
from referee.devices.cues import Cue
from referee.devices.panel import Panel
from referee.errors import BadInput
from referee.rules.games import game_named
from referee.rules.moves import Move
from referee.table import commands as asks
from referee.table import display, orders
from referee.table.calls import Call
from referee.table.commands import Command, NotAllowed
from referee.table.controls import Controls
from referee.table.eye_reports import EyeHealth, LessonProgress
from referee.table.journal import Journal
from referee.table.lookout import Lookout
from referee.table.noticeboard import Noticeboard
from referee.table.pairing import Phone
from referee.table.referee import Referee
from referee.vision.sightings import Sighting

IDLE_SECONDS = 2.0  # the longest sleep: the watchdog must be fed, and stuck buttons noticed
ANSWER_SECONDS = 15.0


class Eyes(Protocol):
    def watch(self, deck_name: str, /) -> None: ...
    def preview(self) -> bytes | None: ...
    def teach(self, deck_name: str, cards: tuple[str, ...], /) -> None: ...
    def lesson(self, action: asks.LessonAction, /) -> None: ...


@dataclass(frozen=True, slots=True)
class _Errand:
    work: Callable[[float], None]
    done: Future[None]


Arrival = Edge | Sighting | EyeHealth | LessonProgress


class Box:
    """`run` or `step` belongs to one thread; everything else may be called from any."""

    def __init__(
        self,
        journal: Journal,
        pins: Factory,
        *,
        stand_in: Callable[[int, bool], None] | None = None,
        demo: bool = False,
        speaks: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`stand_in` presses or holds a button for a page, where there are no real ones."""
        self.journal = journal
        self.closed = False
        self.referee = Referee(journal, clock())
        self.listeners: list[Callable[[Call], None]] = []
        self._stand_in, self._demo, self._speaks, self._clock = stand_in, demo, speaks, clock
        self._queue: SimpleQueue[Arrival | _Errand | None] = SimpleQueue()
        self.panel = Panel(pins, self._queue.put)
        self._debouncer = Debouncer(self.panel.buttons_down())
        self._controls = Controls(self.referee)
        self._lookout = Lookout(self.referee, clock())
        self._eye: Eyes | None = None
        self._waits_for_game = False
        self._watching: str | None = None
        self._board = Noticeboard(self.referee, real_buttons=stand_in is None, demo=demo)

    def attach(self, eye: Eyes, waits_for_game: bool = False) -> None:
        """A video `waits_for_game`, or it would play out while people take their seats."""
        self._eye, self._waits_for_game = eye, waits_for_game

    def set_up(
        self, game: str | None, deck: str | None, players: int | None, may_resume: bool = False
    ) -> None:
        """Before `run`. With a number of players, the game starts at once."""
        rules = game_named(game or self.referee.settings.game)
        if players:
            rules.check_player_count(players)
        if may_resume and (sitting := self.referee.sitting):
            same_deck = deck is None or deck.lower() == sitting.opening.deck.lower()
            if (
                rules is sitting.game
                and same_deck
                and players in (None, len(sitting.opening.seats))
            ):
                return
        seats = tuple(range(players)) if players else None
        orders.choose(self.referee, asks.Choose(game, deck, seats, teams=() if seats else None))
        if players:
            self.referee.start(self._clock())

    @property
    def visitor_seat(self) -> int | None:
        """In the demo, the one seat that a phone has taken over."""
        return next(iter(self.referee.pairing.paired.seats), None)

    def deliver(self, arrival: Arrival) -> None:
        self._queue.put(arrival)

    def view(self, phone: Phone | None) -> bytes:
        return self._board.snapshot.view(phone)

    def is_host(self, phone: Phone | None) -> bool:
        return self._board.snapshot.you(phone).host

    def spectates(self, phone: Phone | None) -> bool:
        return phone in self._board.snapshot.spectators

    def wait(self, version: int, timeout: float) -> int:
        """Returns the views' version, once it differs from this one or the time is up."""
        return self._board.wait(version, timeout)

    def do(self, phone: Phone | None, command: Command) -> None:
        """Returns once the views show the result. Raises BadInput or NotAllowed."""
        if phone is None:
            raise NotAllowed("Allow cookies for this page, and load it again.")
        self._send(lambda now: self._obey(phone, command, now))

    def tell(self, move: Move) -> None:
        """As the host would enter it. Takes effect at the next step."""
        self._queue.put(_Errand(lambda now: self.referee.playing().tell(move, now), Future()))

    def make_host(self, phone: Phone) -> None:
        self._send(lambda _: self.referee.pairing.grant(phone, CONTROL))

    def preview(self, phone: Phone | None) -> bytes | None:
        if not (self._demo or self.is_host(phone)):
            raise NotAllowed("Only the host's phone sees the camera.")
        return self._eye.preview() if self._eye else None

    def run(self) -> None:
        """Until `stop`."""
        watchdog.ready()
        fed = self._clock()
        self.step()
        while not self.closed:
            now, deadline = self._clock(), self.deadline
            if now - fed >= IDLE_SECONDS / 2:
                watchdog.alive()
                fed = now
            sleep = IDLE_SECONDS if deadline is None else min(deadline - now, IDLE_SECONDS)
            try:
                first = self._queue.get(timeout=max(sleep, 0))
            except Empty:
                first = None
            self.step(first)

    def wake(self) -> None:
        """For a clock that does not keep real time."""
        self._queue.put(None)

    def stop(self) -> None:
        """Safe in a signal handler."""
        self.closed = True
        self.wake()

    def close(self) -> None:
        self.stop()
        self._board.wake()
        self.journal.close()
        self.panel.close()

    @property
    def deadline(self) -> float | None:
        """When `step` is next needed, if nothing arrives first."""
        times = self._debouncer.deadline, self._controls.deadline, self.referee.deadline
        return min((time for time in times if time is not None), default=None)

    def catch_up(self) -> None:
        """A step, if there is anything to do."""
        if not self._queue.empty() or self._clock() >= (self.deadline or math.inf):
            self.step()

    def step(self, first: Arrival | _Errand | None = None) -> None:
        """Takes in all that has arrived, then stores, sounds and shows the result."""
        now, arrivals = self._clock(), [first]
        with suppress(Empty):
            while True:
                arrivals.append(self._queue.get_nowait())
        for edge in arrivals:
            if isinstance(edge, Edge):
                self._debouncer.feed(edge)
        for action in self._debouncer.due(now):
            with self._complaints_aloud():
                self._controls.take(action, now)
        results = []
        for arrival in arrivals:
            if isinstance(arrival, _Errand):
                results.append((arrival.done, self._attempt(arrival, now)))
            elif arrival and not isinstance(arrival, Edge):
                with self._complaints_aloud():
                    self._take(arrival, now)
        with self._complaints_aloud():
            self._controls.settle(now)
        self._put_out(now)
        for done, error in results:
            done.set_exception(error) if error else done.set_result(None)

    def _send(self, work: Callable[[float], None]) -> None:
        if self.closed:
            raise BadInput("The referee is shutting down.")
        errand = _Errand(work, Future())
        self._queue.put(errand)
        errand.done.result(ANSWER_SECONDS)

    def _attempt(self, errand: _Errand, now: float) -> Exception | None:
        try:
            errand.work(now)
        except Exception as error:  # raised again on the asker's thread
            return error
        return None

    @contextmanager
    def _complaints_aloud(self) -> Iterator[None]:
        try:
            yield
        except BadInput as complaint:
            self.referee.announce(Cue.TROUBLE, str(complaint))

    def _take(self, arrival: Sighting | EyeHealth | LessonProgress, now: float) -> None:
        if isinstance(arrival, EyeHealth):
            self.referee.camera_says(arrival)
        elif isinstance(arrival, LessonProgress):
            self.referee.lesson_says(arrival)
        else:
            self.referee.sighted(arrival, now)

    def _obey(self, phone: Phone, command: Command, now: float) -> None:
        if self._demo and self._visit(phone, command):
            return
        orders.check_role(self.referee, phone, command)
        match command:
            case asks.Tap():
                if self._stand_in is None:
                    raise BadInput("This table has real buttons. Press one of those.")
                self._stand_in(command.button, command.hold)
            case asks.Teach():
                orders.check_between_games(self.referee)
                cards = command.cards or tuple(game_named(command.game).counts)
                self._camera().teach(command.deck, cards)
                self.referee.lesson = LessonProgress(command.deck, None, 0, len(cards))
                self._watching = None
            case asks.Lesson():
                self._camera().lesson(command.action)
            case asks.ShutDown():
                power.shut_down()
                self.referee.announce(Cue.PAUSE, "Switching off. Unplug when the lights are out.")
            case _:
                orders.carry_out(self.referee, phone, command, now)
                if isinstance(command, asks.Choose) and command.deck:
                    self._watching = None  # it may have been taught or imported afresh

    def _visit(self, phone: Phone, command: Command) -> bool:
        """In the demo, anyone may take over a bot's button for the races."""
        pairing = self.referee.pairing
        if isinstance(command, asks.Claim) and command.button != CONTROL:
            leaving = pairing.seat_of(phone) == command.button
            pairing.paired.seats = {} if leaving else {command.button: phone}
            return True
        if isinstance(command, asks.Tap) and command.button == pairing.seat_of(phone):
            sitting = self.referee.sitting
            if self._stand_in and sitting and sitting.presses.racing:  # other taps are the bot's
                self._stand_in(command.button, False)
            return True
        return False

    def _camera(self) -> Eyes:
        if self._eye is None:
            raise BadInput("There is no camera. Connect one, and start the referee again.")
        return self._eye

    def _put_out(self, now: float) -> None:
        referee, settings = self.referee, self.referee.settings
        calls = referee.settle(now) + self._lookout.look(now)
        self.panel.set_sound(settings.volume, settings.quiet, settings.voice and self._speaks)
        for call in calls:
            self.panel.sound(call.cue)
            if call.spoken:
                self.panel.say(call.say)
        self.panel.show(display.lights(referee))
        self._aim_eye()
        self._board.post(calls, self._debouncer.stuck(now))
        for call in calls:
            for listener in self.listeners:
                listener(call)

    def _aim_eye(self) -> None:
        referee = self.referee
        deck = referee.sitting.opening.deck if referee.sitting else referee.settings.deck
        teaching = referee.lesson and not referee.lesson.finished
        idle = self._waits_for_game and not (referee.sitting or referee.awaits_start_card)
        if self._eye and deck != self._watching and not (teaching or idle):
            self._watching = deck
            referee.look_afresh()
            self._eye.watch(deck)
