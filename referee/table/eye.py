"""Keeps the camera and the scanner in a process of their own, and replaces it when it fails.

A camera can hang inside the kernel, so nothing here waits on that process without a deadline.
"""

import multiprocessing
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TYPE_CHECKING

from msgspec import structs

from referee.table.commands import LessonAction
from referee.table.eye_reports import EyeHealth, LessonProgress, Peek, Pulse, Teach, Watch
from referee.vision.sightings import Sighting

if TYPE_CHECKING:
    from referee.devices.frames import Camera

Report = Sighting | EyeHealth | LessonProgress
Order = Watch | Teach | Peek | LessonAction

STARTING_SECONDS = 120.0  # a Pi loads the vision stack slowly from a cold SD card
RETRY_SECONDS = (0.2, 1.0, 3.0, 10.0)  # the last repeats for as long as the camera is away
FRESH_SECONDS = 1.0  # of a preview


class Eye:
    """`open_camera` must be picklable. `deliver` is called on the eye's own thread."""

    def __init__(
        self, open_camera: Callable[[], "Camera"], deliver: Callable[[Report], None]
    ) -> None:
        self._open_camera, self._deliver = open_camera, deliver
        self._changed = threading.Condition()
        self._pipe: Connection | None = None
        self._standing: list[Order] = []  # what a new process must be told
        self._health: EyeHealth | None = None
        self._failures = self._last_heap = 0
        self._picture: bytes | None = None
        self._pictured_at = self._peeked_at = -float("inf")
        self._closed = threading.Event()
        self._keeper = threading.Thread(target=self._keep, name="eye", daemon=True)
        self._keeper.start()

    def watch(self, deck_name: str) -> None:
        """The camera opens with the first order to watch or to teach."""
        self._assign(Watch(deck_name))

    def teach(self, deck_name: str, cards: tuple[str, ...]) -> None:
        self._assign(Teach(deck_name, cards))

    def lesson(self, action: LessonAction) -> None:
        with self._changed:
            if self._standing and isinstance(self._standing[0], Teach):
                teach = self._standing[0]
                self._standing[1:] = [action] if action in ("pause", "stop") else []
                self._send(action)
                if action == "stop" and self._health and not self._health.working:
                    over = LessonProgress(teach.deck, None, 0, len(teach.cards), finished=True)
                    self._report(structs.replace(over, say="The lesson has stopped."))

    def preview(self) -> bytes | None:
        """A JPEG of what the camera sees now, with its cards outlined; None if it sees nothing."""

        def fresh() -> bool:
            return time.monotonic() - self._pictured_at < FRESH_SECONDS

        with self._changed:
            if self._health is None or self._health.ended:
                return self._picture
            if time.monotonic() - self._peeked_at > FRESH_SECONDS:
                self._peeked_at = time.monotonic()
                self._send(Peek())
            return self._picture if self._changed.wait_for(fresh, FRESH_SECONDS) else None

    def close(self) -> None:
        self._closed.set()
        self._keeper.join()

    def _assign(self, order: Watch | Teach) -> None:
        with self._changed:
            self._standing = [order]
            self._send(order)

    def _send(self, order: Order) -> None:
        if self._pipe:
            with suppress(OSError):  # it has just died, and its successor gets the standing orders
                self._pipe.send(order)

    def _keep(self) -> None:
        while not self._closed.is_set():
            trouble = self._run_one()
            if self._closed.is_set() or (self._health and self._health.ended):
                return
            if self._health is None or self._health.working:
                self._report(EyeHealth(False, f"{trouble} Starting it again."))
            self._closed.wait(RETRY_SECONDS[min(self._failures, len(RETRY_SECONDS) - 1)])
            self._failures += 1

    def _run_one(self) -> str:
        """Follows one process to its end, and says what that was."""
        # Never forked: a fork would inherit the claim on the GPIO lines.
        spawn = multiprocessing.get_context("spawn")
        ours, theirs = spawn.Pipe()
        arguments = (self._open_camera, theirs, self._last_heap + 1)
        process = spawn.Process(target=_serve, args=arguments, name="eye", daemon=True)
        with ours:
            try:
                with theirs:
                    process.start()
            except OSError as error:
                return f"The camera's program could not start ({error.strerror})."
            with self._changed:
                self._pipe = ours
                for order in self._standing:
                    self._send(order)
            try:
                self._listen(ours)
                trouble, grace = "The camera has frozen.", 3.0 * self._closed.is_set()
            except (EOFError, OSError):
                trouble, grace = "The camera's program has crashed.", 1.0
            with self._changed:
                self._pipe = None
        process.join(grace)  # a closed pipe tells it to give up the camera and go
        process.kill()
        process.join(1)
        return trouble

    def _listen(self, pipe: Connection) -> None:
        began = time.monotonic()
        deadline = began + STARTING_SECONDS
        while not self._closed.is_set():
            if not pipe.poll(0.2):
                if time.monotonic() > deadline:
                    return
                continue
            message = pipe.recv()
            if isinstance(message, Pulse):
                deadline = time.monotonic() + message.patience
                if time.monotonic() - began > RETRY_SECONDS[-1]:
                    self._failures = 0
            elif isinstance(message, bytes):
                with self._changed:
                    self._picture, self._pictured_at = message, time.monotonic()
                    self._changed.notify_all()
            else:
                self._report(message)

    def _report(self, report: Report) -> None:
        with self._changed:
            if isinstance(report, Sighting):
                self._last_heap = max(self._last_heap, report.heap)
            elif isinstance(report, LessonProgress):
                if report.finished:
                    self._standing = [each for each in self._standing if isinstance(each, Watch)]
            elif report == self._health:
                return
            else:
                self._health = report
        self._deliver(report)


def _serve(open_camera: Callable[[], "Camera"], pipe: Connection, first_heap: int) -> None:
    from referee.table.eye_process import serve  # the table's own process does without OpenCV

    serve(open_camera, pipe, first_heap)
