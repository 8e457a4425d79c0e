"""People playing Llama Drama."""

from collections.abc import Iterator

from referee.rules.moves import Move, PickUp, Play, Player
from referee.sim.players import Players
from referee.sim.players_llamasters import MOST_FANNED


class DramaPlayers(Players):
    def act(self, move: Move) -> Iterator[None]:
        dealt, deck_size, on_bare = self.dealt, len(self.dealt.draw_pile), not self.dealt.pile
        if isinstance(move, Play):
            move = Play(move.player, move.cards[:MOST_FANNED])
        dealt.apply(move)
        match move:
            case Play(player, cards):
                # Lifting the only cards on the pile is a pick-up, so nobody regrets those.
                self.lay(player, cards) if on_bare or not dealt.pile else self.play_card(move)
            case PickUp(player, card):
                if card:
                    self.lay(player, (card,))
            case _:
                return
        if not dealt.pile:
            self._take_pile(player)
        if len(dealt.draw_pile) < deck_size:
            self.draw(player, dealt.draw_pile, taps=False)
        yield from ()

    def _take_pile(self, player: Player) -> None:
        self.now = self.scene.pick_up(self.now + 0.5, "pile", self.seat(player)).clear + 0.15
