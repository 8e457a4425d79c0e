"""Puts the Flask application together."""

from collections.abc import Callable
from importlib.resources import files

from flask import Flask

from referee.server.deck_routes import deck_routes
from referee.server.guards import guard
from referee.server.history_routes import history_routes
from referee.server.live_routes import live_routes
from referee.server.page_routes import page_routes
from referee.server.phones import Cookies
from referee.server.replies import explain_refusals
from referee.server.streams import Streams
from referee.table.box import Box


def create_app(
    box: Box, streams: Streams, cookies: Cookies, host_key: str | None, url: Callable[[], str]
) -> Flask:
    app = Flask(__name__, root_path=str(files("referee.web")))
    guard(app)
    app.before_request(cookies.read)
    app.after_request(cookies.write)
    explain_refusals(app)
    app.register_blueprint(page_routes(box, host_key, url))
    app.register_blueprint(live_routes(box, streams))
    app.register_blueprint(deck_routes(box))
    app.register_blueprint(history_routes(box))
    return app
