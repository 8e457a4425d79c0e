"""Makes calls one after another on a thread, so that the game never waits for a sound."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

Call = TypeVar("Call")
MOST_WAITING = 3

log = logging.getLogger(__name__)


class Announcer(Generic[Call]):
    """`perform` gets a call and an event that asks it to stop early.

    A call that has waited longer than `patience` seconds is about a moment that has passed, and
    is dropped.
    """

    def __init__(self, perform: Callable[[Call, threading.Event], None], patience: float) -> None:
        self._perform = perform
        self._patience = patience
        self._waiting: deque[tuple[float, Call]] = deque(maxlen=MOST_WAITING)
        self._changed = threading.Condition()
        self._cut_short = threading.Event()
        self._performing = False
        self._closed = False
        self._thread = threading.Thread(target=self._work, name="announcer", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        with self._changed:
            return self._performing or bool(self._waiting)

    def add(self, call: Call) -> None:
        with self._changed:
            self._waiting.append((time.monotonic(), call))
            self._changed.notify()

    def hush(self) -> None:
        with self._changed:
            self._waiting.clear()
            self._cut_short.set()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self.hush()
            self._changed.notify()
        self._thread.join(timeout=1.0)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._performing = False
                self._changed.wait_for(lambda: self._waiting or self._closed)
                if self._closed:
                    return
                asked_at, call = self._waiting.popleft()
                self._cut_short.clear()
                self._performing = True
            if time.monotonic() - asked_at <= self._patience:
                try:
                    self._perform(call, self._cut_short)
                except Exception:
                    log.exception("A call could not be sounded")
