"""Llaser Llamas, Classic or Llast Llama, with every card known."""

from typing import NoReturn

from msgspec.structs import replace

from referee.rules.llaser.cards import (
    ATTACKS,
    COLOURS,
    LLAMAGEDDON,
    LLARCENY,
    LLATER,
    LLAZY,
    TIME_WARP,
    ULTIMATE,
    deck_of,
    face,
    is_shield,
)
from referee.rules.moves import Call, Card, Draw, Move, Pass, Play, Player
from referee.rules.places import DECK, PILE
from referee.sim.dealing.dealt import Dealt, Script, forced


class DealtLlaser(Dealt):
    def set_out(self) -> None:
        self._llast = self.setup.game == "llast-llama"
        self._warping = False
        self._must_draw = not self._llast
        self._silent: Player | None = None
        self._debtors: list[Player] = []
        numbered = deck_of(COLOURS)
        special = {card: numbered.pop(card) for card in (LLAMAGEDDON, ULTIMATE)}
        self.draw_pile += self.pieces(numbered)
        for player in self.setup.players:
            self.draw(player, 8)
        self.draw(PILE)
        self.draw_pile += self.pieces(special)
        self.shuffle()
        self.setup = replace(self.setup, start=self.pile[0].card)

    def script(self) -> Script[NoReturn]:
        while True:
            if self._debtors:
                move = yield from forced(self._draw_by(self._debtors.pop(0)))
            else:
                self.at_rest = True
                move = yield self._choose_move
                self._must_draw = False
                if isinstance(move, Draw) and self._silent == move.player:
                    self._silent = None
            match move:
                case Draw(player, card) if card == LLAMAGEDDON:
                    yield from self._llamageddon(player)
                case Draw(player):
                    self.draw(player)
                case Pass(player):
                    self._give_turn(self.others(player)[0])
                case Play():
                    yield from self._play(move)

    def misplays(self) -> list[Move]:
        wrong = [card for card in self.cards(self.turn) if not self._fits(card)]
        ready = not self._must_draw
        return [Play(self.turn, (card,)) for card in wrong if ready and not is_shield(card)]

    def other_fouls(self) -> list[Move]:
        player, other = self.turn, self.others(self.turn)[0]
        fouls: list[Move] = [
            Play(player, (self.rng.choice(self.pile).card,)),
            Play(player, (LLAMAGEDDON,)),
            Draw(player) if self._warping else Pass(player),
            *(Play(other, (card,)) for card in self.cards(other)[:2] if not is_shield(card)),
        ]
        if self._must_draw:
            fouls += [Play(player, (c,)) for c in self.cards(player)[:2] if not is_shield(c)]
        return fouls

    def _choose_move(self) -> Move:
        player = self.turn
        fitting = [card for card in self.cards(player) if self._fits(card)]
        if self._warping and not fitting:
            return Pass(player)
        if self._must_draw or not fitting:
            return self._draw_by(player)
        card = self.rng.choice(fitting)
        named = face(card)[1] == ATTACKS[LLARCENY] and self.chance(0.5)
        return Play(player, (card,), self.rng.choice(self.others(player)) if named else None)

    def _draw_by(self, player: Player) -> Move:
        return Draw(player, LLAMAGEDDON) if self.draw_pile[-1].card == LLAMAGEDDON else Draw(player)

    def _play(self, move: Play) -> Script[None]:
        player, number = move.player, face(move.cards[0])[1]
        self._lay(player, move.cards[0])
        yield from self._call(player)
        following = self.others(player)[0]
        self._give_turn(following)
        if number not in ATTACKS.values():
            return
        if self._penalty_brings_a_shield(following):
            while self._debtors:
                yield from forced(Draw(self._debtors[0]))
                self.draw(self._debtors.pop(0))
        shields = [card for card in self.cards(following) if is_shield(card)]
        # With no opening draw, a Shield held back might have to be played next, and so block.
        if shields and (self._llast or self.chance(0.7)):
            shield = self.rng.choice(shields)
            yield from forced(Play(following, (shield,)))
            self._lay(following, shield)
            yield from self._call(following)
            if self.has("shield_uses_turn"):
                self._give_turn(self.others(following)[0])
        elif number == ATTACKS[LLAZY]:
            self._give_turn(self.others(following)[0])
        elif number == ATTACKS[LLATER]:
            self.clockwise = not self.clockwise
            self._give_turn(self.others(player)[0])
        elif number == ATTACKS[TIME_WARP]:
            self.turn, self._warping, self._must_draw = player, True, False
        elif partners := [p for p in self.others(player) if self.hands[p]]:
            self._exchange(player, move.target or self.rng.choice(partners))

    def _penalty_brings_a_shield(self, player: Player) -> bool:
        """Such draws are no turn, so that Shield comes in time to block."""
        owed = list(zip(self._debtors, reversed(self.cards(DECK)), strict=False))
        return all(card != LLAMAGEDDON for _, card in owed) and any(
            debtor == player and is_shield(card) for debtor, card in owed
        )

    def _lay(self, player: Player, card: Card) -> None:
        self.move_cards((card,), player, PILE)
        if not self._llast:
            return
        if not self.hands[player]:
            self.end((player,))
        if self._silent and self.has("llast_penalty"):
            self._debtors += [self._silent] * 2
        self._silent = None

    def _call(self, player: Player) -> Script[None]:
        if self._llast and len(self.hands[player]) == 1:
            if self.chance(0.8):
                yield from forced(Call(player))
            else:
                self._silent = player

    def _exchange(self, player: Player, partner: Player) -> None:
        # Nobody gives a Shield away; played next, it would also pass for a block.
        spare = [piece for piece in self.hands[player] if not is_shield(piece.card)]
        if spare and self.hands[partner]:
            given, taken = self.rng.choice(spare), self.rng.choice(self.hands[partner])
            self.move((taken,), partner, player)
            self.move((given,), player, partner)

    def _llamageddon(self, drawer: Player) -> Script[None]:
        self.draw(PILE)
        self._debtors.clear()
        for player in self.others(drawer):
            shields = [card for card in self.cards(player) if is_shield(card) or card == ULTIMATE]
            if not shields or (not self._llast and self.chance(0.1)):
                yield from forced(Pass(player))
                continue
            shield = self.rng.choice(shields)
            yield from forced(Play(player, (shield,)))
            self._lay(player, shield)
            if shield == ULTIMATE:
                self.end(self.others(drawer))
            self.move_cards((LLAMAGEDDON,), PILE, DECK)
            self.shuffle()
            yield from self._call(player)
            self._give_turn(self.others(drawer)[0])
            return
        self.end((drawer,))

    def _give_turn(self, player: Player) -> None:
        self.turn, self._warping, self._must_draw = player, False, not self._llast

    def _fits(self, card: Card) -> bool:
        if card == ULTIMATE:
            return self._llast and len(self.hands[self.turn]) == 1
        (colour, number), (top_colour, top) = face(card), face(self.pile[-1].card)
        wraps = self.has("wrap") and {number, top} == {1, 15}
        return colour == top_colour or top - 1 <= number <= top + 1 or wraps
