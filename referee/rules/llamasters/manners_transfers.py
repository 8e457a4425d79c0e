"""Cards that are laid because an effect moves them: discards, and cards shown as they are taken."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations_with_replacement

from referee.rules.game import Duty
from referee.rules.gestures import Laid
from referee.rules.llamasters.cards import COLLECTIBLES, KING, MAGIC, SLOTH
from referee.rules.llamasters.magic import MOST_KEPT
from referee.rules.llamasters.manners_memo import TableMemo
from referee.rules.llamasters.state import State
from referee.rules.llamasters.transfers import Shed
from referee.rules.manners import FORGOTTEN, LESS_LIKELY, RARE, UNUSUAL, Reading, Readings
from referee.rules.moves import Discard, SetCount, Take
from referee.rules.places import DECK, PILE

DUMPING_SECONDS = 1.2  # between the cards of one hand as it is thrown in


def laid(state: State, memo: TableMemo, laid: Laid, duties: Sequence[Duty]) -> Readings:
    """`duties` ends with the one that the game waits for; the rest may go by unseen."""
    if laid.card == KING:
        yield from _king_taken(state, memo, duties)
    elif laid.card != SLOTH and laid.card not in MAGIC:
        fitting = [duty for duty in duties if duty.card in (None, laid.card)]
        yield from _discarded(memo, laid, fitting, duties[-1])
        yield from _shed_from_more(state, memo, laid)
        on_the_pile = laid.onto in COLLECTIBLES  # the payment, so it is likelier played
        for reading in _collected(memo, laid, fitting):
            yield reading.but(cost=reading.cost + RARE * on_the_pile)


def _king_taken(state: State, memo: TableMemo, duties: Sequence[Duty]) -> Readings:
    steals = [d for d in duties if d.source in state.setup.players and d.card is None]
    for duty in steals:
        thief = duty.player if duty.kind == "take" else state.turn
        take = Take(thief, (KING,), duty.source)
        cost = LESS_LIKELY * (duty.source not in state.flipped)  # a flipped King can be aimed at
        yield Reading((take,), cost, memo.but(dumped_at=None), tap=duty.source)


def _discarded(memo: TableMemo, laid: Laid, duties: Sequence[Duty], awaited: Duty) -> Readings:
    discards = [duty for duty in duties if duty.kind == "discard"]
    after = memo.but(dumped_at=laid.at)
    if len(named := [duty for duty in discards if duty.card]) > 1:
        for duty in named:
            yield Reading((Discard(duty.player, laid.cards),), memo=after, tap=duty.player)
        return
    paused = memo.dumped_at is not None and laid.at - memo.dumped_at > DUMPING_SECONDS
    paused |= laid.confirmed  # nobody types in a hand that is thrown away
    for place, duty in enumerate(discards[:2]):  # seat by seat, though a packet hides its cards
        thrown_in = duty is not awaited and not (duty.card or duty.source)
        in_order = paused and duty.source if place else not (paused and thrown_in)
        cost = 0 if in_order else UNUSUAL
        yield Reading((Discard(duty.player, laid.cards),), cost, after)


def _shed_from_more(state: State, memo: TableMemo, laid: Laid) -> Readings:
    """After a forgotten tap, a hand that is cut down may have more to lose than was counted."""
    for task in state.tasks[:1]:
        if isinstance(task, Shed) and task.keep is not None and task.owed(state) <= laid.copies:
            one_more = SetCount(task.player, MOST_KEPT + laid.copies + 1)
            moves = one_more, Discard(task.player, laid.cards)
            yield Reading(moves, FORGOTTEN, memo.but(dumped_at=laid.at), guess=True)


def _collected(memo: TableMemo, laid: Laid, duties: Sequence[Duty]) -> Readings:
    """A fan of cards taken does not say which hands they came from. Known ones must be in it."""
    takes = [d for d in duties if d.kind == "take" and (d.card or d.source in (PILE, DECK))]
    for sources in combinations_with_replacement(takes, laid.copies) if takes else ():
        given = Counter(sources)
        moves = tuple(Take(d.player, (laid.card,) * count, d.source) for d, count in given.items())
        known = sum(min(count, duty.count) for duty, count in given.items())
        passed_over = min(laid.copies, sum(duty.count for duty in takes)) - known
        yield Reading(moves, RARE * passed_over, memo.but(shown=moves[0]), guess=len(takes) > 1)
