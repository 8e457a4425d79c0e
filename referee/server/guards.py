"""What every request must pass, and what every response carries."""

import threading
import time
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, abort, request

# No website can own a name that ends like this, so none can pose as the box by DNS rebinding.
_HOME_DOMAINS = (".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; "
        "font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# Another site's page can send neither without a preflight, which is never granted.
_BODY_TYPES = ("application/json", "application/zip")


class Allowance:
    """A token bucket for each address."""

    _MOST_ADDRESSES = 4096

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second = per_second
        self._burst = burst
        self._buckets: dict[str | None, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def spend(self) -> None:
        """Counts the current request, and refuses it if it is one too many."""
        with self._lock:
            now = time.monotonic()
            left, then = self._buckets.pop(request.remote_addr, (self._burst, now))
            left = min(self._burst, left + (now - then) * self._per_second)
            self._buckets[request.remote_addr] = (left - 1 if left >= 1 else left, now)
            if len(self._buckets) > self._MOST_ADDRESSES:
                del self._buckets[next(iter(self._buckets))]
        if left < 1:
            abort(429, "That is too many requests at once. Wait a moment.", retry_after=1)


def guard(app: Flask) -> None:
    requests = Allowance(per_second=300, burst=3000)

    @app.before_request
    def check() -> None:
        requests.spend()
        if not _is_home_name(host_name()):
            abort(400, "The box answers only to its IP address or its .local name. Use one.")
        if request.method not in ("GET", "HEAD"):
            if request.origin not in (None, f"http://{request.host}"):
                abort(403, "Another site's page cannot send commands to the box.")
            if request.method == "POST" and request.mimetype not in _BODY_TYPES:
                abort(415, "Send commands as application/json.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def host_name() -> str:
    """The name or address by which the caller reached the box."""
    try:
        return (urlsplit(f"//{request.host}").hostname or "").removesuffix(".")
    except ValueError:
        return ""


def _is_home_name(name: str) -> bool:
    try:
        ip_address(name)
    except ValueError:
        return bool(name) and ("." not in name or name.endswith(_HOME_DOMAINS))
    return True
