"""The pages themselves, which are shells that their scripts fill, and the code to join by."""

import io
from collections.abc import Callable
from hmac import compare_digest
from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue

from referee.server.phones import known_phone
from referee.server.replies import as_json
from referee.table.box import Box


def page_routes(box: Box, host_key: str | None, url: Callable[[], str]) -> Blueprint:
    routes = Blueprint("pages", __name__)

    @routes.get("/")
    def phone() -> str:
        return _page("Play", "phone", "board", "spectator")

    @routes.get("/table")
    def table() -> str:
        return _page("Table", "table", "board")

    @routes.get("/host")
    def host() -> ResponseReturnValue:
        if "key" not in request.args:
            return _page("Host", "host", "board", "host")
        if not (host_key and compare_digest(request.args["key"].encode(), host_key.encode())):
            abort(403, "That host link is out of date. Use the one that the terminal shows now.")
        box.make_host(known_phone())
        return redirect("/host", 303)

    @routes.get("/games")
    def games() -> str:
        return _page("Games", "games", "games")

    @routes.get("/games/<int:_number>")
    def replay(_number: int) -> str:
        return _page("A past game", "replay", "board", "spectator", "games")

    @routes.get("/api/join")
    def join() -> Response:
        address = url()
        shared = urlsplit(address).hostname not in ("127.0.0.1", "::1")
        return as_json({"url": address, "shared": shared})

    @routes.get("/join.svg")
    def join_code() -> Response:
        drawing = io.BytesIO()
        segno.make_qr(url()).save(drawing, "svg", dark="#2b1838", light="#fff", omitsize=True)
        return Response(drawing.getvalue(), mimetype="image/svg+xml")

    return routes


def _page(title: str, script: str, *sheets: str) -> str:
    known_phone()  # before the page opens its stream, which keeps the identity that it began with
    return render_template("page.html", title=title, script=script, sheets=("base", *sheets))
