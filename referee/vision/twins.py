"""Tells the new cards of a fan from older ones with the same face."""

from dataclasses import replace

import numpy as np

from referee.vision.cards import MOST_TAKEN, Card, Heap
from referee.vision.fans import copies_under
from referee.vision.geometry import Floats
from referee.vision.looks import Look
from referee.vision.traces import SPARED, apart, is_over, is_under


def new_copies(look: Look, heap: Heap, seen: Card, shift: Floats | None) -> list[Floats]:
    """The cards that landed with this one, from the top downwards. The heap moved by `shift`."""
    held, below = look.is_held(seen.quad), heap.top.quad if heap.cards else None
    copies = copies_under(look.before, look.now, seen.quad, shift, held, below)
    if shift is not None and heap.top.same_face(seen):
        # A copy that lands close to its twin looks like that twin, pushed.
        more = copies_under(look.before, look.now, seen.quad, held=held)
        fan, since = [seen.quad, *more], heap.top.landed
        if len(more) > len(copies) and look.saw_arrive_together(fan, since):
            return more
    return _without_knocked_twins(look, heap, seen, copies, shift)


def _without_knocked_twins(
    look: Look, heap: Heap, seen: Card, copies: list[Floats], shift: Floats | None
) -> list[Floats]:
    """An older twin that was knocked aside looks new, but then so does the rest of its heap."""
    if not copies:
        return copies
    twins = [
        card.quad
        for card in heap.cards[-MOST_TAKEN:]
        if card.same_face(seen) and card.lies_like(replace(seen, quad=copies[-1]))
    ]
    if any(shift is not None or apart(copies[-1], twin) < 0.2 for twin in twins):
        match look.saw_arrive_together([seen.quad, *copies], heap.top.landed):
            case True:
                return copies
            case False:
                return _without_knocked_twins(look, heap, seen, copies[:-1], shift)
    if twins and heap.top.same_face(seen) and apart(copies[-1], heap.top.quad) < 0.04:
        return copies[:-1]  # the last card slipped a little
    # A lone card has no heap to show a knock, and is seldom knocked as far as a fan is spread.
    reach = 0.1 if heap.whole and len(heap.cards) == 1 else 0.2
    doubtful = [False] * len(copies)
    for twin in twins:  # each can pass for one copy only
        gaps = [
            np.inf if taken else apart(c, twin) for c, taken in zip(copies, doubtful, strict=True)
        ]
        doubtful[np.argmin(gaps)] |= min(gaps) < reach
    if not doubtful[-1]:
        return copies
    change = look.change([seen.quad, *heap.quads], shift)
    if is_under(change.share(heap.quads, [seen.quad, *copies]), SPARED):
        return copies
    if not is_over(change.share(twins, [seen.quad]), SPARED):
        return copies
    while doubtful and doubtful[-1]:
        doubtful.pop()
    return copies[: len(doubtful)]
