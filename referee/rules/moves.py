"""Everything that can happen in a game. Journals store these, so tags and fields are a format."""

from msgspec import Struct

Player = str
Card = str
UNSEEN: Card = "?"


class _Move(Struct, frozen=True, omit_defaults=True, tag=str.lower, tag_field="move"):
    pass


class Play(_Move, frozen=True):
    player: Player
    cards: tuple[Card, ...]
    target: Player | None = None


class Draw(_Move, frozen=True):
    player: Player
    card: Card = UNSEEN  # named only if the whole table saw it


class Discard(_Move, frozen=True):
    player: Player
    cards: tuple[Card, ...]


class Take(_Move, frozen=True):
    player: Player
    cards: tuple[Card, ...]
    source: str  # a player, "pile" or "deck"


class Flip(_Move, frozen=True):
    player: Player


class Fall(_Move, frozen=True):
    player: Player


class Swap(_Move, frozen=True):
    player: Player
    card: Card
    taken: Card | None = None  # needed only if the top of the pile was not known


class Activate(_Move, frozen=True):
    player: Player
    magic: Card
    payment: tuple[Card, ...]
    target: str | None = None  # a player or a card


class Use(_Move, frozen=True):
    player: Player
    magic: Card


class Strikes(_Move, frozen=True):
    """A whole race, in milliseconds after the card landed. Whoever is absent abstained."""

    times: tuple[tuple[Player, float], ...]


class Squat(_Move, frozen=True):
    player: Player


class Pass(_Move, frozen=True):
    player: Player


class Call(_Move, frozen=True):
    player: Player


class PickUp(_Move, frozen=True):
    player: Player
    card: Card | None = None  # the table card that failed


class AgreedDraw(_Move, frozen=True):
    pass


class Show(_Move, frozen=True):
    """Cards shown to everyone and kept, such as three Buddhas."""

    player: Player
    cards: tuple[Card, ...]


class Settle(_Move, frozen=True):
    """The table has carried out what was pending. Any move but an interrupt implies this."""


class Backs(_Move, frozen=True):
    """A player's face-down Magic Cards or cards in hand, told by their backs.

    Only spectators learn of them. Never refused.
    """

    player: Player
    cards: tuple[Card, ...]


class TopCard(_Move, frozen=True):
    """The draw pile's top card, told by its back. The next draw takes it; a shuffle forgets it.

    Only spectators learn of it, unless anyone can tell that back by eye. An unseen card stands for
    a plain back, which in Llamasters is no Buddha. Never refused.
    """

    card: Card
    public: bool = False


class SetTurn(_Move, frozen=True):
    """A correction: it is this player's turn, with nothing pending."""

    player: Player


class SetCount(_Move, frozen=True):
    """A correction: a player's hand, or "deck", really holds this many cards."""

    place: str
    count: int


class DropPlayer(_Move, frozen=True):
    player: Player


class LoseCard(_Move, frozen=True):
    """One copy of this card is missing from the game."""

    card: Card


PlainMove = (
    Play | Draw | Discard | Take | Flip | Fall | Swap | Activate | Use | Strikes | Squat | Pass
    | Call | PickUp | AgreedDraw | Show | Settle | Backs | TopCard | SetTurn | SetCount
    | DropPlayer | LoseCard
)  # fmt: skip


class Overrule(_Move, frozen=True):
    """A move that the table insists on. Never refused."""

    insisted: PlainMove


Move = PlainMove | Overrule


def players_in(move: Move) -> list[Player]:
    """Everyone whom a move names, but for a Magic Card's target, which may be a card."""
    match move:
        case Overrule():
            return players_in(move.insisted)
        case Strikes():
            return [player for player, _ in move.times]
        case SetCount():
            return [] if move.place == "deck" else [move.place]
        case Play() if move.target:
            return [move.player, move.target]
        case Take() if move.source not in ("pile", "deck"):
            return [move.player, move.source]
        case AgreedDraw() | Settle() | TopCard() | LoseCard():
            return []
    return [move.player]


def cards_in(move: Move) -> tuple[Card, ...]:
    """Every card that a move names, but for a Magic Card's target, which may be a player."""
    match move:
        case Overrule():
            return cards_in(move.insisted)
        case Play() | Discard() | Take() | Show() | Backs():
            return move.cards
        case Draw() | Swap() | TopCard() | LoseCard() | PickUp():
            return (move.card,) if move.card else ()
        case Activate():
            return (move.magic, *move.payment)
        case Use():
            return (move.magic,)
    return ()
