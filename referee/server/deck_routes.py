"""Games' and decks' particulars, card pictures, and the printable deck."""

import io
import threading

import msgspec
from flask import Blueprint, Response, abort, request, send_file

from referee.errors import BadInput
from referee.server.connections import DECK_UPLOAD
from referee.server.phones import phone, require_host
from referee.server.replies import as_json, sent_json
from referee.table import catalogue
from referee.table.box import Box
from referee.table.decks import card_picture


def deck_routes(box: Box) -> Blueprint:
    routes = Blueprint("catalogue", __name__)
    routes.register_blueprint(_host_routes(box))
    painting = threading.Lock()  # one at a time, so that the game's loop keeps its share

    @routes.get("/api/catalogue")
    def games() -> Response:
        return as_json(catalogue.games())

    @routes.get("/api/catalogue/<name>")
    def game(name: str) -> Response:
        return as_json(catalogue.game_card(name, request.args.get("deck", "")))

    @routes.get("/cards/<deck>/<card>.jpg")
    def picture(deck: str, card: str) -> Response:
        if card.startswith("back-"):
            abort(404, "A card's own back is not shown: it would teach a player to read the deck.")
        try:
            with painting:
                response = Response(card_picture(deck, card), mimetype="image/jpeg")
        except BadInput:
            abort(404, "There is no such picture.")
        response.add_etag()
        response.cache_control.no_cache = True  # a card can be taught again
        response.make_conditional(request)
        return response

    return routes


def _host_routes(box: Box) -> Blueprint:
    routes = Blueprint("decks", __name__)
    routes.before_request(lambda: require_host(box))
    editing = threading.Lock()

    @routes.get("/api/decks")
    def decks() -> Response:
        return as_json(catalogue.decks())

    @routes.post(DECK_UPLOAD)
    def add() -> Response:
        with editing:
            return as_json(catalogue.deck_card(catalogue.import_deck(request.get_data())))

    @routes.get("/api/decks/<name>")
    def deck(name: str) -> Response:
        return as_json(catalogue.deck_card(name))

    @routes.post("/api/decks/<name>")
    def edit(name: str) -> Response:
        with editing:
            catalogue.edit_deck(name, sent_json(catalogue.MakeUp))
        return deck(name)

    @routes.post("/api/decks/<name>/remove")
    def remove(name: str) -> Response:
        with editing:
            if catalogue.deck_card(name).name == msgspec.json.decode(box.view(phone()))["deck"]:
                raise BadInput("That deck is the one in use. Choose another for the game first.")
            catalogue.remove_deck(name)
        return decks()

    @routes.get("/api/decks/<name>/export")
    def export(name: str) -> Response:
        return _download(catalogue.export_deck(name), f"{name}.zip")

    @routes.get("/deck.pdf")
    def printable() -> Response:
        game, paper = request.args.get("game", ""), request.args.get("paper", "a4")
        document = catalogue.printable(game, paper, request.args.get("decks", 1, type=int))
        return _download(document, f"{catalogue.game_card(game).deck}.pdf")

    return routes


def _download(content: bytes, name: str) -> Response:
    return send_file(io.BytesIO(content), as_attachment=True, download_name=" ".join(name.split()))
