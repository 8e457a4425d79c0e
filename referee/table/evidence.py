"""Turns the scanner's sightings into a match's gestures, and keeps the backs' secrets apart."""

from dataclasses import dataclass

from referee.rules.gestures import DeckChanged, DeckGone, Laid, Lifted, Swept
from referee.rules.moves import Card, Move, TopCard
from referee.table.match import Match
from referee.vision.sightings import BacksGone, BackShown, PickedUp, Placed, Sighting, TakenBack


@dataclass(frozen=True, slots=True)
class _Lying:
    card: Card
    step: int | None


class Evidence:
    """Lives as long as the camera: the table has cards on it between games too."""

    def __init__(self) -> None:
        self._heaps: dict[int, list[_Lying]] = {}
        self._last_removal: tuple[int, int | None] | None = None  # heap and step
        self._back: BackShown | None = None
        self._back_before: BackShown | None = None
        self._deck_gone = False
        self._deck_step: int | None = None
        self.turned_up: Placed | None = None  # a lone card laid between games, if it is still there

    def begin(self, match: Match, secrets: dict[int, Move], at: float) -> None:
        """Forgets the last game's steps, and tells the new one what tops the deck."""
        for heap in self._heaps.values():
            heap[:] = [_Lying(lying.card, None) for lying in heap]
        self._last_removal = self._deck_step = self.turned_up = None
        if self._back:
            self._tell_back(self._back, match, secrets, at, put_down=True)

    def take(
        self, sighting: Sighting, match: Match | None, secrets: dict[int, Move], at: float
    ) -> None:
        """`at` is the sighting's time in the match. With no match, the table is only followed."""
        match sighting:
            case Placed():
                self._placed(sighting, match, at)
            case TakenBack() | PickedUp():
                self._removed(sighting, match, at)
            case BackShown():
                self._back_shown(sighting, match, secrets, at)
            case BacksGone():
                self._back_before, self._back, self._deck_gone = self._back, None, True
                self._deck_step = match.observe(DeckGone(at=at)) if match else None

    def _placed(self, placed: Placed, match: Match | None, at: float) -> None:
        heap, reading = self._heaps.setdefault(placed.heap, []), placed.reading
        step = None
        if match is None:
            self.turned_up = placed if reading.sure and not heap else None
        elif placed.moved_from is not None:
            # Tidying the strip onto the pile is neither a take-back nor a play.
            source, removal = self._last_removal or (None, None)
            if source == placed.moved_from and removal is not None:
                match.withdraw({removal})
        elif not placed.there_at_start:
            rivals = tuple(card for card in reading.likeliest if card != reading.card)
            laid = Laid(
                at=at,
                card=reading.card,
                copies=placed.copies,
                onto=heap[-1].card if heap else None,
                rivals=() if reading.sure else rivals[:2],
                sure=reading.sure,
            )
            step = match.observe(laid)
        heap.append(_Lying(reading.card, step))

    def _removed(self, removed: TakenBack | PickedUp, match: Match | None, at: float) -> None:
        heap = self._heaps.get(removed.heap, [])
        top = heap.pop() if heap else None
        if isinstance(removed, PickedUp) or removed.uncovered is None:
            self._heaps.pop(removed.heap, None)
        if self.turned_up and self.turned_up.heap == removed.heap:
            self.turned_up = None
        if match is None:
            return
        laid = match.gesture(top.step) if top else None
        step = None
        if isinstance(removed, PickedUp):
            step = match.observe(Swept(at=at, top=top.card if top else None))
        elif isinstance(laid, Laid) and (match.was_refused(laid.step) or not laid.sure):
            match.withdraw({laid.step})
        else:
            card = laid.card if isinstance(laid, Laid) else removed.card
            bare = removed.uncovered is None
            step = match.observe(Lifted(at=at, card=card, laid=top and top.step, bare=bare))
        self._last_removal = removed.heap, step

    def _back_shown(
        self, back: BackShown, match: Match | None, secrets: dict[int, Move], at: float
    ) -> None:
        coded = back.serial is not None
        if coded and self._back and self._back.serial == back.serial:
            return  # seen again after the camera came back
        put_down = self._deck_gone or (coded and self._back is None)
        returned = coded and self._back_before and self._back_before.serial == back.serial
        if returned and match and match.gestures and match.gestures[-1].step == self._deck_step:
            match.withdraw({match.gestures[-1].step})  # a peek, not a draw
            put_down = True
        self._back_before, self._back, self._deck_gone = self._back, back, False
        if match:
            self._tell_back(back, match, secrets, at, put_down)

    def _tell_back(
        self, back: BackShown, match: Match, secrets: dict[int, Move], at: float, put_down: bool
    ) -> None:
        step = match.observe(DeckChanged(at=at, distinctive=back.distinctive, put_down=put_down))
        self._deck_step = None if put_down else step
        if back.card in match.game.counts:
            secrets[step] = TopCard(back.card)
