"""The ledger against brute force: every deal that a tiny game could have led to."""

from itertools import combinations
from random import Random

import pytest

from referee.rules.knowledge import Knowledge

HANDS = ("deck", "ann", "bo")
CARDS = "aaabbcde"
Deal = tuple[tuple[str, ...], ...]  # the deck, the two hands and the pile


def moved(deal: Deal, source: int, dest: int, card: str) -> Deal:
    places = [list(place) for place in deal]
    places[source].remove(card)
    places[dest].append(card)
    return tuple(tuple(sorted(place)) for place in places)


@pytest.mark.parametrize("steals", [False, True])
@pytest.mark.parametrize("seed", range(40))
def test_it_never_rules_out_a_possible_deal(seed: int, steals: bool) -> None:
    """With nothing but a deal and open plays, it also rules out every impossible one."""
    rng, names = Random(seed), (*HANDS, "pile")
    known = Knowledge.of({"deck": CARDS, "ann": (), "bo": ()})
    deals: set[Deal] = {(tuple(CARDS), (), (), ())}
    steps = [(0, 1, False)] * 3 + [(0, 2, False)] * 3
    for _ in range(8):
        source, dest = rng.sample(range(3), 2)
        steps.append((source, dest, rng.random() < 0.5) if steals else (source, 3, True))

    for source, dest, seen in steps:
        if not (held := rng.choice(sorted(deals))[source]):
            continue
        card = rng.choice(held)
        after = known.seen(names[source], names[dest], card) if seen else None
        known = after or known.unseen(names[source], names[dest])
        assert bool(after) == seen
        deals = {
            moved(deal, source, dest, each)
            for deal in deals
            for each in deal[source]
            if each == card or not seen
        }
        for index, place in enumerate(HANDS):
            for kinds in (*combinations("abcde", 1), *combinations("abc", 2)):
                counts = [sum(card in kinds for card in deal[index]) for deal in deals]
                least, most = known.public.least(place, kinds), known.public.most(place, kinds)
                assert least <= known.least(place, kinds) <= min(counts) <= max(counts) <= most
                assert steals or (least, most) == (min(counts), max(counts))
                assert known.public.exactly(place, kinds) == (least if least == most else None)
