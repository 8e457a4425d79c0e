import io

import pypdfium2
import pytest
from PIL import Image

from referee.printing import art
from referee.rules.games import GAMES
from tests.server.taught import teach_by_hand

COST = ["gangsta", "la-la", "la-la"]


@pytest.fixture
def host(site):
    teach_by_hand("ours", "thief", "one-wont-draw", "back", "back-thief")
    return site.host()


@pytest.mark.parametrize("deck", art.DECKS)
def test_a_printed_deck_has_faces_and_a_back_that_phones_keep(site, deck):
    phone = site.stranger()
    for card in (art.card_names(deck)[0], "back"):
        reply = phone.get(f"/cards/{deck}/{card}.jpg")
        assert Image.open(io.BytesIO(reply.body)).height == 288
        again = phone.get(f"/cards/{deck}/{card}.jpg", **{"If-None-Match": reply.headers["Etag"]})
        assert again.status == 304


def test_a_taught_deck_shows_its_own_faces_and_never_a_telling_back(host):
    taught = host.get("/cards/ours/thief.jpg")
    assert taught.status == 200 and taught.body != host.get("/cards/llamasters/thief.jpg").body
    for path in ("ours/back-thief", "ours/sloth", "theirs/thief", "../thief", "ours/%00"):
        assert host.get(f"/cards/{path}.jpg").status == 404, path


def test_edited_counts_and_costs_reach_the_next_game(host, table):
    usual = table.start().view()["draw_pile"]
    host.do("steer", action="lobby")
    edits = {"copies": {"thief": 9}, "costs": {"one-wont-draw": COST}}
    deck = host.post("/api/decks/ours", edits).json
    assert (deck["copies"]["thief"], deck["costs"]["one-wont-draw"]) == (9, COST)
    more = 9 - GAMES["llamasters"].counts["thief"]
    assert table.start(deck="ours").view()["draw_pile"] == usual + more


@pytest.mark.parametrize(
    "edits",
    [
        {"copies": {"thief": -1}},
        {"copies": {"unicorn": 1}},
        {"copies": {"thief": 2, "sloth": 1}},
        {"costs": {"thief": COST}},
        {"costs": {"one-wont-draw": ["sloth"]}},
        {"costs": {"one-wont-draw": []}},
    ],
)
def test_a_bad_edit_changes_nothing(host, edits):
    before = host.get("/api/decks/ours").json
    assert host.post("/api/decks/ours", edits).status == 400
    assert host.get("/api/decks/ours").json == before


def test_a_deck_survives_export_removal_and_import(host):
    before = host.post("/api/decks/ours", {"copies": {"thief": 2}}).json
    packed = host.get("/api/decks/ours/export").body
    assert all(deck["printed"] for deck in host.post("/api/decks/ours/remove", {}).json)
    imported = host.ask("POST", "/api/decks", packed, **{"Content-Type": "application/zip"})
    assert imported.json == before


def test_a_deck_that_a_game_is_set_to_use_cannot_be_removed(host):
    host.do("choose", deck="ours")
    assert "in use" in host.post("/api/decks/ours/remove", {}).json["error"]


def test_the_host_prints_a_deck(host):
    reply = host.get("/deck.pdf?game=llamasters&paper=letter")
    assert reply.headers["Content-Disposition"] == "attachment; filename=llamasters.pdf"
    assert pypdfium2.PdfDocument(reply.body).get_page_size(0) == (612, 792)
    for query in ("game=snap", "game=llamasters&paper=a0", "game=llamasters&decks=0"):
        assert host.get(f"/deck.pdf?{query}").status == 400


def test_the_host_sees_the_boxs_health(host):
    assert {"disk", "network"} <= {finding["check"] for finding in host.get("/api/health").json}
