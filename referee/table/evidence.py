"""Turns the scanner's sightings of face-up cards into a match's gestures."""

from dataclasses import dataclass

from referee.rules.gestures import Laid, Lifted, Swept
from referee.rules.moves import Card
from referee.table.match import Match
from referee.vision.sightings import PickedUp, Placed, ReadAgain, Sighting, TakenBack


@dataclass(frozen=True, slots=True)
class _Lying:
    card: Card
    step: int | None


class Evidence:
    """Lives as long as the camera: the table has cards on it between games too."""

    def __init__(self) -> None:
        self._heaps: dict[int, list[_Lying]] = {}
        self._removals: dict[int, int | None] = {}  # the latest step to take from each heap
        self.turned_up: Placed | None = None  # a lone card laid between games, if it is still there

    def begin(self) -> None:
        """Forgets the last game's steps."""
        for heap in self._heaps.values():
            heap[:] = [_Lying(lying.card, None) for lying in heap]
        self._removals, self.turned_up = {}, None

    def take(self, sighting: Sighting, match: Match | None, at: float) -> None:
        """`at` is the sighting's time in the match. With no match, the table is only followed."""
        match sighting:
            case Placed():
                self._placed(sighting, match, at)
            case ReadAgain():
                self._read_again(sighting, match)
            case TakenBack() | PickedUp():
                self._removed(sighting, match, at)

    def _placed(self, placed: Placed, match: Match | None, at: float) -> None:
        heap, reading = self._heaps.setdefault(placed.heap, []), placed.reading
        step = None
        if match is None:
            self.turned_up = placed if reading.sure and not heap else None
        elif placed.moved_from is not None:
            # Tidying the strip onto the pile is neither a take-back nor a play.
            if removal := self._removals.pop(placed.moved_from, None):
                match.withdraw({removal})
        elif not heap and (refused := _refused_sweep(match, reading.card)):
            match.withdraw({refused})  # the pile has been put back
        elif not placed.there_at_start:
            cards = [c for c in (reading.card, *reading.likeliest) if c in match.cards]
            card, *rivals = dict.fromkeys(cards or [reading.card])
            laid = Laid(
                at=at,
                card=card,
                copies=placed.copies,
                onto=heap[-1].card if heap else None,
                rivals=() if reading.sure else tuple(rivals[:2]),
                sure=reading.sure,
            )
            step = match.observe(laid) if cards else None
        heap.append(_Lying(reading.card, step))

    def _read_again(self, again: ReadAgain, match: Match | None) -> None:
        if heap := self._heaps.get(again.heap):
            heap[-1] = top = _Lying(again.reading.card, heap[-1].step)
            laid = match.gesture(top.step) if match else None
            if match and isinstance(laid, Laid) and not laid.confirmed:
                match.amend(laid.step, card=top.card, sure=True, rivals=())

    def _removed(self, removed: TakenBack | PickedUp, match: Match | None, at: float) -> None:
        heap = self._heaps.get(removed.heap, [])
        top = heap.pop() if heap else None
        if isinstance(removed, PickedUp) or removed.uncovered is None:
            self._heaps.pop(removed.heap, None)
        if self.turned_up and self.turned_up.heap == removed.heap:
            self.turned_up = None
        if match is None:
            return
        laid_at = top.step if top else None
        laid = match.gesture(laid_at)
        step = None
        if isinstance(laid, Laid) and match.was_refused(laid.step):
            match.withdraw({laid.step})
        elif isinstance(removed, TakenBack):
            if isinstance(laid, Laid) and not (laid.sure or laid.confirmed):
                match.withdraw({laid.step})  # to be shown again
            elif laid or not laid_at:  # an undone card has no effect left to take back
                card = laid.card if isinstance(laid, Laid) else removed.card
                bare = removed.uncovered is None
                step = match.observe(Lifted(at=at, card=card, laid=laid_at, bare=bare))
        if isinstance(removed, PickedUp):
            step = match.observe(Swept(at=at, top=top.card if top else None))
        self._removals[removed.heap] = step


def _refused_sweep(match: Match, top: Card) -> int | None:
    last, refusal = match.last_card() or (None, None)
    return last.step if isinstance(last, Swept) and refusal and last.top == top else None
