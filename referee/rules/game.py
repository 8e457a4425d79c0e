"""What every game offers to the table, the bots and the replay."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.errors import BadInput
from referee.rules.moves import Card, Move, Player

if TYPE_CHECKING:
    from referee.rules.manners import Manners

State = TypeVar("State")


class Setup(Struct, frozen=True, omit_defaults=True):
    """All that fixes a game before its first move. Journals store it."""

    game: str
    players: tuple[Player, ...]  # clockwise; the first starts
    teams: tuple[tuple[Player, ...], ...] = ()
    house: tuple[str, ...] = ()
    start: Card | None = None  # the card that starts the play pile
    up: dict[Player, tuple[Card, ...]] = {}  # face-up table cards
    counts: dict[Card, int] = {}  # where they differ from the game's own; 0 removes a card
    costs: dict[Card, tuple[Card, ...]] = {}  # likewise
    attacks: dict[str, int] = {}  # likewise: which attack has which number
    colours: tuple[str, ...] = ()  # if not the game's own


class Verdict(Struct, Generic[State], frozen=True):
    state: State  # unchanged by an illegal move
    legal: bool
    rule: str
    say: str  # one plain sentence, from public facts only
    counted: bool = False  # the refusal rests on counting cards, so a missed move could explain it


class Duty(Struct, frozen=True):
    """What the game waits for next, if nobody cancels anything."""

    player: Player
    kind: Literal["turn", "extra", "draw", "discard", "take", "answer", "race", "squat"]
    count: int = 1
    say: str = ""
    source: str = ""  # for a take: a player, "pile" or "deck"
    card: Card | None = None  # the only kind of card that will do


class Public(Struct, frozen=True, kw_only=True):
    """What everyone at the table can know, with effects that nobody cancelled applied."""

    turn: Player | None
    out: tuple[Player, ...]
    winners: tuple[Player, ...]
    over: bool
    draw_pile: int
    hands: dict[Player, int]
    danger: float  # the chance that the next draw is a Sloth or Llamageddon
    pile: tuple[Card, ...]  # bottom first
    clockwise: bool = True
    duty: Duty | None = None
    optional: tuple[Duty, ...] = ()  # takes and discards that may be told now, or never
    cancellable: Card | None = None  # what a No Probllama or a Shield would answer now
    playable: str = ""  # what may be played next, in words
    notes: dict[Player, tuple[str, ...]] = {}  # such as "King flipped"
    known: dict[Player, tuple[Card, ...]] = {}  # cards that everyone saw go into a hand


class Chance(Struct, frozen=True):
    chance: float
    exact: bool


class Secrets(Struct, frozen=True, kw_only=True):
    """What a spectator may know."""

    top: Card | None
    next_draw: dict[Card, Chance]
    danger: Chance
    known: dict[Player, tuple[Card, ...]]
    holders: dict[Card, dict[Player, Chance]]  # the chance of holding at least one
    face_down: dict[Player, tuple[Card, ...]] = {}  # Magic Cards
    comeback: str = ""  # how to get back in


class Game(ABC, Generic[State]):
    name: str  # as typed on the command line
    title: str
    deck: str  # the name of its printed deck
    seats: range  # how many may play
    switches: Mapping[str, str]  # house rules, each with its meaning
    counts: Mapping[Card, int]  # every card of one deck
    costs: Mapping[Card, tuple[Card, ...]] = {}
    attacks: Mapping[str, int] = {}
    colours: tuple[str, ...] = ()
    has_teams: bool = False
    manners: "type[Manners[Any, Any]]"  # how it is played with hands and buttons

    def check_player_count(self, count: int) -> None:
        if count not in self.seats:
            seats = f"{self.seats[0]} to {self.seats[-1]}"
            seated = f"{count} {'is' if count == 1 else 'are'} seated"
            raise BadInput(f"{self.title} is for {seats} players, and {seated}.")

    def counts_in(self, setup: Setup) -> dict[Card, int]:
        """Every card of one deck as this set-up has it."""
        return {**self.counts, **setup.counts}

    def differences(self, setup: Setup) -> Setup:
        """The set-up without what merely repeats the game's own deck."""
        own, given = self.counts_in(replace(setup, counts={})), self.counts_in(setup)
        return replace(
            setup,
            counts={card: count for card, count in given.items() if count != own[card]},
            costs={card: cost for card, cost in setup.costs.items() if cost != self.costs[card]},
            attacks={kind: n for kind, n in setup.attacks.items() if n != self.attacks[kind]},
            colours=() if setup.colours == self.colours else setup.colours,
        )

    @abstractmethod
    def start(self, setup: Setup, spectating: bool = False) -> State:
        """The state after the deal. Raises BadInput for a set-up that cannot be played.

        Only a spectating state takes note of secrets, and only it can be asked for them.
        """

    @abstractmethod
    def judge(self, state: State, move: Move) -> Verdict[State]: ...

    @abstractmethod
    def overrule(self, state: State, move: Move) -> State:
        """Applies a move that the table insists on, forgetting whatever contradicts it."""

    @abstractmethod
    def duty(self, state: State) -> Duty | None:
        """The same as `public(state).duty`, for much less work. None once the game is over."""

    @abstractmethod
    def public(self, state: State) -> Public: ...

    @abstractmethod
    def secrets(self, state: State) -> Secrets: ...

    @abstractmethod
    def card_title(self, card: Card) -> str: ...

    @abstractmethod
    def rule_text(self, rule: str) -> tuple[str, bool]:
        """A rule in a sentence, and whether it is the book's rather than our ruling."""
