"""Collectibles and Magic Cards as they are laid: swaps, payments and activations."""

from collections import Counter
from itertools import combinations

from referee.rules.game import Duty
from referee.rules.gestures import Laid
from referee.rules.llamasters import agenda, cards
from referee.rules.llamasters.magic import price
from referee.rules.llamasters.manners_memo import TableMemo
from referee.rules.llamasters.state import State
from referee.rules.manners import (
    COINCIDENCE,
    FORGOTTEN,
    LESS_LIKELY,
    UNUSUAL,
    Reading,
    Readings,
)
from referee.rules.moves import UNSEEN, Activate, Card, Discard, Overrule, Play, Player, Swap, Use
from referee.rules.words import name

MOST_PAID = 6
REVEALING_SECONDS = 8.0


def laid(state: State, memo: TableMemo, laid: Laid, duty: Duty) -> Readings:
    if laid.card in cards.COLLECTIBLES:
        yield from _collectible(state, memo, laid, duty)
    elif laid.card == cards.PROTECT and state.protected and not memo.paid:
        for player in dict.fromkeys(state.protected):
            yield Reading((Use(player, laid.card),))
        yield Reading(cost=UNUSUAL)  # only shown
    else:
        yield from _revealed(state, memo, laid, duty.player)


def naming(state: State, memo: TableMemo, laid: Laid) -> Readings:
    """The camera cannot hear which card was named, but the first discard shows it."""
    *payment, magic = memo.paid
    after = memo.settled().but(dumped_at=laid.at)
    assert memo.payer
    activate = Activate(memo.payer, magic, tuple(payment), laid.card)
    for other in state.others(memo.payer):
        yield Reading((activate, Discard(other, laid.cards)), 2 * COINCIDENCE, after, tap=other)


def lapsed(memo: TableMemo, duty: Duty) -> Readings:
    """Collectibles often go down in one packet, and Magic is often read out of view. So a lone
    collectible proves no foul."""
    if memo.paid[-1] in cards.COLLECTIBLES:
        spent = Overrule(Discard(duty.player, memo.paid))
        say = f"{name(duty.player)} laid collectibles, but showed the camera no Magic Card."
        yield Reading((spent,), FORGOTTEN, memo.but(paid=()), guess=True, say=say)


def _collectible(state: State, memo: TableMemo, laid: Laid, duty: Duty) -> Readings:
    player, card = duty.player, laid.card
    if memo.swapping:
        # This must outweigh a forgotten tap, or the lifted card would seem taken back.
        yield Reading(
            (_swap(state, player, card, memo.swapping),), -FORGOTTEN, memo.but(swapping=None)
        )
        return
    if memo.unpaid and not Counter(laid.cards) - Counter(memo.unpaid):
        rest = tuple((Counter(memo.unpaid) - Counter(laid.cards)).elements())
        yield Reading(cost=-LESS_LIKELY, memo=memo.but(unpaid=rest))
    memo = memo.but(unpaid=())
    if not memo.paid:
        on_action = not set(state.pile[-1:]).isdisjoint((*cards.ACTIONS, UNSEEN))
        covered = laid.onto if laid.onto in cards.ACTIONS else None
        swaps = on_action and laid.copies == 1
        move = _swap(state, player, card, covered) if swaps else Play(player, (card,))
        yield Reading((move,), LESS_LIKELY, memo)
    has_magic = sum(owner == player for owner, _ in state.magic) < cards.MAGIC_EACH
    paid = (*memo.paid, *laid.cards)
    if duty.kind == "turn" and has_magic and len(paid) <= MOST_PAID:
        yield Reading(memo=memo.but(paid=paid, payer=player, paid_at=laid.at))


def _swap(state: State, player: Player, card: Card, taken: Card | None) -> Swap:
    """After a hand is thrown in, only the camera knows which of its cards is on top."""
    return Swap(player, card, taken if agenda.settled(state).pile[-1:] == (UNSEEN,) else None)


def _revealed(state: State, memo: TableMemo, laid: Laid, player: Player) -> Readings:
    magic = laid.card
    if not memo.paid and laid.at < memo.paid_at + REVEALING_SECONDS:
        return  # those collectibles were for this card, and cannot be written off
    cost, due = price(state, player, magic)
    payments = [
        payment
        for payment in dict.fromkeys(combinations(sorted(cost), due))
        if not Counter(memo.paid) - Counter(payment)
    ]
    for payment in payments or [memo.paid]:
        unpaid = tuple((Counter(payment) - Counter(memo.paid)).elements())
        after = memo.settled().but(unpaid=unpaid, dumped_at=None)
        if magic == "all-buddhas-from-the-deck":
            after = after.but(handling="shuffle")
        assumed = UNUSUAL * bool(unpaid)
        if magic in cards.AIMED_AT_A_PLAYER:
            for target in (*state.others(player), player):
                yield Reading((Activate(player, magic, payment, target),), assumed, after, target)
        elif magic in cards.AIMED_AT_A_CARD:
            yield Reading((Activate(player, magic, payment, UNSEEN),), assumed, after)
            if payments:
                waiting = after.but(paid=(*payment, magic), payer=player)
                yield Reading(cost=assumed + LESS_LIKELY, memo=waiting)
        else:
            yield Reading((Activate(player, magic, payment),), assumed, after)
