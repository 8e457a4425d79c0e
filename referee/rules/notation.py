"""One move as one line of text, and back."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from decimal import Decimal
from difflib import get_close_matches
from typing import assert_never

from referee.errors import BadInput
from referee.rules import moves
from referee.rules.moves import UNSEEN, Card, Move, PlainMove, Player
from referee.rules.words import VERBS, is_plain, listed

MOST_LETTERS = 2000  # in a line, its comment apart

_BARE: dict[str, type[moves.Flip | moves.Fall | moves.Squat | moves.Pass | moves.Call]] = {
    "flips": moves.Flip,
    "falls": moves.Fall,
    "squats": moves.Squat,
    "passes": moves.Pass,
    "calls": moves.Call,
}
_BARE_VERBS = {kind: verb for verb, kind in _BARE.items()}
_FORMS = {
    "plays": "PLAYER plays CARD... [on PLAYER]",
    "draws": "PLAYER draws [CARD]",
    "discards": "PLAYER discards CARD...",
    "takes": "PLAYER takes CARD... from PLAYER|pile|deck",
    "swaps": "PLAYER swaps CARD [for CARD]",
    "activates": "PLAYER activates MAGIC with CARD... [on PLAYER|CARD]",
    "uses": "PLAYER uses MAGIC",
    "picks-up": "PLAYER picks-up [CARD]",
    "shows": "PLAYER shows CARD...",
    **{verb: f"PLAYER {verb}" for verb in _BARE},
}
_TABLE_FORMS = {
    "agreed-draw": "agreed-draw",
    "settled": "settled",
    "top": "top CARD [public]",
    "backs": "backs PLAYER CARD...",
    "correct": "correct turn PLAYER | count PLAYER|deck NUMBER | leaves PLAYER | lost CARD",
    "overrule": "overrule MOVE",
}
_STRIKE = re.compile(r"(.+)@(-?[0-9]{1,9}(?:\.[0-9]+)?)(?:ms)?")


def words_of(line: str) -> list[str]:
    text = line.partition("#")[0]
    if len(text) > MOST_LETTERS:
        raise BadInput(f"A line holds at most {MOST_LETTERS:,} characters. Is this a game record?")
    text = " ".join(unicodedata.normalize("NFC", text.lower()).replace(",", " ").split())
    if not is_plain(text):
        raise BadInput("This is not plain text. Save the record as UTF-8.")
    return re.sub(" ?([@+]) ?", r"\1", text).split()


def number(word: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", word):
        raise BadInput(f"'{word}' should be a whole number, 0 or more.")
    return int(word)


@dataclass(frozen=True)
class Reader:
    """Reads the moves of one table: its players, and its game's cards."""

    players: Sequence[Player]
    deck: Collection[Card]
    title: str

    def move(self, words: Sequence[str]) -> Move:
        if words[:1] == ["overrule"] and words[1:] and words[1] not in VERBS:
            return moves.Overrule(self._plain(words[1:]))
        return self._plain(words)

    def player(self, word: str) -> Player:
        if word not in self.players:
            players = listed(self.players)
            raise BadInput(f"There is no player called '{word}'. The players are {players}.")
        return word

    def card(self, word: str, unseen: bool = False) -> Card:
        if word == UNSEEN and not unseen:
            raise BadInput("Everyone sees this card, so name it in place of '?'.")
        if word not in self.deck and word != UNSEEN:
            hint = _hint(word, self.deck) or "Check its name in docs/records.md."
            raise BadInput(f"{self.title} has no card called '{word}'. {hint}")
        return word

    def cards(self, words: Sequence[str], unseen: bool = False) -> tuple[Card, ...]:
        return tuple(self.card(word, unseen) for word in words)

    def _plain(self, words: Sequence[str]) -> PlainMove:
        match words:
            case []:
                raise BadInput(f"Type a move, such as '{self.players[0]} draws'.")
            case [player, verb, *rest] if verb in VERBS:
                move, form = self._by_player(self.player(player), verb, rest), _FORMS[verb]
            case ["strikes", *times]:
                return moves.Strikes(tuple(map(self._strike, times)))
            case [first, *_] if first in _TABLE_FORMS and first not in self.players:
                move, form = self._by_table(words), _TABLE_FORMS[first]
            case _:
                if move := self._by_table(words):
                    return move
                self.player(words[0])
                verb = " ".join(words[1:2])
                hint = _hint(verb, VERBS) or f"After the player comes {listed(VERBS, 'or')}."
                raise BadInput(f"'{' '.join(words[:2])}' is not a move. {hint}")
        if move is None:
            raise BadInput(f"Write this move as '{form}'.")
        return move

    def _by_player(self, player: Player, verb: str, rest: list[str]) -> PlainMove | None:
        target = None
        if verb in ("plays", "activates") and rest[-2:-1] == ["on"]:
            rest, target = rest[:-2], rest[-1]
        match verb, rest:
            case "plays", [_, *_] if "on" not in rest:
                return moves.Play(player, self.cards(rest), target and self.player(target))
            case "draws", [] | [_]:
                return moves.Draw(player, *self.cards(rest, unseen=True))
            case "picks-up", [] | [_]:
                return moves.PickUp(player, *self.cards(rest, unseen=True))
            case "discards", [_, *_]:
                return moves.Discard(player, self.cards(rest, unseen=True))
            case "shows", [_, *_]:
                return moves.Show(player, self.cards(rest))
            case "takes", [_, *_, "from", source]:
                source = source if source in ("pile", "deck") else self.player(source)
                return moves.Take(player, self.cards(rest[:-2], unseen=True), source)
            case "swaps", [_] | [_, "for", _]:
                return moves.Swap(player, *self.cards(rest[::2]))
            case "uses", [magic]:
                return moves.Use(player, self.card(magic))
            case "activates", [magic] | [magic, "with", *_]:
                if target and target not in (*self.players, *self.deck, UNSEEN):
                    raise BadInput(f"'{target}' is neither a player nor a card. Check its name.")
                return moves.Activate(player, self.card(magic), self.cards(rest[2:]), target)
            case _, [] if verb in _BARE:
                return _BARE[verb](player)
        return None

    def _by_table(self, words: Sequence[str]) -> PlainMove | None:
        match words:
            case ["agreed-draw"]:
                return moves.AgreedDraw()
            case ["settled"]:
                return moves.Settle()
            case ["top", card] | ["top", card, "public"]:
                return moves.TopCard(self.card(card, unseen=True), public=len(words) > 2)
            case ["backs", player, *cards]:
                return moves.Backs(self.player(player), self.cards(cards, unseen=True))
            case ["correct", "turn", player]:
                return moves.SetTurn(self.player(player))
            case ["correct", "count", place, count]:
                place = place if place == "deck" else self.player(place)
                return moves.SetCount(place, number(count))
            case ["correct", "leaves", player]:
                return moves.DropPlayer(self.player(player))
            case ["correct", "lost", card]:
                return moves.LoseCard(self.card(card))
        return None

    def _strike(self, word: str) -> tuple[Player, float]:
        if not (strike := _STRIKE.fullmatch(word)):
            raise BadInput(f"Write '{word}' as PLAYER@MILLISECONDS, like {self.players[0]}@250.")
        return self.player(strike[1]), float(strike[2])


