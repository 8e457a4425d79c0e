"""Small pieces of English for calls that are read aloud."""

from collections.abc import Iterable

from referee.rules.moves import Player

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def name(player: Player) -> str:
    return player[:1].upper() + player[1:]


def number(count: int) -> str:
    return NUMBERS[count] if count < len(NUMBERS) else str(count)


def count_of(count: int, noun: str) -> str:
    return f"{number(count)} {noun}{'' if count == 1 else 's'}"


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(items) or ["nothing"]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def sentence(text: str) -> str:
    """With a full stop, unless a card's name has ended it already."""
    return text if text.endswith((".", "!")) else f"{text}."
