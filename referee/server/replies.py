"""JSON in and out, and refusals in the form that their caller can read."""

from typing import Any

import msgspec
from flask import Flask, Response, render_template, request
from werkzeug.exceptions import HTTPException

from referee.errors import BadInput
from referee.table.commands import NotAllowed


def as_json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def sent_json(kind: Any) -> Any:
    try:
        return msgspec.json.decode(request.get_data(), type=kind)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInput(f"The box cannot understand that: {error}.") from error


def explain_refusals(app: Flask) -> None:
    app.register_error_handler(BadInput, lambda error: _refusal(400, str(error)))
    app.register_error_handler(NotAllowed, lambda error: _refusal(403, str(error)))

    @app.errorhandler(HTTPException)
    def refuse(error: HTTPException) -> Response:
        response = _refusal(error.code or 500, error.description or error.name)
        response.headers.extend(pair for pair in error.get_headers() if pair[0] != "Content-Type")
        return response


def _refusal(status: int, say: str) -> Response:
    if request.path.startswith(("/api/", "/cards/")):
        return as_json({"error": say}, status)
    page = render_template("page.html", title="No can do", sheets=["base"], error=say)
    return Response(page, status)
