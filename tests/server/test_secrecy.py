"""Two games that differ only in their secrets look the same to all who may not see them."""

import re
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from referee.errors import BadInput
from referee.rules.games import GAMES
from referee.server.app import create_app
from referee.server.phones import Cookies
from referee.server.streams import Streams
from referee.table import commands, display
from tests.server.serving import Site
from tests.table.harness import STRIP

PLAYERS, WATCHED = 4, 1
ACTS = ("draw",) * 4 + ("lay",) * 3 + (
    "tap", "take back", "shuffle", "undo", "redo", "magic", "race", "show sloth", "correct",
)  # fmt: skip
READS = (
    "/", "/table", "/host", "/host?key=wrong", "/games", "/games/1", "/join.svg",
    "/static/js/phone.js", "/api/state", "/api/preview", "/api/health", "/api/tunes", "/api/join",
    "/api/catalogue", "/api/catalogue/llamasters", "/api/games", "/api/standings", "/api/games/1",
    "/api/games/1/steps/1", "/api/games/1/record", "/cards/llamasters/back.jpg",
    "/cards/llamasters/sloth.jpg", "/api/decks", "/api/decks/ours", "/api/decks/ours/export",
    "/deck.pdf?game=llamasters&paper=none",  # a real one is coded at random
)  # fmt: skip
WRITES = {
    "/api/decks": {},
    "/api/decks/ours": {},
    "/api/decks/ours/remove": {},
    "/api/do": {"do": "entermove", "line": "seat-1 draws thief"},
}


class Evening:
    """Plays a script of public acts. Every hidden card comes from `hidden`."""

    def __init__(self, site, game, hidden):
        self.site, self.table, self.game, self.hidden = site, site.table, GAMES[game], hidden
        self.serials = iter(hidden.sample(range(1000), 200))
        self.faces = [card for card in self.game.counts if card not in self.game.costs]
        first = self.faces[0] if self.game.manners.needs_start_card else None
        self.table.start(game, PLAYERS, first=first)
        self.outsiders = [site.stranger(), site.host(), site.paired(0), site.stranger()]
        self.outsiders[-1].do("asktowatch", name="Not admitted")
        self.streams = [outsider.follow() for outsider in self.outsiders]
        if self.game.manners.knocks_out:
            self.spectator = site.paired(WATCHED)
            self.table.knock_out(WATCHED)
        else:
            self.spectator = site.stranger()
            self.spectator.do("asktowatch", name="Admitted")
            self.table.do(commands.Admit(2))
        self.public, self.private = [], []

    def play(self, script):
        for act, number in [("draw", 0), *script]:
            try:
                self.act(act, number)
            except BadInput as refusal:
                self.public.append(str(refusal))
            while self.table.view()["phase"] == "over":  # the end makes everything public
                self.table.do(commands.Steer("undo"))
            self.look()
        for outsider in self.outsiders:
            replies = [outsider.get(path) for path in READS]
            replies += [outsider.post(path, value) for path, value in WRITES.items()]
            self.public += map(self.without_the_weather, replies)
        self.public.append(self.table.calls)

    def act(self, act, number):
        table, face = self.table, self.faces[number % len(self.faces)]
        match act:
            case "draw" | "shuffle":
                if act == "shuffle":
                    table.lift_deck()
                # Anyone can tell a Buddha's back, so that is no secret.
                plain = [card for card in self.faces if card != "buddha"]
                table.back(self.hidden.choice(plain), next(self.serials))
            case "magic" if self.game.costs:
                table.back(self.hidden.choice([*self.game.costs]), next(self.serials), heap=STRIP)
                table.tap(number % PLAYERS)
            case "lay":
                table.lay(face)
            case "take back":
                table.lay(face)
                table.take_back()
            case "show sloth" if "sloth" in self.faces:
                table.lay("sloth", on=STRIP)
            case "race" if "smash-it" in self.faces:
                table.lay("smash-it")
                table.slap(s1=200 + number, s2=230, s3=300)
            case "undo" | "redo":
                table.do(commands.Steer(act))
            case "correct":
                table.do(commands.CorrectCount(number % PLAYERS, number % 9))
            case _:
                table.tap(number % PLAYERS)

    def look(self):
        for phone, stream in zip(self.outsiders, self.streams, strict=True):
            view = phone.view
            stream.until(view.__eq__)
            self.note(view)
        self.note(self.spectator.view, admitted=not self.game.manners.knocks_out)
        self.public.append(display.lights(self.table.box.referee))

    def note(self, view, admitted=False):
        seat = view["you"]["seat"]
        entitled = admitted or (seat is not None and f"seat-{seat + 1}" in view["out"])
        (self.private if entitled else self.public).append(view)

    def without_the_weather(self, reply):
        """The time, and the disk's speed and room, belong to neither game."""
        if reply.body.startswith(b'[{"check"'):
            return [finding["check"] for finding in reply.json]
        if reply.body.startswith(b'{"phase"') and reply.json["secrets"]:
            return self.note(reply.json)
        return reply.status, reply.headers | {"Date": ""}, reply.body


def played(game, script, seed, port=0):
    with tempfile.TemporaryDirectory() as folder, closing(Site(Path(folder), port)) as site:
        evening = Evening(site, game, Random(seed))
        evening.play(script)
    return evening


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=3, phases=[Phase.generate])
@given(seed=st.integers(0, 10**6))
def test_secrets_change_nothing_for_those_not_entitled(game, seed):
    rng = Random(seed)
    script = [(rng.choice(ACTS), rng.randrange(100)) for _ in range(25)]
    one = played(game, script, seed)
    other = played(game, script, seed + 1, one.site.port)
    for seen_in_one, seen_in_other in zip(one.public, other.public, strict=True):
        assert seen_in_one == seen_in_other
    assert one.private != other.private


def test_the_comparison_covers_every_route(table):
    app = create_app(table.box, Streams(table.box), Cookies(), None, str)
    routes = app.url_map.bind("llama.local")
    asked = {routes.match(re.sub(r"\?.*", "", path))[0] for path in (*READS, "/api/events")}
    asked |= {routes.match(path, "POST")[0] for path in WRITES}
    assert asked == set(app.view_functions)
