"""One thread keeps every phone's event stream up to date, and waits for none of them."""

import logging
import socket
import threading
import time
from collections import Counter
from contextlib import suppress

from referee.table.box import Box

MAX_STREAMS = 250
HEARTBEAT_S = 4.0  # a page that hears nothing for a few of these says that it is stale
STALLED_S = 30.0
_RETRY_S = 0.05
_IDLE_S = 0.5
_SEND_BUFFER = 64 * 1024  # so that a phone that wakes has few old views to get through
_log = logging.getLogger(__name__)


class _Stream:
    def __init__(
        self, connection: socket.socket, head: bytes, chunked: bool, phone: str | None, address: str
    ) -> None:
        connection.setblocking(False)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER)
        self.connection = connection
        self.phone = phone
        self.address = address
        self.unsent = head
        self._chunked = chunked
        self._view = b""
        self._last_sent = time.monotonic()

    def update(self, view: bytes, now: float) -> bool:
        """Sends what is due, and says whether the phone is still there.

        Views never queue: a phone that falls behind skips to whichever it is entitled to then.
        """
        try:
            self._flush(now)
            if self.unsent:
                return now - self._last_sent < STALLED_S
            if view != self._view:
                self._view = view
                self._send(b"data: %b\n\n" % view, now)
            elif now - self._last_sent >= HEARTBEAT_S:
                self._send(b":\n\n", now)
        except OSError:
            return False
        return True

    def close(self) -> None:
        if self._chunked and not self.unsent:
            with suppress(OSError):
                self.connection.send(b"0\r\n\r\n")
        self.connection.close()

    def _send(self, message: bytes, now: float) -> None:
        self.unsent = b"%x\r\n%b\r\n" % (len(message), message) if self._chunked else message
        self._flush(now)

    def _flush(self, now: float) -> None:
        if not self.unsent:
            return
        try:
            self.unsent = self.unsent[self.connection.send(self.unsent) :]
        except BlockingIOError:
            return
        self._last_sent = now


class Streams:
    def __init__(self, box: Box) -> None:
        self._box = box
        self._streams: list[_Stream] = []
        self._lock = threading.Lock()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="streams", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def add(
        self, phone: str | None, address: str, connection: socket.socket, head: bytes, chunked: bool
    ) -> None:
        stream = _Stream(connection, head, chunked, phone, address)
        with self._lock:
            if self._closed or not self._update(stream):
                stream.close()
                return
            self._streams.append(stream)
            if len(self._streams) > MAX_STREAMS:
                self._drop(self._greediest())

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._streams:
                self._streams.pop().close()

    def _update(self, stream: _Stream) -> bool:
        try:
            return stream.update(self._box.view(stream.phone), time.monotonic())
        except Exception:  # one thread serves every phone, and an exception would end it
            _log.exception("A phone's view could not be made")
            return False

    def _greediest(self) -> _Stream:
        """The oldest stream of the address with the most, so that one phone crowds nobody out."""
        address, _ = Counter(stream.address for stream in self._streams).most_common(1)[0]
        return next(stream for stream in self._streams if stream.address == address)

    def _drop(self, stream: _Stream) -> None:
        self._streams.remove(stream)
        stream.close()

    def _run(self) -> None:
        version, behind = -1, False
        while not (self._closed or self._box.closed):
            version = self._box.wait(version, _RETRY_S if behind else _IDLE_S)
            with self._lock:
                # Secrets take working out, which nobody else should wait for.
                for stream in sorted(self._streams, key=lambda s: self._box.spectates(s.phone)):
                    if not self._update(stream):
                        self._drop(stream)
                behind = any(stream.unsent for stream in self._streams)
        self.close()
