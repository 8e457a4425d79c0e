"""Small pieces of English for calls that are read aloud."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from referee.rules.moves import UNSEEN, Player

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
# The second word of a player's line in a record.
VERBS = (
    "plays", "draws", "discards", "takes", "flips", "falls", "swaps", "activates", "uses",
    "squats", "passes", "calls", "picks-up", "shows",
)  # fmt: skip


def is_plain(text: str) -> bool:
    """Printable, counting the joiner in emoji, and with nothing that failed to decode."""
    return text.replace("\u200d", "").isprintable() and "\ufffd" not in text


def player_word(typed: str) -> Player | None:
    """The one word that stands for this name in moves and records, if it can have one."""
    word = "-".join(re.sub("[#@+,]", " ", unicodedata.normalize("NFC", typed.lower())).split())
    taken = word in (*VERBS, "deck", "pile", UNSEEN)
    return word if word and is_plain(word) and not taken else None


@lru_cache(maxsize=256)
def name(player: Player) -> str:
    """As it is said: mary-ann is Mary Ann."""
    return " ".join(part[:1].upper() + part[1:] for part in player.split("-"))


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
