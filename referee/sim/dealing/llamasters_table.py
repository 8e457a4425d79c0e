"""The cards of a Llamasters game: the deal, draws, Sloths, steals, knock-outs and wins."""

from collections import deque
from collections.abc import Sequence
from random import Random

from referee.rules.llamasters.cards import (
    BUDDHA,
    COUNTS,
    GUARD,
    KING,
    MAGIC,
    NO_PROBLLAMA,
    PRIORITY,
    PROTECT,
    SLOTH,
)
from referee.rules.moves import (
    UNSEEN,
    Card,
    Discard,
    Draw,
    Fall,
    Flip,
    Play,
    Player,
    Show,
    Take,
    Use,
)
from referee.rules.places import DECK, GONE, LIFTED, PILE, Place
from referee.sim.dealing.dealt import Dealt, Piece, Script, Shuffled, forced


def magic_cards(player: Player) -> Place:
    return f"{player} magic cards"


def used_magic(player: Player) -> Place:
    return f"{player} used magic"


class LlamastersTable(Dealt):
    """A hand holds its King. A King that is out lies in GONE, and a drawn Sloth in LIFTED."""

    def set_out(self) -> None:
        players = self.setup.players
        self.flipped: set[Player] = set()
        self.returned: set[Player] = set()
        self.protected: set[Player] = set()
        self.excused: set[Player] = set()
        self.doubled: set[Player] = set()
        self.priorities: deque[Player] = deque()
        self._rebuild_seed = self.rng.getrandbits(32)
        aside = (KING, GUARD, SLOTH, *MAGIC)
        self.draw_pile += self.pieces({c: n for c, n in COUNTS.items() if c not in aside})
        while not all(self.hands.values()) or self._buddha_winner():
            for player in players:
                self.move(self.hands[player], player, DECK)
            self.shuffle()
            for player in players:
                self.draw(player, 5)
        magic = self.pieces(dict.fromkeys(MAGIC, 1))
        for player in players:
            self.hands[player] += self.pieces({KING: 1})
            self.places[magic_cards(player)] += magic.pop(), magic.pop()
        self.draw_pile += self.pieces(dict.fromkeys((GUARD, SLOTH), len(players) - 1))
        self.shuffle()

    def team(self, player: Player) -> Sequence[Player]:
        return next((team for team in self.setup.teams if player in team), (player,))

    def activated(self, player: Player, magic: Card) -> bool:
        return magic in self.cards(used_magic(player))

    def besides_king(self, player: Player) -> list[Piece]:
        return [piece for piece in self.hands[player] if piece.card != KING]

    def holders(self, card: Card) -> list[Player]:
        return [player for player in self.hands if card in self.cards(player)]

    def next_draw(self, player: Player) -> Draw | None:
        deck = self.draw_pile or self._rebuilt()
        return Draw(player, SLOTH if deck[-1].card == SLOTH else UNSEEN) if deck else None

    def owed_draws(self, player: Player, count: int) -> Script[None]:
        for _ in range(count):
            if player not in self.out and (move := self.next_draw(player)):
                yield from forced(move)
                yield from self.drawn(player)

    def drawn(self, player: Player) -> Script[None]:
        if not self.draw_pile:
            order = self._rebuilt(made=1)
            self.move(self.pile, PILE, DECK)
            self.draw_pile[:] = order
            self.note(Shuffled())
        if self.draw_pile[-1].card == SLOTH:
            self.draw(LIFTED)
            yield from self._face_sloth(player)
        else:
            self.draw(player)
        yield from self.check_win()

    def answers(self, player: Player, returning: Player | None = None) -> Script[bool]:
        """A chain of No Probllamas on this player's card. Returns whether the card stands."""
        stands, last = True, player
        while self.chance(0.2):
            affected = (last, returning if stands else None)
            immune = any(p and self.activated(p, "no-more-no-probllama") for p in affected)
            if immune or not (able := [p for p in self.holders(NO_PROBLLAMA) if p != last]):
                break
            stands, last = not stands, self.rng.choice(able)
            yield from forced(Play(last, (NO_PROBLLAMA,)))
            self.move_cards((NO_PROBLLAMA,), last, PILE)
        return stands

    def queue_priority(self, player: Player) -> Script[None]:
        self.move_cards((PRIORITY,), player, PILE)
        if (yield from self.answers(player)):
            jumps = self.has("priority_last_first")
            self.priorities.insert(0 if jumps else len(self.priorities), player)

    def interruptions(self, chance: float) -> Script[None]:
        while self.chance(chance) and (able := self.holders(PRIORITY)):
            player = self.rng.choice(able)
            yield from forced(Play(player, (PRIORITY,)))
            yield from self.queue_priority(player)

    def steal(
        self, thief: Player, victim: Player, dest: Place, count: int = 1, kings: bool = True
    ) -> Script[None]:
        within_reach = self.hands[victim] if kings else self.besides_king(victim)
        taken = self.rng.sample(within_reach, min(count, len(within_reach)))
        if not taken:
            return
        king = next(piece for piece in self.hands[victim] if piece.card == KING)
        aims = victim in self.flipped and not self.has("blind_steals") and self.chance(0.5)
        if kings and aims and king not in taken:
            taken[0] = king
        self.optional = king not in taken or len(taken) == len(within_reach)
        yield from forced(Take(thief, tuple(KING if p == king else UNSEEN for p in taken), victim))
        self.move((piece for piece in taken if piece != king), victim, dest)
        if king in taken:
            yield from self._knock_out(victim)

    def discard(self, player: Player, pieces: Sequence[Piece], source: Place) -> Script[None]:
        if pieces:
            yield from forced(Discard(player, tuple(piece.card for piece in pieces)))
            self.move(pieces, source, PILE)

    def check_win(self) -> Script[None]:
        playing = [player for player in self.setup.players if player not in self.out]
        if all(player in self.team(playing[0]) for player in playing):
            self.end(self.team(playing[0]))
        if winner := self._buddha_winner():
            for player in self.team(winner):
                if count := self.cards(player).count(BUDDHA):
                    yield from forced(Show(player, (BUDDHA,) * count))
            self.end(self.team(winner))

    def _buddha_winner(self) -> Player | None:
        held = {player: self.cards(player).count(BUDDHA) for player in self.hands}
        for player, count in held.items():
            if count and sum(held[member] for member in self.team(player)) >= 3:
                return player
            if count == 2 and self.activated(player, "win-with-2-buddhas"):
                return player
        return None

    def _rebuilt(self, made: int = 0) -> list[Piece]:
        """The pile as it will be shuffled, known early because a draw must name a Sloth."""
        return Random(self._rebuild_seed + self.moves_made - made).sample(self.pile, len(self.pile))

    def _face_sloth(self, player: Player) -> Script[None]:
        yield from self.interruptions(0.03)
        guarded = GUARD in self.cards(player)
        can_flip = player not in self.flipped and player not in self.returned
        if player in self.protected and (self.chance(0.5) or not (guarded or can_flip)):
            yield from forced(Use(player, PROTECT))
            self.protected.remove(player)
        elif guarded:
            yield from forced(Play(player, (GUARD,)))
            self.move_cards((GUARD,), player, PILE)
        elif can_flip:
            yield from forced(Flip(player))
            self.flipped.add(player)
        else:
            yield from forced(Fall(player))
            self.move_cards((SLOTH,), LIFTED, PILE)
            yield from self._knock_out(player)
            return
        self.move_cards((SLOTH,), LIFTED, DECK)
        self.shuffle()

    def _knock_out(self, player: Player) -> Script[None]:
        self.out.add(player)
        self.excused.discard(player)
        self.doubled.discard(player)
        self.move_cards((KING,), player, GONE)
        self.optional = bool(self.hands[player])
        yield from self.discard(player, list(self.hands[player]), player)
