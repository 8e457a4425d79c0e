"""The table's choices, kept from one evening to the next, and the game that they set up."""

from msgspec import Struct

from referee.errors import BadInput
from referee.rules.game import Setup
from referee.rules.games import game_named
from referee.rules.moves import Card, Player
from referee.rules.record import player_word
from referee.table.journal import Opening
from referee.table.make_up import made_up

MOST_NAME_LETTERS = 20


class Settings(Struct, frozen=True):
    game: str = "llamasters"
    decks: dict[str, str] = {}  # by game; otherwise our printed deck
    house: dict[str, tuple[str, ...]] = {}  # by game
    attacks: dict[str, dict[str, int]] = {}  # by deck: which attack has which number
    seats: tuple[int, ...] = ()  # in the order taken; the first starts
    teams: tuple[tuple[int, ...], ...] = ()
    names: dict[int, str] = {}
    volume: float = 0.8
    quiet: bool = False
    voice: bool = True

    @property
    def deck(self) -> str:
        return self.decks.get(self.game) or game_named(self.game).deck

    def name(self, seat: int) -> str:
        return self.names.get(seat) or f"Seat {seat + 1}"

    def players(self) -> dict[int, Player]:
        """Each seat's word in the game record, clockwise from whoever starts."""
        players: dict[int, Player] = {}
        for seat in sorted(self.seats, key=lambda seat: (seat < self.seats[0], seat)):
            word = player_word(self.names.get(seat, ""))
            free = word and word not in players.values() and not word.startswith("seat-")
            players[seat] = word if word and free else f"seat-{seat + 1}"
        return players

    def opening(self, start: Card | None = None) -> Opening:
        game, players = game_named(self.game), self.players()
        game.check_player_count(len(players))
        teams = [tuple(players[seat] for seat in team if seat in players) for team in self.teams]
        setup = Setup(
            self.game,
            tuple(players.values()),
            teams=tuple(team for team in teams if team) if game.has_teams else (),
            house=self.house.get(self.game, ()),
            start=start,
            attacks=self.attacks.get(self.deck, {}) if game.attacks else {},
        )
        seats = {player: seat for seat, player in players.items()}
        names = {player: self.name(seat) for seat, player in players.items()}
        return Opening(made_up(setup, self.deck, game), self.deck, seats, names)


def tidy_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > MOST_NAME_LETTERS or not name.replace("\u200d", "").isprintable():
        raise BadInput(f"A name is plain text of at most {MOST_NAME_LETTERS} letters.")
    return name
