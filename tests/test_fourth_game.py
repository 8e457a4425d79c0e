"""The game on the page about adding one, refereed through rendered frames and pins."""

from contextlib import closing
from random import Random

import pytest

from referee.devices.buttons import CONTROL
from referee.rules.games import GAMES
from referee.sim.scene import Scene
from referee.table import commands
from referee.table.decks import open_deck
from referee.vision.watcher import Watcher
from tests.rules.test_docs import block
from tests.table.harness import Table

FRAME_SECONDS = 1 / 15


@pytest.fixture
def neighbours(monkeypatch):
    page = {}
    exec(block("adding-a-game.md", "python"), page)
    monkeypatch.setitem(GAMES, "neighbours", page["Neighbours"]())


def test_a_new_game_needs_only_its_registration(neighbours, home):
    scene, watcher = Scene("neighbours", Random(1)), Watcher(open_deck("neighbours"))

    def watch(until):
        while table.now < until + 0.6:
            table.wait(FRAME_SECONDS)
            for sighting in watcher.see(scene.frame(table.now), table.now):
                table.sees(sighting)

    def play(card):
        watch(scene.place(table.now, [card]).clear)

    with closing(Table(home)) as table:
        table.do(commands.Choose(game="neighbours"))
        for button in (0, 1, CONTROL):
            table.tap(button)
        watch(table.now)
        play("3")
        play("6")
        assert table.view()["foul"]["rule"] == "N2"
        watch(scene.take_back(table.now).clear)
        table.tap(1)
        play("4")
        play("4")
        play("5")
        table.wait()
        assert table.moves()[1:3] == ["seat-2 draws", "seat-1 plays 4"]
        assert table.view()["winners"] == ["seat-1"]
