"""Whatever a table does, the referee goes on, and what it stores is what it showed."""

import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from referee.devices.buttons import CONTROL
from referee.errors import BadInput
from referee.rules.games import GAMES
from referee.table import commands
from tests.table.harness import PILE, STRIP, Table


def mischief(table, cards, rng):
    seat, card, heap = rng.randrange(3), rng.choice(cards), rng.choice((PILE, PILE, STRIP))
    after, account = rng.choice((0.1, 0.6, 2, 6)), table.view()["account"]
    step = rng.choice(account)["step"] if account else 1
    orders = (
        commands.Steer(rng.choice(("undo", "redo", "overrule"))),
        commands.CorrectCard(step, card),
        commands.CorrectCount(rng.choice((None, seat)), rng.randrange(4)),
        commands.EnterCard(card, rng.randint(1, 2), seat),
        commands.LostCard(card),
        commands.MyTurn(seat),
    )
    deeds = (
        *[lambda: table.lay(card, rng.choice((1, 1, 1, 3)), on=heap, after=after)] * 4,
        *[lambda: table.tap(seat, after)] * 4,
        lambda: table.lay(card, after=after, unsure=cards[:2], seen_late=rng.random()),
        lambda: table.has_cards(heap) and table.take_back(heap, after),
        lambda: table.sweep(heap, after),
        lambda: table.back(card, rng.choice((None, 1, 2)), after=after),
        lambda: table.lift_deck(after),
        lambda: table.slap(s0=rng.uniform(0, 400), s1=200, s2=300),
        lambda: table.tap(CONTROL, after),
        lambda: table.do(rng.choice(orders)),
    )
    with suppress(BadInput):
        rng.choice(deeds)()


def play_at_random(game, seed, deeds):
    rng = Random(seed)
    cards = list(GAMES[game].counts)
    cards = [*rng.sample(cards, 8), *cards[:13], *cards[-2:]]
    first = "red-5" if GAMES[game].manners.needs_start_card else None
    with tempfile.TemporaryDirectory() as folder:
        table = Table(Path(folder)).start(game, 3, first=first)
        for _ in range(deeds):
            mischief(table, cards, rng)
        table.wait(10)
        shown = table.view()
        table.close()
        table = Table(Path(folder))
        resumed = table.view()
        table.close()
    if shown["phase"] == "playing":
        for field in ("turn", "out", "hands", "draw_pile", "pile"):
            assert resumed[field] == shown[field]
    return shown["phase"]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("game", GAMES)
def test_a_restart_after_any_mischief_shows_the_same_position(game, seed):
    play_at_random(game, seed, deeds=60)
