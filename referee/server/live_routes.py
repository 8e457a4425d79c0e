"""The game on the table: its view, its stream, its camera, and commands to it."""

from functools import partial

from flask import Blueprint, Response, request

from referee.server.connections import hand_over
from referee.server.guards import Allowance
from referee.server.phones import known_phone, phone, require_host
from referee.server.replies import as_json, sent_json
from referee.server.streams import Streams
from referee.table import box_facts
from referee.table.box import Box
from referee.table.commands import Command


def live_routes(box: Box, streams: Streams) -> Blueprint:
    routes = Blueprint("live", __name__, url_prefix="/api")
    commands = Allowance(per_second=10, burst=60)

    @routes.get("/state")
    def state() -> Response:
        return Response(box.view(phone()), mimetype="application/json")

    @routes.get("/events")
    def events() -> Response:
        taker = partial(streams.add, known_phone(), str(request.remote_addr))
        return hand_over(taker, "text/event-stream")

    @routes.post("/do")
    def do() -> Response:
        if not box.is_host(phone()):  # on a laptop, eight players' presses come from the host
            commands.spend()
        box.do(known_phone(), sent_json(Command))
        return state()

    @routes.get("/preview")
    def preview() -> Response:
        picture = box.preview(phone())
        return Response(picture, 200 if picture else 204, mimetype="image/jpeg")

    @routes.get("/health")
    def health() -> Response:
        require_host(box)
        return as_json(box_facts.health())

    @routes.get("/tunes")
    def tunes() -> Response:
        return as_json(box_facts.tunes())

    return routes
