"""Follows the face-down cards in view: the deck's changes are public, what backs tell is not."""

from referee.rules.games import GAMES
from referee.rules.gestures import DeckChanged, DeckGone, Glimpsed
from referee.rules.moves import Backs, Card, Player, TopCard
from referee.table.sitting import Sitting
from referee.vision.sightings import BacksGone, BackShown

CLAIM_SECONDS = 3.0
MAGIC = frozenset(card for game in GAMES.values() for card in game.costs)


def _identity(back: BackShown | None) -> tuple[Card | None, int | None, bool] | None:
    return (back.card, back.serial, back.distinctive) if back else None


def _coded(back: BackShown) -> bool:
    return back.card is not None and (back.serial is not None or not back.distinctive)


class FaceDown:
    """Lives as long as the camera."""

    def __init__(self) -> None:
        self._top: BackShown | None = None
        self._top_before: BackShown | None = None
        self._step: int | None = None  # the gesture of the deck's latest change
        self._magic: BackShown | None = None
        self._tells_distinctive = False  # a taught deck may lack that back

    def begin(self, sitting: Sitting, now: float) -> None:
        self._step = None
        if self._top:
            self._tell(self._top, sitting, now, put_down=True)

    def take(self, back: BackShown | BacksGone, sitting: Sitting | None) -> None:
        """With no sitting, the table is only followed."""
        if isinstance(back, BackShown) and back.card in MAGIC:
            self._magic = back
        elif isinstance(back, BackShown):
            self._shown(back, sitting)
        elif self._top:
            self._top_before, self._top = self._top, None
            if sitting:
                self._step = sitting.match.observe(DeckGone(at=sitting.clock(back.at)))

    def claims(self, sitting: Sitting, player: Player, pressed_at: float) -> bool:
        """Whether the tap says whose Magic Card has just been put down in view."""
        magic, self._magic = self._magic, None
        if not (magic and magic.card and abs(pressed_at - magic.at) <= CLAIM_SECONDS):
            return False
        step = sitting.match.observe(Glimpsed(at=sitting.clock(pressed_at)))
        sitting.secrets[step] = Backs(player, (magic.card,))
        return True

    def _shown(self, back: BackShown, sitting: Sitting | None) -> None:
        if _identity(back) == _identity(self._top):
            return
        put_down = self._top is None
        returned = back.serial is not None and _identity(back) == _identity(self._top_before)
        self._top_before, self._top = self._top, back
        if sitting is None:
            return
        gestures = sitting.match.gestures
        if returned and self._step:
            peeked = bool(gestures) and gestures[-1].step == self._step
            if peeked or sitting.match.gesture(self._step) is None:  # or the draw was undone
                sitting.match.withdraw({self._step})
                put_down = True
        self._tell(back, sitting, back.at, put_down)

    def _tell(self, back: BackShown, sitting: Sitting, at: float, put_down: bool) -> None:
        change = DeckChanged(
            at=sitting.clock(at),
            distinctive=back.distinctive,
            coded=_coded(back),
            put_down=put_down,
        )
        step = sitting.match.observe(change)
        self._step = None if put_down else step
        if back.card in sitting.match.cards:
            sitting.secrets[step] = TopCard(back.card)
        self._tells_distinctive |= back.distinctive
        sitting.plain_top = self._tells_distinctive and back.card is None
