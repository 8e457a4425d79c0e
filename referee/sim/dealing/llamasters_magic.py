"""What the Magic Cards do to a Llamasters game with every card known."""

from itertools import cycle

from referee.rules.llamasters.cards import BUDDHA, GUARD, NO_PROBLLAMA, PROTECT, SLOTH
from referee.rules.moves import Activate, Card, Player, Take
from referee.rules.places import DECK, LIFTED, PILE, Place
from referee.sim.dealing.dealt import Script, forced
from referee.sim.dealing.llamasters_table import LlamastersTable, magic_cards, used_magic


def activate(table: LlamastersTable, move: Activate) -> Script[None]:
    player, others, target = move.player, table.others(move.player), move.target or move.player
    kings = not table.has("magic_spares_kings")
    table.move_cards(move.payment, player, PILE)
    table.move_cards((move.magic,), magic_cards(player), used_magic(player))
    match move.magic:
        case "draw-2-from-all":
            for other in others:
                yield from table.steal(player, other, LIFTED, 2, kings)
            table.optional = bool(table.places[LIFTED])
            yield from table.discard(player, list(table.places[LIFTED]), LIFTED)
        case "draw-1-from-all":
            for other in others:
                yield from table.steal(player, other, player, 1, kings)
        case "discard-a-character":
            yield from _purge(table, others, target)
        case "one-to-discard-no-probllamas":
            yield from _purge(table, [target], NO_PROBLLAMA)
        case "force-them-to-discard-guards":
            yield from _purge(table, others, GUARD)
        case "draw-1-discarded":
            wanted = table.rng.choice([card for card in table.cards(PILE) if card != SLOTH])
            yield from forced(Take(player, (wanted,), PILE))
            table.move_cards((wanted,), PILE, player)
        case "all-buddhas-from-the-deck":
            yield from _collect(table, player, [DECK], BUDDHA)
            table.shuffle()
        case "buddhas-from-all":
            yield from _collect(table, player, others, BUDDHA)
        case "pick-all-discarded-buddhas":
            yield from _collect(table, player, [PILE], BUDDHA)
        case "collect-guards-from-all":
            yield from _collect(table, player, others, GUARD)
        case "collect-discarded-guards":
            yield from _collect(table, player, [PILE], GUARD)
        case "one-wont-draw":
            table.excused.add(target)
        case "others-to-draw-2-in-next-round":
            table.doubled.update(others)
        case "collect-and-shuffle":
            _redeal(table, others)
        case "force-them-to-keep-only-4":
            for other in others:
                excess = max(len(table.hands[other]) - 4, 0)
                shed = table.rng.sample(table.besides_king(other), excess)
                yield from table.discard(other, shed, other)
        case magic if magic == PROTECT:
            table.protected.add(player)


def _purge(table: LlamastersTable, players: list[Player], card: Card) -> Script[None]:
    for player in players:
        copies = [piece for piece in table.hands[player] if piece.card == card]
        yield from table.discard(player, copies, player)


def _collect(
    table: LlamastersTable, player: Player, sources: list[Place], card: Card
) -> Script[None]:
    for source in sources:
        if copies := (card,) * table.cards(source).count(card):
            yield from forced(Take(player, copies, source))
            table.move_cards(copies, source, player)


def _redeal(table: LlamastersTable, players: list[Player]) -> None:
    gathered = [(piece, player) for player in players for piece in table.besides_king(player)]
    table.rng.shuffle(gathered)
    for (piece, owner), player in zip(gathered, cycle(players)):
        if owner != player:
            table.move((piece,), owner, player)
