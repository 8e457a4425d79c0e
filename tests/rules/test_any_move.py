"""Whatever is thrown at a game, at any point, the referee answers and its books still balance."""

from collections.abc import Iterator
from random import Random
from typing import Any

import pytest

from referee.rules import moves
from referee.rules.game import Game, Setup
from referee.rules.games import GAMES
from referee.rules.moves import UNSEEN, Move, PlainMove
from referee.rules.record import parse_record, write_record
from referee.sim.dealing import deal
from tests.rules.conformance import MODES, tables


def wild_move(game: Game[Any], setup: Setup, rng: Random) -> PlainMove:
    player, other = rng.choice(setup.players), rng.choice(setup.players)
    card, second = rng.choices(list(game.counts), [n * n for n in game.counts.values()], k=2)
    card = rng.choice(list(game.counts)[-2:]) if rng.random() < 0.05 else card
    magic = rng.choice(list(game.costs) or [card])
    some = tuple(rng.choices((card, second, UNSEEN), k=rng.randint(1, 3)))
    racers = rng.sample(setup.players, rng.randint(0, len(setup.players)))
    choices: list[PlainMove] = [
        *[moves.Play(player, (card,), rng.choice((other, None)))] * 5,
        moves.Play(player, (card, rng.choice((card, second)))),
        *[moves.Draw(player, some[0])] * 3,
        moves.Discard(player, some),
        moves.Take(player, some[: rng.randint(1, 2)], rng.choice((other, other, "pile", "deck"))),
        moves.Swap(player, card, rng.choice((second, None))),
        moves.Activate(player, magic, game.costs.get(magic, ()), rng.choice((other, card, None))),
        moves.Use(player, rng.choice((magic, list(game.costs)[12])) if game.costs else card),
        moves.Strikes(tuple((racer, rng.uniform(-100, 3500)) for racer in racers)),
        moves.PickUp(player, rng.choice((some[0], None))),
        moves.Show(player, (card, second)),
        moves.Backs(player, (*some, magic)),
        moves.TopCard(some[0], public=rng.random() < 0.3),
        moves.SetTurn(player),
        moves.SetCount(rng.choice((player, "deck")), rng.randint(0, 12)),
        moves.LoseCard(card),
        moves.Settle(),
        *(kind(player) for kind in (moves.Flip, moves.Fall, moves.Squat, moves.Pass, moves.Call)),
    ]
    return moves.DropPlayer(player) if rng.random() < 0.01 else rng.choice(choices)


def wild_game(mode: str, seed: int) -> tuple[Setup, Iterator[Move]]:
    """A real game, which goes off the rails ever more often."""
    rng = Random(seed)
    table = rng.choice(tables(mode))
    dealt = deal(table.game, table.players, seed, table.house, table.teams)

    def stream() -> Iterator[Move]:
        for count in range(150):
            if dealt.over or rng.random() < count / 100:
                move: Move = wild_move(GAMES[table.game], dealt.setup, rng)
            else:
                dealt.apply(move := dealt.next_move())
            yield moves.Overrule(move) if rng.random() < 0.4 else move

    return dealt.setup, stream()


def check_wild_game(mode: str, seed: int) -> None:
    setup, stream = wild_game(mode, seed)
    game, told = GAMES[setup.game], []
    state, spectated = game.start(setup), game.start(setup, spectating=True)
    for move in stream:
        told.append(move)
        verdict, watched = game.judge(state, move), game.judge(spectated, move)
        assert verdict.legal or (verdict.state is state and game.rule_text(verdict.rule)[0])
        assert (verdict.legal, verdict.say) == (watched.legal, watched.say), "a secret was heard"
        state, spectated = verdict.state, watched.state
        public = game.public(state)
        assert public.over or (public.duty and public.turn not in public.out)
        assert len(public.pile) == sum(map(game.settled(state).size, ("pile", "unread pile")))
        if len(told) % 25 == 0:
            assert game.public(spectated) == public
            assert all(0 <= odds.chance <= 1 for odds in game.secrets(spectated).next_draw.values())

    record = parse_record(write_record(setup, told))
    assert (record.setup, [move for _, move in record.moves]) == (setup, told)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(6))
def test_wild_moves_and_overrulings_never_break_the_referee(mode: str, seed: int) -> None:
    check_wild_game(mode, seed)
