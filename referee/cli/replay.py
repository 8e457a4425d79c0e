"""`referee replay`: judge a game record."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from referee.errors import BadInput
from referee.rules.game import Public, Verdict
from referee.rules.games import game_named
from referee.rules.moves import Move
from referee.rules.record import parse_record, write_move
from referee.rules.words import count_of, listed, name

MOST_BYTES = 16_000_000


def command(
    record: Annotated[Path, typer.Argument(help="A game record, or - for standard input.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a line of JSON a move, then the final state.")
    ] = False,
) -> None:
    """Judge every move of a game record. The exit status is 1 if any was illegal."""
    setup, moves = parse_record(_text_of(record))
    game = game_named(setup.game)
    state, fouls = game.start(setup), 0
    write_verdict, write_end = (_json_verdict, _json_end) if as_json else (_verdict, _end)
    for line, move in moves:
        verdict = game.judge(state, move)
        state, fouls = verdict.state, fouls + (not verdict.legal)
        sys.stdout.write(write_verdict(line, move, verdict) + "\n")
    print(write_end(game.public(state)))
    if not as_json:
        print(f"{count_of(len(moves), 'move').capitalize()}, {count_of(fouls, 'foul')}.")
    raise typer.Exit(1 if fouls else 0)


def _text_of(record: Path) -> str:
    try:
        with sys.stdin.buffer if record == Path("-") else record.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {record}: {error.strerror}. Name a game record.") from None
    if len(data) > MOST_BYTES:
        raise BadInput(f"{record} is over {MOST_BYTES // 10**6} MB, too long for a game record.")
    return data.decode(errors="replace")


def _verdict(line: int, move: Move, verdict: Verdict[object]) -> str:
    if verdict.legal:
        return f"{line:4}  {verdict.say or write_move(move)}"
    return f"{line:4}  FOUL ({verdict.rule}) {write_move(move)}: {verdict.say}"


def _end(public: Public) -> str:
    if public.duty:
        standing = f"Next: {public.duty.say}"
    elif public.winners:
        standing = f"Won by {listed(map(name, public.winners))}."
    else:
        standing = "Drawn."
    hands = (f"{name(p)} ({'out' if p in public.out else n})" for p, n in public.hands.items())
    danger = f", danger {public.danger:.1%}" if public.danger else ""
    return f"\n{standing}\nHands: {', '.join(hands)}. Draw pile: {public.draw_pile}{danger}."


def _json_verdict(line: int, move: Move, verdict: Verdict[object]) -> str:
    return json.dumps(
        {"line": line, "legal": verdict.legal, "rule": verdict.rule, "say": verdict.say}
    )


def _json_end(public: Public) -> str:
    state = {
        "turn": public.turn,
        "out": public.out,
        "winners": public.winners,
        "draw_pile": public.draw_pile,
        "hands": public.hands,
        "danger": public.danger if public.draw_pile else 0.0,
    }
    return json.dumps({"state": state})
