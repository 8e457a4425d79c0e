"""Llama Drama as the camera shows it. It needs no buttons."""

from referee.rules.drama.state import State
from referee.rules.gestures import Laid, Lifted, Swept, Tapped
from referee.rules.manners import RARE, Manners, Memo, Reading, Readings
from referee.rules.moves import PickUp, Play


class DramaManners(Manners[State, Memo]):
    def laid(self, state: State, memo: Memo, laid: Laid) -> Readings:
        player = state.turn
        yield Reading((Play(player, laid.cards),))
        if laid.copies == 1 and state.source(player) != player:  # a table card may fail (D15)
            yield Reading((PickUp(player, laid.card),))

    def tapped(self, state: State, memo: Memo, tap: Tapped) -> Readings:
        yield Reading()

    def lifted(self, state: State, memo: Memo, lifted: Lifted) -> Readings:
        if not state.pile:
            yield Reading()
        elif lifted.bare:
            whole_pile = set(state.pile) == {lifted.card}
            yield Reading((PickUp(state.turn),), 0 if whole_pile else RARE)

    def swept(self, state: State, memo: Memo, swept: Swept) -> Readings:
        """After Magic or a failed table card, the rules have emptied the pile already."""
        yield Reading((PickUp(state.turn),) if state.pile and not state.over else ())

    def unseen(self, state: State, memo: Memo) -> Readings:
        yield from ()