def _hint(word: str, known: Collection[str]) -> str:
    close = get_close_matches(word, known, n=1)
    return f"Did you mean '{close[0]}'?" if close else ""


def write_move(move: Move) -> str:
    return " ".join(_written(move))


def _written(move: Move) -> tuple[str, ...]:
    match move:
        case moves.Play(player, cards, target):
            return player, "plays", *cards, *(("on", target) if target else ())
        case moves.Draw(player, card):
            return (player, "draws") if card == UNSEEN else (player, "draws", card)
        case moves.PickUp(player, failed):
            return (player, "picks-up", failed) if failed else (player, "picks-up")
        case moves.Discard(player, cards):
            return player, "discards", *cards
        case moves.Show(player, cards):
            return player, "shows", *cards
        case moves.Take(player, cards, source):
            return player, "takes", *cards, "from", source
        case moves.Swap(player, card, taken):
            return player, "swaps", card, *(("for", taken) if taken else ())
        case moves.Use(player, magic):
            return player, "uses", magic
        case moves.Activate(player, magic, payment, target):
            paid = ("with", *payment) if payment else ()
            return player, "activates", magic, *paid, *(("on", target) if target else ())
        case moves.Flip() | moves.Fall() | moves.Squat() | moves.Pass() | moves.Call():
            return move.player, _BARE_VERBS[type(move)]
        case moves.Strikes(times):
            # Every digit, since rounding could turn a close race into a tie.
            return "strikes", *(f"{p}@{Decimal(str(ms)).normalize():f}" for p, ms in times)
        case moves.AgreedDraw():
            return ("agreed-draw",)
        case moves.Settle():
            return ("settled",)
        case moves.TopCard(card, public):
            return ("top", card, "public") if public else ("top", card)
        case moves.Backs(player, cards):
            return "backs", player, *cards
        case moves.SetTurn(player):
            return "correct", "turn", player
        case moves.SetCount(place, count):
            return "correct", "count", place, str(count)
        case moves.DropPlayer(player):
            return "correct", "leaves", player
        case moves.LoseCard(card):
            return "correct", "lost", card
        case moves.Overrule(insisted):
            return "overrule", *_written(insisted)
    assert_never(move)
