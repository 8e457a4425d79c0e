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
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        for line in process.stdout:
            if found := re.search(r"is at http://[^:]+:(\d+)", line):
                self.port = int(found[1])
                return
        raise AssertionError(f"It ended with {process.wait()} before it served a page.")

    def get(self, path, body=None):
        headers = {"Content-Type": "application/json"} if body else {}
        request = Request(f"http://127.0.0.1:{self.port}{path}", body, headers)
        with self._browser.open(request, timeout=60) as reply:
            return reply.read()

    def view(self):
        return json.loads(self.get("/api/state"))

    def become_host(self):
        """By the link that `referee run` prints."""
        self.get(re.search(r"/host\S+", self.process.stdout.readline())[0])

    def do(self, command, **fields):
        """Returns the view that follows."""
        return json.loads(self.get("/api/do", json.dumps({"do": command, **fields}).encode()))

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
