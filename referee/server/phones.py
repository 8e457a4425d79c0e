"""Tells phones apart by a signed cookie. What each may see and do is the box's to decide."""

import logging
import os
import re
import secrets
import tempfile
from datetime import timedelta
from hashlib import sha256
from pathlib import Path

from flask import Response, g, request
from itsdangerous import BadSignature, Signer
from werkzeug.http import parse_cookie

from referee.home import data_folder
from referee.table.box import Box
from referee.table.commands import NotAllowed

COOKIE = "llama_phone"
_KEY_FILE = re.compile(rb"llama-referee signing key 1\s+([0-9a-f]{64})\s*")
_log = logging.getLogger(__name__)


def phone() -> str | None:
    """Who is asking; None for a caller with no valid cookie."""
    asker: str | None = g.get("phone")
    return asker


def known_phone() -> str:
    """Who is asking, giving them a cookie if they have none."""
    if phone() is None:
        g.phone = g.new_phone = secrets.token_urlsafe(16)
    return str(g.phone)


def require_host(box: Box) -> None:
    if not box.is_host(phone()):
        raise NotAllowed("Only the host can do that. Open the Host page to become the host.")


class Cookies:
    def __init__(self) -> None:
        # Unlike Flask's sessions this signs no time: a Pi has no clock to check one against.
        self._signer = Signer(_signing_key(data_folder() / "signing-key"), digest_method=sha256)

    def phone_in(self, header: str) -> str | None:
        # Other programs' cookies on the same machine arrive too, in any encoding.
        cookies = parse_cookie(header.encode("ascii", "replace").decode())
        try:
            return self._signer.unsign(cookies.get(COOKIE, "")).decode()
        except BadSignature:
            return None

    def read(self) -> None:
        g.phone = self.phone_in(request.headers.get("Cookie", ""))

    def write(self, response: Response) -> Response:
        if "new_phone" in g:
            # Strict would hide the cookie from a followed link, and it would then be replaced.
            signed = self._signer.sign(g.new_phone).decode()
            response.set_cookie(COOKIE, signed, timedelta(days=400), httponly=True, samesite="Lax")
        return response


def _signing_key(path: Path) -> bytes:
    """The stored key, made on first start. Trouble with the file never stops a game."""
    fresh = secrets.token_hex(32).encode()
    try:
        if not path.exists():
            _store(path, b"llama-referee signing key 1\n%b\n" % fresh)
        if stored := _KEY_FILE.fullmatch(path.read_bytes()):
            return stored[1]
        trouble = "is damaged or from a newer version; delete it to have a new one made"
    except OSError as error:
        trouble = f"cannot be used ({error.strerror})"
    _log.warning("%s %s. Until then, phones must pair again after each restart.", path, trouble)
    return fresh


def _store(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:  # owner-only
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    Path(file.name).replace(path)
