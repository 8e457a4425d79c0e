"""The eye's own process: reads the camera, and feeds each frame to a watcher or a lesson."""

import os
import signal
import time
from collections.abc import Callable
from contextlib import closing, suppress
from multiprocessing.connection import Connection

from referee.devices.frames import READ_SECONDS, Camera, CameraTrouble, Frame
from referee.errors import BadInput
from referee.table.decks import open_deck
from referee.table.eye import STARTING_SECONDS, Order
from referee.table.eye_reports import EyeHealth, LessonProgress, Peek, Pulse, Teach, Watch
from referee.table.lesson import Lesson
from referee.vision.preview import preview
from referee.vision.view_check import CURES, ViewCheck
from referee.vision.watcher import Watcher

HUNG_SECONDS = 3 * READ_SECONDS  # a camera that can still report its own trouble does so first
PULSE_SECONDS = 0.5
PEEK_SECONDS = 3.0
PREVIEW_INTERVAL = 0.08


def serve(open_camera: Callable[[], Camera], pipe: Connection, first_heap: int) -> None:
    """Until the pipe closes, the camera fails or its file ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the table's to handle
    work = _Work(pipe, first_heap)
    with suppress(EOFError, ConnectionError):
        while not pipe.poll(PULSE_SECONDS):
            pipe.send(Pulse(STARTING_SECONDS))
        work.take_orders()
        try:
            with closing(open_camera()) as camera:
                work.follow(camera)
            pipe.send(EyeHealth(False, "The video has ended.", ended=True))
        except CameraTrouble as trouble:
            pipe.send(EyeHealth(False, str(trouble)))
    os._exit(0)  # a camera's stuck thread must not keep the device from the next process


class _Work:
    def __init__(self, pipe: Connection, first_heap: int) -> None:
        self._pipe, self._next_heap = pipe, first_heap
        self._watcher: Watcher | None = None
        self._lesson: Lesson | None = None
        self._check = ViewCheck()
        self._deck_trouble: str | None = None
        self._health: EyeHealth | None = None
        self._progress: LessonProgress | None = None
        self._pulse_due = self._preview_due = self._peek_ends = 0.0

    def follow(self, camera: Camera) -> None:
        while True:
            if time.monotonic() >= self._pulse_due:
                self._pipe.send(Pulse(HUNG_SECONDS))
                self._pulse_due = time.monotonic() + PULSE_SECONDS
            frame = camera.read()
            if frame is None:
                break
            self._see(frame if camera.live else Frame(frame.pixels, time.monotonic()))
            self.take_orders()
        if self._lesson:
            self._expect_slow_work()
            self._lesson.end()
            self._report_lesson()

    def take_orders(self) -> None:
        while self._pipe.poll():
            self._obey(self._pipe.recv())
            self._report_lesson()

    def _obey(self, order: Order) -> None:
        if isinstance(order, Peek):
            self._peek_ends = time.monotonic() + PEEK_SECONDS
            return
        self._expect_slow_work()
        if isinstance(order, Watch | Teach):
            self._watcher = self._lesson = self._deck_trouble = None
        try:
            if isinstance(order, Watch):
                self._watcher = Watcher(open_deck(order.deck), first_heap=self._next_heap)
            elif isinstance(order, Teach):
                self._lesson = Lesson(order.deck, order.cards)
            elif self._lesson:
                self._lesson.act(order)
        except BadInput as complaint:
            if isinstance(order, Teach):
                refusal = LessonProgress(order.deck, None, 0, 0, finished=True, say=str(complaint))
                self._pipe.send(refusal)
            else:
                self._deck_trouble = str(complaint)

    def _see(self, frame: Frame) -> None:
        outlines = []
        if self._watcher:
            for sighting in self._watcher.see(frame.pixels, frame.at):
                self._next_heap = max(self._next_heap, sighting.heap + 1)
                self._pipe.send(sighting)
            outlines = self._watcher.outlines
        if self._lesson:
            self._lesson.see(frame.pixels, frame.at, self._expect_slow_work)
            outlines = self._lesson.showings.outlines
            self._report_lesson()
        problems = self._check.see(frame.pixels, frame.at, outlines)
        say = " ".join(CURES[problem] for problem in problems) or "The camera sees the table well."
        health = EyeHealth(not self._deck_trouble, self._deck_trouble or say, problems)
        if health != self._health:
            self._health = health
            self._pipe.send(health)
        if self._preview_due <= time.monotonic() < self._peek_ends:
            self._preview_due = time.monotonic() + PREVIEW_INTERVAL
            self._pipe.send(preview(frame.pixels, outlines))

    def _report_lesson(self) -> None:
        if self._lesson and (progress := self._lesson.progress) != self._progress:
            self._progress = progress
            self._pipe.send(progress)
            if progress.finished:
                self._lesson = self._progress = None

    def _expect_slow_work(self) -> None:
        self._pipe.send(Pulse(STARTING_SECONDS))
        self._pulse_due = 0.0
