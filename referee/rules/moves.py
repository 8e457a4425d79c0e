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


class TopCard(_Move, frozen=True):
    """The draw pile's top card, told by its back. The next draw takes it; a shuffle forgets it.

    Only spectators learn of it, unless anyone can tell that back by eye. Never refused.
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


Move = (
    Play | Draw | Discard | Take | Flip | Fall | Swap | Activate | Use | Strikes | Squat | Pass
    | Call | PickUp | AgreedDraw | TopCard | SetTurn | SetCount | DropPlayer | LoseCard
)  # fmt: skip
