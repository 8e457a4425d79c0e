"""Scenarios: game records whose comments say what the referee must make of them.

    == M8: a title, after the rules and house rules that it tests
    north plays oracle    # foul M8: words of the call
    east draws            # says words of the call
    # then turn south; hands 6 7 6

A move with no `foul` must be legal. A scenario takes the headers that it lacks from the top of its
file, and `# refused: words` expects its set-up to be turned down.
"""

from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from referee.errors import BadInput
from referee.rules.game import Game
from referee.rules.games import game_named
from referee.rules.record import parse_record

FOLDER = Path(__file__).parent / "scenarios"


class Scenario(NamedTuple):
    tags: list[str]
    title: str
    text: str


def scenarios() -> list[Scenario]:
    found = []
    for file in sorted(FOLDER.glob("*.txt")):
        top, *blocks = file.read_text().split("\n== ")
        for block in blocks:
            title, *lines = block.splitlines()
            own = {line.partition(" ")[0] for line in lines}
            headers = [line for line in top.splitlines() if line.partition(" ")[0] not in own]
            found.append(Scenario(title.split(":")[0].split(), title, "\n".join(headers + lines)))
    return found


def play_out(text: str) -> None:
    if refusal := text.partition("# refused: ")[2].strip():
        with pytest.raises(BadInput, match=refusal):
            setup = parse_record(text).setup
            game_named(setup.game).start(setup)
        return
    setup, numbered = parse_record(text)
    game, moves = game_named(setup.game), dict(numbered)
    state = game.start(setup, spectating=True)
    for number, line in enumerate(text.splitlines(), 1):
        kind, _, expected = line.partition("# ")[2].partition(" ")
        if number in moves:
            verdict = game.judge(state, moves[number])
            state, call = verdict.state, f"{line} -> {verdict.rule}: {verdict.say}"
            assert verdict.legal == (kind != "foul"), call
            if kind == "foul":
                rule, _, expected = expected.partition(": ")
                assert verdict.rule == rule, call
            assert kind not in ("foul", "says") or expected in verdict.say, call
        elif kind == "then":
            for claim in expected.split("; "):
                _check(game, state, claim)


def _check(game: Game[Any], state: Any, claim: str) -> None:
    public, secrets = game.public(state), game.secrets(state)
    match claim.split():
        case ["next", *words]:
            assert public.duty and " ".join(words) in public.duty.say, public.duty
        case ["optional", *words]:
            assert any(" ".join(words) in duty.say for duty in public.optional), public.optional
        case ["playable", *words]:
            assert public.playable == " ".join(words)
        case ["note", player, *words]:
            assert " ".join(words) in public.notes[player], public.notes
        case ["danger", chance]:
            assert public.danger == float(Fraction(chance)), public.danger
        case ["spectators", "danger", chance]:
            assert secrets.danger.chance == float(Fraction(chance)), secrets.danger
        case ["spectators", "holder", card, player, chance]:
            odds = secrets.holders[card][player]
            assert (f"{odds.chance:g}" if odds.exact else "maybe") == chance, odds
        case _:
            facts = {
                "turn": [public.turn],
                "deck": [public.draw_pile],
                "hands": public.hands.values(),
                "out": public.out,
                "winners": public.winners,
                "pile": public.pile,
                "spectators top": [secrets.top],
                **{f"known {p}": sorted(cards) for p, cards in public.known.items()},
                **{f"spectators known {p}": sorted(cards) for p, cards in secrets.known.items()},
                **{f"spectators magic {p}": cards for p, cards in secrets.face_down.items()},
            }
            subject = next(subject for subject in facts if claim.startswith(f"{subject} "))
            truth = " ".join(str(item) for item in facts[subject] if item is not None) or "none"
            assert f"{subject} {truth}" == claim, f"{subject} {truth}"
