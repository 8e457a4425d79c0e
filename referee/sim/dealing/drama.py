"""Llama Drama with every card known."""

from collections import Counter
from typing import NoReturn

from referee.rules.drama.cards import BABY, BIG, CARDS, COUNTS, GHOST, MAGIC, SHY
from referee.rules.drama.state import face_down, face_up, places_of
from referee.rules.moves import AgreedDraw, Card, Draw, Move, PickUp, Play, Player
from referee.rules.places import GONE, PILE, Place
from referee.sim.dealing.dealt import Dealt, Script, forced

MOVES_TO_A_DRAW = 100  # for each player


class DealtDrama(Dealt):
    def set_out(self) -> None:
        decks = 2 if len(self.setup.players) > 4 else 1
        self.draw_pile += self.pieces({card: count * decks for card, count in COUNTS.items()})
        for player in self.setup.players:
            for place, count in zip(places_of(player), (5, 3, 3), strict=True):
                self.draw(place, count)
        self._seen_in_hand = {player: Counter[Card]() for player in self.setup.players}

    def script(self) -> Script[NoReturn]:
        while self.moves_made < MOVES_TO_A_DRAW * len(self.setup.players):
            player, source = self.turn, self._source(self.turn)
            self.at_rest = True
            move = yield self._choose_move
            cleared = False
            if isinstance(move, Play):
                cleared = self._play(move, source)
            elif isinstance(move, PickUp):
                failed = [move.card] if move.card else []
                self._seen_in_hand[player].update([*self.cards(PILE), *failed])
                self.move_cards(failed, source, player)
                self.move(self.pile, PILE, player)
            self.draw(player, max(5 - len(self.hands[player]), 0))
            if not any(self.places[place] for place in places_of(player)):
                self.end((player,))
            if not cleared:
                self.turn = self.others(player)[0]
        yield from forced(AgreedDraw())
        self.end(())

    def misplays(self) -> list[Move]:
        return [Play(self.turn, (card,)) for card in self.cards(self.turn) if not self._fits(card)]

    def other_fouls(self) -> list[Move]:
        player, source = self.turn, self._source(self.turn)
        fouls: list[Move] = [
            Play(self.others(player)[0], (BABY,)),
            Play(player, (BABY, GHOST)),
            Play(player, (BABY,) * (len(self.places[source]) + 1)),
            Draw(player),
        ]
        able = any(map(self._fits, +self._seen_in_hand[player]))
        if not self.pile or (able and not self.has("free_pickup")):
            fouls.append(PickUp(player))
        return fouls

    def _play(self, move: Play, source: Place) -> bool:
        """Whether it cleared the pile."""
        self.move_cards(move.cards, source, PILE)
        self._seen_in_hand[move.player] -= Counter(move.cards)
        last = [piece.card for piece in self.pile[-4:]]
        four = self.has("four_clears") and len(last) == 4 and len(set(last)) == 1
        cleared = four or last[-1] == MAGIC
        if cleared and any(self.places[place] for place in places_of(move.player)):
            self.move(self.pile, PILE, GONE)
        return cleared

    def _choose_move(self) -> Move:
        player, source = self.turn, self._source(self.turn)
        held = self.cards(source)
        if source == face_down(player):
            card = self.rng.choice(held)
            return Play(player, (card,)) if self._fits(card) else PickUp(player, card)
        fitting = [card for card in CARDS if card in held and self._fits(card)]
        if not fitting:
            return PickUp(player, self.rng.choice(held) if source == face_up(player) else None)
        if self.has("free_pickup") and self.pile and self.chance(0.02):
            return PickUp(player)
        card = fitting[0] if self.chance(0.7) else self.rng.choice(fitting)
        copies = held.count(card)
        return Play(player, (card,) * (copies if self.chance(0.8) else self.rng.randint(1, copies)))

    def _source(self, player: Player) -> Place:
        return next(place for place in places_of(player) if self.places[place])

    def _fits(self, card: Card) -> bool:
        top = next((piece.card for piece in reversed(self.pile) if piece.card != GHOST), BABY)
        if top == BABY or card in (BABY, MAGIC, GHOST, top):
            return True
        if top == SHY:
            return card.isdigit() and int(card) <= 4
        return top != BIG and (not card.isdigit() or int(card) > int(top))
