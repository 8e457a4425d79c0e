"""People playing Llaser Llamas."""

from collections.abc import Iterator

from referee.rules import moves
from referee.rules.llaser.cards import LLAMAGEDDON, ULTIMATE, attack_of, is_shield
from referee.rules.moves import Move, Play, Player
from referee.rules.places import PILE
from referee.sim.dealing import Shuffled
from referee.sim.players import Players


class LlaserPlayers(Players):
    _drawing: Player | None = None  # who has drawn since the last card was played
    _blocker: Player | None = None
    _answering = False

    def set_out(self) -> None:
        super().set_out()
        self.lay(self.dealt.turn, self.dealt.cards(PILE))

    def act(self, move: Move) -> Iterator[None]:
        dealt, blocker = self.dealt, self._blocker
        following = dealt.others(move.player)[0] if isinstance(move, Play) else None
        happened = dealt.apply(move)
        match move:
            case moves.Draw(player, card):
                opening = dealt.setup.game == "llaser-classic" and self._drawing != player
                self.draw(player, dealt.draw_pile, taps=not (self.coded or opening))
                self._drawing, self._blocker = player, None
                if card == LLAMAGEDDON:
                    self._answering, self._drawing = True, None
                    self.lay(player, (card,), "strip")
            case Play(player, (card,)):
                out_of_turn = self._answering or (player == blocker and is_shield(card))
                landed = self.lay(player, (card,)) if out_of_turn else self.play_card(move)
                if out_of_turn and (card != ULTIMATE or self._answering):
                    self.tap(player, landed.down)
                self._drawing, self._answering = None, False
                self._blocker = following if attack_of(card, {}) else None
                if Shuffled() in happened:
                    self.take_back(player, "strip")
                self.follow(happened)
            case moves.Pass(player) | moves.Call(player):
                self.tap(player)
        yield from ()
