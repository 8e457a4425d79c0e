"""Past games. The one on the table is not among them until it is over."""

from flask import Blueprint, Response, request

from referee.server.guards import Allowance
from referee.server.replies import as_json
from referee.table.box import Box
from referee.table.history import History

_MOST = 999_999_999  # SQLite takes no number of just any length
_NUMBER = f"<int(max={_MOST}):number>"


def history_routes(box: Box) -> Blueprint:
    routes = Blueprint("history", __name__, url_prefix="/api")
    history = History(box.journal)
    routes.before_request(Allowance(per_second=20, burst=400).spend)

    @routes.get("/games")
    def games() -> Response:
        return as_json(history.page(request.args.get("before", type=_game_number)))

    @routes.get("/standings")
    def standings() -> Response:
        return as_json(history.standings())

    @routes.get(f"/games/{_NUMBER}")
    def recap(number: int) -> Response:
        return as_json(history.recap(number))

    @routes.get(f"/games/{_NUMBER}/steps/<int:step>")
    def position(number: int, step: int) -> Response:
        return as_json(history.position(number, step))

    @routes.get(f"/games/{_NUMBER}/record")
    def record(number: int) -> Response:
        disposition = {"Content-Disposition": f"attachment; filename=game-{number}.txt"}
        return Response(history.record(number), mimetype="text/plain", headers=disposition)

    return routes


def _game_number(typed: str) -> int:
    return min(max(int(typed), 0), _MOST)
