"""The pages, served by waitress from a thread."""

import errno
import logging
import secrets
import socket
import threading
from typing import Any

from waitress import wasyncore
from waitress.server import create_server

from referee.errors import BadInput
from referee.server.app import create_app
from referee.server.connections import channel_class
from referee.server.phones import Cookies
from referee.server.streams import Streams
from referee.table.box import Box
from referee.table.box_facts import page_url

_LIMITS: dict[str, Any] = {
    "threads": 16,
    "connection_limit": 600,
    "channel_timeout": 15,  # each phone's browser leaves up to six connections idle
    "cleanup_interval": 5,
    "max_request_header_size": 32 * 1024,
    "max_request_body_size": 64 * 1024,
}


class Server:
    """Listens from the moment it is made, and answers once started."""

    def __init__(self, box: Box, host: str, port: int, host_link: bool) -> None:
        listener = _listen(host, port)
        self._address, self.port = listener.getsockname()[:2]
        self._host_key = secrets.token_urlsafe(16) if host_link else None
        self._streams = Streams(box)
        self._channels: dict[int, Any] = {}
        cookies = Cookies()
        app = create_app(box, self._streams, cookies, self._host_key, lambda: self.url)
        server: Any = create_server(
            app, self._channels, sockets=[listener], asyncore_use_poll=True,
            log_socket_errors=False, ident="Llama Referee", **_LIMITS,
        )  # fmt: skip
        self._waitress = server
        server.channel_class = channel_class(lambda sent: box.is_host(cookies.phone_in(sent)))
        self._thread = threading.Thread(target=self._waitress.run, name="pages", daemon=True)
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every burst

    @property
    def url(self) -> str:
        """Where to point a phone. It follows the network, which may come up after the box."""
        return page_url(self._address, self.port)

    @property
    def host_url(self) -> str | None:
        return self._host_key and f"{self.url}host?key={self._host_key}"

    def start(self) -> None:
        self._streams.start()
        self._thread.start()

    def close(self) -> None:
        self._streams.close()
        self._waitress.task_dispatcher.shutdown(cancel_pending=False, timeout=2)
        if self._thread.is_alive():
            # The loop must close its own sockets, and it ends when it has none.
            self._waitress.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
            self._thread.join(timeout=5)
        else:
            wasyncore.close_all(self._channels)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    if not 0 <= port <= 65535:
        raise BadInput(f"There is no port {port}. Choose one from 1 to 65535 with --port.")
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cure = "Stop whatever is using it, or choose another with --port."
            raise BadInput(f"Port {port} is in use. {cure}") from error
        if error.errno == errno.EACCES:
            cure = "Choose one above 1023 with --port."
            raise BadInput(f"This user may not listen on port {port}. {cure}") from error
        cure = "Give one of this machine's own addresses."
        raise BadInput(f"Cannot listen on {host}: {error.strerror}. {cure}") from error
