"""Teaches a deck at the camera: asks for each card, counts its copies, and tests the result."""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from referee.errors import BadInput
from referee.home import check_can_save, data_folder
from referee.pictures import encode_picture, load_picture, name_order
from referee.printing.art import DISTINCTIVE
from referee.table.commands import LessonAction
from referee.table.eye_reports import LessonProgress
from referee.vision import decks, teaching
from referee.vision.decks import TaughtDeck, is_back
from referee.vision.geometry import Image
from referee.vision.showings import Showing, Showings

LAST_COPIES_SECONDS = 3.0  # to wait for further copies of the last card


class Lesson:
    """With no `cards`, they are numbered as they come, until the lesson is stopped.

    Each picture is kept on disk as it is taken, so a lesson that is cut short carries on from
    there when it is begun again. A `recorded` lesson may open with its first card in view.
    """

    def __init__(self, deck: str, cards: Sequence[str], recorded: bool = False) -> None:
        self._name = decks.deck_folder(deck).name
        check_can_save()
        self._deck = decks.load_deck(deck) if decks.has_deck(deck) else None
        self._numbering = not cards
        self._wanted = _with_backs(decks.clean_names(cards), self._deck)
        self._drafts = data_folder() / "lessons" / self._name
        self._pictures: dict[str, Image] = {}
        self._copies: Counter[str] = Counter()
        self._read_drafts()
        self._queue = deque(card for card in self._wanted if card not in self._pictures)
        self._asked: list[str] = []  # and shown or skipped since
        self._faces: dict[str, str] = {}  # the card that each face shown was taken for
        self.showings = Showings(eager=recorded)
        self._shown_at: float | None = None
        self._paused = self._tested = self._saved = self._finished = False
        self.unsaved = ""  # why the disk refused the deck
        self._remark = "Carrying on. " if self._pictures else ""
        self._number_next()

    @property
    def progress(self) -> LessonProgress:
        card = self._queue[0] if self._queue and not self._finished else None
        if self._finished:
            say = self._remark
        elif self._paused:
            say = f"{self.unsaved} Then resume." if self.unsaved else "The lesson is paused."
        else:
            say = self._remark + (_prompt(card) if card else "Lay any more copies of that card.")
        total = len(self._wanted)
        copies = self._copies[self._asked[-1]] if self._asked else 0
        paused = self._paused and not self._finished
        done = total - len(self._queue)
        return LessonProgress(
            self._name, card, done, total, copies, paused, self._finished, say, self._saved
        )

    def see(self, pixels: Image, at: float, before_slow_work: Callable[[], None]) -> None:
        showing = self.showings.see(pixels, at)
        if self._paused or self._finished:
            self._shown_at = None
            return
        if showing or self._shown_at is None:
            self._shown_at = at
        if showing:
            self._take(showing)
        elif not self._queue and at - self._shown_at > LAST_COPIES_SECONDS:
            before_slow_work()
            self._conclude()

    def act(self, action: LessonAction) -> None:
        self._paused, self.unsaved = action == "pause", ""
        if action == "skip" and self._queue and not self._numbering:
            self._asked.append(self._queue.popleft())
            self._remark = ""
        elif action == "skip":
            self.end()
        elif action == "again" and self._asked:
            self._queue.appendleft(card := self._asked.pop())
            self._forget(card)
            self._remark = "Take it away. "
        elif action == "stop" and (self._numbering or self._saved):
            self.end()
        elif action == "stop":
            self._finish("The lesson has stopped. Teach the same deck to carry on from here.")

    def end(self) -> None:
        """No more cards will come, so make the deck from those that have."""
        self._tested = True
        self._conclude()
        if self.unsaved:
            self._finish(self.unsaved)

    def _take(self, showing: Showing) -> None:
        known = self._faces.get(showing.face)
        # Backs may well be alike: it is for the self-test to say so.
        if known and not (is_back(known) and self._queue and is_back(self._queue[0])):
            if not self._tested:
                self._keep(known, self._pictures[known], self._copies[known] + showing.copies)
        elif self._queue:
            card = self._faces[showing.face] = self._queue.popleft()
            self._keep(card, showing.picture, self._copies[card] or showing.copies)
            self._asked.append(card)
            self._remark = ""
            self._number_next()

    def _number_next(self) -> None:
        if self._numbering and not self._queue and not self._tested:
            known = {*self._wanted, *(self._deck.pictures if self._deck else ())}
            free = (f"card-{number}" for number in range(1, decks.MOST_CARDS + 1))
            if card := next((name for name in free if name not in known), None):
                self._wanted.append(card)
                self._queue.append(card)

    def _conclude(self) -> None:
        if not self._pictures:
            self._finish("No card was shown, so nothing has changed.")
            return
        deck = teaching.teach(self._name, self._pictures, onto=self._deck)
        # One showing may mean that nobody counted, so it leaves the game's own count alone.
        counted = {card: n for card, n in self._copies.items() if n > 1 and not is_back(card)}
        deck, alike = _without_alike_backs(replace(deck, copies={**deck.copies, **counted}))
        try:
            decks.save_deck(deck)
        except BadInput as trouble:  # the pictures may be nowhere but in memory
            self._paused, self.unsaved = True, str(trouble)
            return
        self._deck, self._saved = deck, True
        for card in self._pictures:
            self._drop_drafts(card)
        misshapen = teaching.misshapen(deck)
        doubts = [f"{one} and {other} look alike" for one, other in alike[:3]]
        doubts += [f"{card} is not the shape of the others" for card in misshapen[:3]]
        doubtful = list(dict.fromkeys([*(card for pair in alike for card in pair), *misshapen]))
        if doubtful and not self._tested:
            self._wanted, self._queue, self._asked = doubtful, deque(doubtful), []
            self._tested, self._faces, self._remark = True, {}, f"{'; '.join(doubts)}. "
            return
        say = f"Learned {len(self._pictures)} of the {len(deck.pictures)} cards in {deck.name}."
        if unseen := [card for card in self._wanted if card not in deck.pictures]:
            say += "" if self._numbering else f" Not shown: {', '.join(unseen[:8])}."
        verdict = f"Self-test: {'; '.join(doubts)}." if doubts else "Self-test passed."
        self._finish(f"{say} {verdict}")

    def _finish(self, say: str) -> None:
        self._finished, self._remark = True, say

    def _read_drafts(self) -> None:
        for path in sorted(self._drafts.glob("*.*.png"), key=name_order):
            card, copies = path.stem.rsplit(".", 1)
            if self._numbering and card not in self._wanted:
                self._wanted.append(card)
            with suppress(BadInput, ValueError):  # half written when the power went: ask again
                if card in self._wanted:
                    self._copies[card], self._pictures[card] = int(copies), load_picture(path)

    def _keep(self, card: str, picture: Image, copies: int) -> None:
        self._pictures[card], self._copies[card] = picture, copies
        self._drop_drafts(card)
        with suppress(OSError):  # saving the deck will report a full disk
            self._drafts.mkdir(parents=True, exist_ok=True)
            (self._drafts / f"{card}.{copies}.png").write_bytes(encode_picture(picture, "PNG"))

    def _forget(self, card: str) -> None:
        self._pictures.pop(card, None)
        self._copies.pop(card, None)
        self._faces = {face: taken for face, taken in self._faces.items() if taken != card}
        self._drop_drafts(card)

    def _drop_drafts(self, card: str) -> None:
        with suppress(OSError):
            for path in self._drafts.glob(f"{card}.*.png"):
                path.unlink()


def _with_backs(cards: list[str], taught: TaughtDeck | None) -> list[str]:
    """A new deck needs its back too, or the draw pile would pass for a strange card."""
    if taught or not cards:
        return cards
    marked = [f"back-{card}" for each in DISTINCTIVE.values() for card in each if card in cards]
    return list(dict.fromkeys([*cards, "back", *marked]))


def _without_alike_backs(deck: TaughtDeck) -> tuple[TaughtDeck, list[tuple[str, str]]]:
    """Backs that cannot be told apart give nothing away. Returns the other confusable pairs too."""
    pairs = teaching.confusable(deck)
    plain = [card for pair in pairs if all(map(is_back, pair)) for card in pair]
    pictures = {card: each for card, each in deck.pictures.items() if card not in plain}
    if plain:
        pictures["back"] = deck.pictures.get("back", deck.pictures[plain[0]])
    return replace(deck, pictures=pictures), [pair for pair in pairs if not {*pair} & {*plain}]


def _prompt(card: str) -> str:
    if not is_back(card):
        return f"Show {card}."
    face = card.partition("-")[2]
    return f"Show {face}, face down." if face else "Show any ordinary card, face down."
