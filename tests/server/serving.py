"""A real table behind a real server, and callers that speak HTTP to it."""

import json
import time
from http.client import HTTPConnection
from typing import NamedTuple

from referee.devices.buttons import CONTROL
from referee.server.serve import Server
from tests.table.harness import Table

PATIENCE = 30


class Reply(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Caller:
    """Keeps its cookie, as a phone does."""

    def __init__(self, port, cookie=""):
        self.port, self.cookie = port, cookie
        self.streams = []

    def ask(self, method, path, body=None, **headers):
        connection, response = self._open(method, path, body, headers)
        try:
            return Reply(response.status, dict(response.headers), response.read())
        finally:
            connection.close()

    def get(self, path, **headers):
        return self.ask("GET", path, **headers)

    def post(self, path, value, **headers):
        headers = {"Content-Type": "application/json"} | headers
        return self.ask("POST", path, json.dumps(value).encode(), **headers)

    def do(self, command, **fields):
        return self.post("/api/do", {"do": command, **fields})

    @property
    def view(self):
        return self.get("/api/state").json

    def follow(self):
        self.streams.append(Stream(*self._open("GET", "/api/events", None, {})))
        return self.streams[-1]

    def _open(self, method, path, body, headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method, path, body, {"Cookie": self.cookie} | headers)
        response = connection.getresponse()
        self.cookie = response.headers.get("Set-Cookie", self.cookie).partition(";")[0]
        return connection, response


class Stream:
    def __init__(self, connection, response):
        self.connection, self.response = connection, response
        self.seen = []

    def until(self, condition):
        """The latest view so far if it will do, or else the next that does."""
        deadline = time.monotonic() + PATIENCE
        while not (self.seen and condition(self.seen[-1])):
            assert time.monotonic() < deadline, self.seen[-1:]
            line = self.response.readline()
            assert line, "the stream ended"
            if line.startswith(b"data: "):
                self.seen.append(json.loads(line[6:]))
        return self.seen[-1]

    def close(self):
        self.response.close()
        self.connection.close()


class Site:
    def __init__(self, folder, port=0, **options):
        self.table = Table(folder, **options)
        self.server = Server(self.table.box, "127.0.0.1", port, host_link=True)
        self.server.start()
        self.port = self.server.port
        self.host_link = "/" + self.server.host_url.removeprefix(self.server.url)
        self._callers = []

    def stranger(self):
        self._callers.append(Caller(self.port))
        return self._callers[-1]

    def paired(self, button):
        caller = self.stranger()
        caller.do("claim", button=button)
        self.table.hold(button)
        return caller

    def host(self):
        return self.paired(CONTROL)

    def close(self):
        for caller in self._callers:
            for stream in caller.streams:
                stream.close()
        self.server.close()
        if not self.table.box.closed:
            self.table.close()
