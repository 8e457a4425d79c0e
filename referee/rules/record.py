"""The game record: a set-up and its moves as plain text that a player can read and type."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from referee.errors import BadInput
from referee.rules.game import Setup
from referee.rules.games import game_named
from referee.rules.moves import Move
from referee.rules.notation import Reader, number, words_of, write_move
from referee.rules.words import VERBS, listed, player_word

__all__ = ["Record", "parse_move", "parse_record", "player_word", "write_move", "write_record"]

FORMAT = 1
HEADERS = {
    "game": "game GAME",
    "format": "format NUMBER",
    "players": "players PLAYER...",
    "colours": "colours COLOUR...",
    "teams": "teams PLAYER+PLAYER PLAYER+PLAYER",
    "house": "house SWITCH...",
    "start": "start CARD",
    "up": "up PLAYER CARD...",
    "count": "count CARD NUMBER",
    "cost": "cost MAGIC CARD...",
    "attack": "attack ATTACK NUMBER",
}
_NAMED_BY_SECOND_WORD = ("up", "count", "cost", "attack")


class Record(NamedTuple):
    setup: Setup
    moves: list[tuple[int, Move]]  # each with its line number, from 1


def parse_move(text: str, setup: Setup) -> Move:
    """Raises BadInput for what is no move at all. Whether it is legal is the game's to say."""
    return _reader(setup).move(words_of(text))


def parse_record(text: str) -> Record:
    lines = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    headers: list[tuple[int, list[str]]] = []
    first_move = len(lines)
    for index, line in enumerate(lines):
        with _on_line(index + 1):
            words = words_of(line)
        if _is_header(words):
            headers.append((index + 1, words))
        elif words:
            first_move = index
            break
    setup = _setup(headers)

    reader, moves = _reader(setup), []
    parsed: dict[str, Move | None] = {}  # long games say the same few things again and again
    for line_number, line in enumerate(lines[first_move:], first_move + 1):
        if line not in parsed:
            with _on_line(line_number):
                if _is_header(words := words_of(line)):
                    raise BadInput(f"Move this '{words[0]}' line above the first move.")
                parsed[line] = reader.move(words) if words else None
        if move := parsed[line]:
            moves.append((line_number, move))
    return Record(setup, moves)


def write_record(setup: Setup, moves: Iterable[Move]) -> str:
    setup = game_named(setup.game).differences(setup)
    lists = {
        "game": (setup.game,),
        "format": (str(FORMAT),),
        "players": setup.players,
        "colours": setup.colours,
        "teams": ["+".join(team) for team in setup.teams],
        "house": setup.house,
        "start": (setup.start,) if setup.start else (),
    }
    lines = [
        *(" ".join((header, *words)) for header, words in lists.items() if words),
        *(" ".join(("up", player, *cards)) for player, cards in setup.up.items()),
        *(f"count {card} {count}" for card, count in setup.counts.items()),
        *(" ".join(("cost", magic, *cost)) for magic, cost in setup.costs.items()),
        *(f"attack {attack} {value}" for attack, value in setup.attacks.items()),
        "",
        *map(write_move, moves),
    ]
    return "\n".join(lines) + "\n"


def _reader(setup: Setup) -> Reader:
    game = game_named(setup.game)
    return Reader(setup.players, game.counts_in(setup), game.title)


def _is_header(words: list[str]) -> bool:
    """A player may be called Start or House, so a verb in second place makes it a move."""
    return bool(words) and words[0] in HEADERS and not (words[1:] and words[1] in VERBS)


@contextmanager
def _on_line(line: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"Line {line}: {error}") from None


def _setup(headers: list[tuple[int, list[str]]]) -> Setup:
    for needed in ("game", "players"):
        if not any(words[0] == needed for _, words in headers):
            raise BadInput(f"The record needs a line '{HEADERS[needed]}' before its first move.")
    setup, given = Setup("", ()), set()
    for line, words in sorted(headers, key=lambda header: list(HEADERS).index(header[1][0])):
        with _on_line(line):
            key = " ".join(words[: 1 + (words[0] in _NAMED_BY_SECOND_WORD)])
            if key in given and key != "house":
                raise BadInput(f"'{key}' is given twice. Keep one of the two lines.")
            given.add(key)
            setup = _with_header(setup, words)
    return setup


def _with_header(setup: Setup, words: list[str]) -> Setup:
    match words:
        case ["game", *title] if title:
            return replace(setup, game=game_named("-".join(title)).name)
        case ["format", version]:
            if number(version) > FORMAT:
                raise BadInput("This record is from a newer Llama Referee. Upgrade to read it.")
            return setup
        case ["players", *players] if players:
            return replace(setup, players=tuple(players))
        case ["colours", *colours] if colours:
            return replace(setup, colours=tuple(colours))
        case ["house", *switches]:
            return replace(setup, house=_house(setup, switches))
    read = _reader(setup)
    match words:
        case ["teams", *teams] if teams:
            members = (tuple(map(read.player, team.split("+"))) for team in teams)
            return replace(setup, teams=tuple(members))
        case ["start", card]:
            return replace(setup, start=read.card(card))
        case ["up", player, *cards]:
            return replace(setup, up={**setup.up, read.player(player): read.cards(cards, True)})
        case ["count", card, count]:
            return replace(setup, counts={**setup.counts, read.card(card): number(count)})
        case ["cost", magic, *cost]:
            return replace(setup, costs={**setup.costs, read.card(magic): read.cards(cost)})
        case ["attack", attack, value]:
            return replace(setup, attacks={**setup.attacks, attack: number(value)})
    raise BadInput(f"Write this line as '{HEADERS[words[0]]}'.")


def _house(setup: Setup, typed: list[str]) -> tuple[str, ...]:
    game, switches = game_named(setup.game), [switch.replace("-", "_") for switch in typed]
    for switch in switches:
        if switch not in game.switches:
            known = listed(game.switches)
            raise BadInput(f"{game.title} has no house rule '{switch}'. It has {known}.")
    return tuple(dict.fromkeys((*setup.house, *switches)))
