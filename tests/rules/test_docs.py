"""The pages on the games and on records say what the code does."""

import re
from pathlib import Path
from typing import Any

import pytest

from referee.rules.games import GAMES
from referee.rules.rulebook import Rulebook
from tests.rules.scenario import play_out
from tests.rules.test_replay import replay

DOCS = Path(__file__).parents[2] / "docs"


def block(page: str, language: str) -> str:
    return re.findall(f"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)[0]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_games_page_has_every_rule_and_switch_as_the_referee_says_it(game: Rulebook[Any]) -> None:
    page = (DOCS / "games" / f"{game.deck}.md").read_text()
    for rule, (book, ruling) in game.rules.items():
        assert " ".join(f"| {rule} | {book} | {ruling} |".split()) in page
    for switch, meaning in game.switches.items():
        assert f"| `{switch}` | {meaning} |" in page


def test_the_example_record_gives_the_account_and_the_json_shown() -> None:
    record = block("records.md", "record").encode()
    assert replay("-", given=record)[1] == block("records.md", "text").splitlines()
    shown = block("records.md", "json").splitlines()
    assert set(shown) <= set(replay("-", "--json", given=record)[1])


def test_the_example_game_is_refereed(monkeypatch: pytest.MonkeyPatch) -> None:
    example: dict[str, Any] = {}
    exec(block("adding-a-game.md", "python"), example)
    monkeypatch.setitem(GAMES, "neighbours", example["Neighbours"]())
    play_out(
        """game neighbours
        players ann bo
        ann plays 3
        bo plays 5      # foul N2
        bo plays 3
        ann plays 3
        bo plays 3
        ann plays 3     # foul N1: already in the pile
        ann draws
        overrule bo plays 6
        # then winners bo; deck 17
        """
    )
