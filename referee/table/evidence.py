"""Turns the scanner's sightings of face-up cards into a match's gestures."""

from dataclasses import dataclass

from referee.rules.gestures import Laid, Lifted, Swept
from referee.rules.moves import Card
from referee.table.match import Match
from referee.vision.sightings import PickedUp, Placed, ReadAgain, Sighting, TakenBack

MOST_RIVALS = 2


@dataclass(frozen=True, slots=True)
class _Lying:
    card: Card
    step: int | None = None  # the gesture that laid it, if it was seen to land in this game


@dataclass(frozen=True, slots=True)
class _Removal:
    top: _Lying
    in_play: bool  # not, say, a Drama player's face-up cards at the edge of the picture
    step: int | None


class Evidence:
    """Lives as long as the camera: the table has cards on it between games too."""

    def __init__(self) -> None:
        self._heaps: dict[int, list[_Lying]] = {}
        self._removals: dict[int, _Removal] = {}  # the latest from each heap
        self.turned_up: Placed | ReadAgain | None = None  # a lone card laid between games

    def begin(self) -> None:
        """Forgets the last game's steps."""
        for heap in self._heaps.values():
            heap[:] = [_Lying(lying.card) for lying in heap]
        self._removals, self.turned_up = {}, None

    def take(self, sighting: Sighting, match: Match | None, at: float) -> None:
        """`at` is the sighting's time in the match. With no match, the table is only followed."""
        match sighting:
            case Placed():
                heap, reading = self._heaps.setdefault(sighting.heap, []), sighting.reading
                step = self._placed(sighting, heap, match, at) if match else None
                if match is None:
                    self.turned_up = sighting if reading.sure and not heap else None
                heap.append(_Lying(reading.card, step))
            case ReadAgain():
                self._read_again(sighting, match)
            case TakenBack() | PickedUp():
                self._removed(sighting, match, at)

    def _placed(self, placed: Placed, heap: list[_Lying], match: Match, at: float) -> int | None:
        reading = placed.reading
        if placed.moved_from is not None and (moved := self._removals.pop(placed.moved_from, None)):
            match.withdraw({moved.step} if moved.step else ())
            if moved.in_play:  # tidying is neither a take-back nor a play
                return moved.top.step
        if not heap and self._put_back(reading.card, match):
            return None
        if heap and heap[-1].step and heap[-1].step == _refused(match, heap[-1].card):
            match.amend(heap[-1].step, insisted=True, confirmed=True)  # play goes on over it
        cards = [card for card in (reading.card, *reading.likeliest) if card in match.cards]
        if placed.there_at_start or not cards:
            return None
        card, *rivals = dict.fromkeys(cards)
        sure = reading.sure and card == reading.card
        laid = Laid(
            at=at,
            card=card,
            copies=placed.copies,
            onto=heap[-1].card if heap else None,
            rivals=() if sure else tuple(rivals[:MOST_RIVALS]),
            sure=sure,
        )
        return match.observe(laid)

    def _put_back(self, top: Card, match: Match) -> bool:
        """Whether a pile is back after its pick-up was refused or undone."""
        for heap, removal in self._removals.items():
            if removal.step and removal.top.card == top:
                gone = match.gesture(removal.step) is None
                if gone or removal.step == _refused(match, top):
                    match.withdraw({removal.step})
                    del self._removals[heap]
                    return True
        return False

    def _read_again(self, again: ReadAgain, match: Match | None) -> None:
        if heap := self._heaps.get(again.heap):
            heap[-1] = top = _Lying(again.reading.card, heap[-1].step)
            if match is None and len(heap) == 1:
                self.turned_up = again
            laid = match.gesture(top.step) if match and top.card in match.cards else None
            if match and isinstance(laid, Laid) and not laid.confirmed:
                match.amend(laid.step, card=top.card, sure=True, rivals=())

    def _removed(self, removed: TakenBack | PickedUp, match: Match | None, at: float) -> None:
        heap = self._heaps.get(removed.heap, [])
        if isinstance(removed, PickedUp) or removed.uncovered is None:
            self._heaps.pop(removed.heap, None)
        if self.turned_up and self.turned_up.heap == removed.heap:
            self.turned_up = None
        played_on = any(lying.step for lying in heap)
        top = heap.pop() if heap else _Lying(getattr(removed, "card", ""))
        if match:
            top = _Lying(top.card, top.step or _refused(match, top.card))  # from before a restart
            in_play = (
                played_on
                or bool(top.step)
                or match.game.public(match.line.state).pile[-1:] == (top.card,)
            )
            step = _removal(removed, top, match, at) if in_play else None
            self._removals[removed.heap] = _Removal(top, in_play, step)


def _removal(removed: TakenBack | PickedUp, top: _Lying, match: Match, at: float) -> int | None:
    laid = match.gesture(top.step)
    refused = isinstance(laid, Laid) and match.was_refused(laid.step)
    if isinstance(removed, PickedUp):
        match.withdraw({laid.step} if laid and refused else ())
        return match.observe(Swept(at=at, top=top.card))
    if isinstance(laid, Laid) and (refused or not (laid.sure or laid.confirmed)):
        match.withdraw({laid.step})  # to be put right, or shown again
        return None
    if top.step and not laid:  # an undone card has no effect left to take back
        return None
    card = laid.card if isinstance(laid, Laid) else removed.card
    return match.observe(Lifted(at=at, card=card, laid=top.step, bare=removed.uncovered is None))


def _refused(match: Match, top: Card) -> int | None:
    """The step of the latest card or pick-up, if it was refused and had this card on top."""
    last, refusal = match.last_card() or (None, None)
    own = last.card if isinstance(last, Laid) else last.top if isinstance(last, Swept) else None
    return last.step if last and refusal and own == top else None
