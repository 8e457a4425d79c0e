import re

import pytest

from referee.rules.games import GAMES
from tests.rules.scenario import Scenario, play_out, scenarios

SCENARIOS = scenarios()
RULES = [
    f"{book}{n}" for book, last in (("M", 59), ("L", 24), ("D", 19)) for n in range(1, last + 1)
]
SWITCHES = sorted({switch for game in GAMES.values() for switch in game.switches})


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.title)
def test_scenario(scenario: Scenario) -> None:
    assert re.search("# (foul|says|then|refused)", scenario.text), "it expects nothing"
    play_out(scenario.text)


def test_every_rule_has_a_scenario_and_a_text() -> None:
    assert set(RULES) <= {tag for scenario in SCENARIOS for tag in scenario.tags}
    assert all(any(game.rule_text(rule)[0] for game in GAMES.values()) for rule in RULES)


@pytest.mark.parametrize("switch", SWITCHES)
def test_every_house_rule_has_scenarios_that_fail_without_it(switch: str) -> None:
    texts = [scenario.text for scenario in SCENARIOS if switch in scenario.tags]
    assert texts
    for text in texts:
        with pytest.raises(AssertionError):
            play_out(text.replace(f"house {switch}", ""))
