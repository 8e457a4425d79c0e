"""A spectator's view of the cards: exact where counting allows, and otherwise marked as not."""

from collections.abc import Iterable, Mapping, Sequence

from referee.rules.game import Chance, Secrets
from referee.rules.knowledge import DECK, Knowledge
from referee.rules.moves import Card, Player

DOUBT = 0.001  # an estimate never claims certainty


def danger(cards: Knowledge) -> float:
    """The public chance that the next draw is a card that must be shown."""
    if cards.public_top:
        return float(cards.public_top in cards.shown)
    size = cards.public.size(DECK)
    return (size - cards.public.movable(DECK)) / size if size else 0.0


def secrets_of(
    cards: Knowledge, players: Iterable[Player], followed: Mapping[Card, Sequence[Card]]
) -> Secrets:
    """`followed` names the cards whose holders matter, each with all that count as it."""
    top = cards.top if cards.top and cards.secret.could_hold(DECK, cards.top) else None
    cards = cards.shuffled()
    assert cards.hunch
    ledger, hunch = cards.secret, cards.hunch.within(cards.secret)
    size, players = ledger.size(DECK), tuple(players)

    def drawing(card: Card) -> Chance:
        least = ledger.least(DECK, (card,))
        if least == ledger.most(DECK, (card,)):
            return Chance(least / size, True)
        return _estimate(hunch.expected(DECK, card) / size)

    def holding(player: Player, alike: Sequence[Card]) -> Chance:
        possible = [card for card in alike if ledger.could_hold(player, card)]
        if not possible or ledger.least(player, possible):
            return Chance(float(bool(possible)), True)
        return _estimate(hunch.holding(player, possible))

    if top:
        next_draw = {top: Chance(1.0, True)}
    else:
        next_draw = {card: drawing(card) for card in ledger.copies if ledger.could_hold(DECK, card)}
    return Secrets(
        top=top,
        next_draw=next_draw,
        danger=Chance(float(top in cards.shown) if top else danger(cards), True),
        known={player: ledger.known(player) for player in players},
        holders={
            card: {player: holding(player, alike) for player in players}
            for card, alike in followed.items()
        },
    )


def _estimate(chance: float) -> Chance:
    return Chance(min(max(chance, DOUBT), 1 - DOUBT), False)
