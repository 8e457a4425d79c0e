"""Runs the `referee` command as a user does."""

import json
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

REFEREE = (sys.executable, "-m", "referee")
PATIENCE_SECONDS = 400


def referee(*words, command=REFEREE, **options):
    return subprocess.run([*command, *map(str, words)], capture_output=True, text=True, **options)


class Served:
    def __init__(self, process):
        self.process = process
        self._host = None
        for line in process.stdout:
            if found := re.search(r"is at http://[^:]+:(\d+)", line):
                self.port = int(found[1])
                return
        raise AssertionError(f"It ended with {process.wait()} before it served a page.")

    def get(self, path):
        opener = build_opener(ProxyHandler({}))
        with opener.open(f"http://127.0.0.1:{self.port}{path}", timeout=60) as reply:
            return reply.read()

    def view(self):
        return json.loads(self.get("/api/state"))

    def do(self, command, **fields):
        """As the host. Returns the view that follows."""
        site = f"http://127.0.0.1:{self.port}"
        if self._host is None:
            self._host = build_opener(ProxyHandler({}), HTTPCookieProcessor())
            self._host.open(self.process.stdout.readline().split()[-1], timeout=60).close()
        body = json.dumps({"do": command, **fields}).encode()
        request = Request(f"{site}/api/do", body, {"Content-Type": "application/json"})
        with self._host.open(request, timeout=60) as reply:
            return json.load(reply)

    def until(self, wanted):
        """Returns the first view that is wanted."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not wanted(view := self.view()):
            assert time.monotonic() < deadline, view
            time.sleep(0.1)
        return view


@contextmanager
def serving(*words, command=REFEREE, **options):
    arguments = [*command, *map(str, words), "--port", "0", "--listen", "127.0.0.1"]
    with subprocess.Popen(
        arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, **options
    ) as process:
        try:
            yield Served(process)
        finally:
            process.send_signal(signal.SIGTERM)
