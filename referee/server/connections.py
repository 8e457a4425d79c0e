"""Two changes to waitress: a stream costs no thread, and only the host may upload a deck."""

import socket
from collections.abc import Callable
from copy import copy

from flask import Response, request
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import WSGITask

DECK_UPLOAD = "/api/decks"
LARGEST_DECK = 40 * 1024 * 1024

# Given the socket, the response's unsent head, and whether its body is to be chunked.
Taker = Callable[[socket.socket, bytes, bool], None]
_TAKER = "referee.taker"


def hand_over(taker: Taker, mimetype: str) -> Response:
    """A response whose body `taker` writes for as long as it likes."""
    if request.method == "GET":
        request.environ[_TAKER] = taker
    return Response(iter(()), mimetype=mimetype)


class _Task(WSGITask):
    def finish(self) -> None:
        taker: Taker | None = self.get_environment().get(_TAKER)
        connection = self.channel.socket
        if taker is None or connection is None:
            super().finish()
            return
        head = self.build_response_header()
        # Waitress goes on to close its own descriptor, which leaves the copy connected.
        self.close_on_finish = True
        taker(connection.dup(), head, self.chunked_response)


def channel_class(may_upload: Callable[[str], bool]) -> type[HTTPChannel]:
    """`may_upload` is given a request's Cookie header."""

    class Parser(HTTPRequestParser):
        path: str

        # Waitress stores a whole body before Flask sees the request, so the limit is set here.
        def parse_header(self, header_plus: bytes) -> None:
            super().parse_header(header_plus)
            if self.path == DECK_UPLOAD and may_upload(self.headers.get("COOKIE", "")):
                self.adj = copy(self.adj)
                self.adj.max_request_body_size = LARGEST_DECK

    class Channel(HTTPChannel):
        task_class = _Task
        parser_class = Parser

    return Channel
