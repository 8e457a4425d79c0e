"""Random play at a rendered table, with the events that a watcher ought to report."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from random import Random
from typing import NamedTuple

from referee.printing import art
from referee.sim.scene import Scene, Spot, Timing
from referee.vision.sightings import BacksGone, BackShown, PickedUp, Placed, Sighting, TakenBack
from tests.vision.filming import Film

Event = tuple[object, ...]


class Expected(NamedTuple):
    event: Event
    gesture: str
    timing: Timing


class Slip(NamedTuple):
    at: float
    gesture: str
    expected: list[Event]
    seen: list[Event]


def event_of(sighting: Sighting) -> Event | None:
    match sighting:
        case Placed(reading=reading, moved_from=None):
            return "placed", reading.card, sighting.copies
        case Placed():
            return "moved", sighting.reading.card
        case TakenBack():
            return "taken", sighting.card, sighting.copies
        case PickedUp():
            return ("picked up",)
        case BackShown():
            return "back", sighting.serial, sighting.distinctive
        case BacksGone():
            return ("backs gone",)
    return None


@dataclass
class Soak:
    """One table. With `stills`, the watcher sees only a picture after each gesture."""

    seed: int
    rate: int = 15
    stills: bool = False
    expected: list[Expected] = field(default_factory=list)
    log: list[tuple[float, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._rng = rng = Random(self.seed)
        self.deck = art.DECKS[self.seed % len(art.DECKS)]
        self._coded = rng.random() < 0.5
        self._names = art.card_names(self.deck)
        self.scene = Scene(self.deck, rng, self._coded)
        self.film = Film(self.scene, self.deck, self.rate, self.stills)
        self._heaps: dict[Spot, list[list[str]]] = {"pile": [], "strip": []}
        self._serials = iter(rng.sample(range(4096), 4096))
        self._deck_size = 0
        self._back: Event | None = None

    def play(self, gestures: int) -> None:
        moves: dict[Callable[[float, int], tuple[str, Timing, list[Event]] | None], float] = {
            self._place: 60, self._draw: 12, self._shuffle: 1.5, self._take_back: 5,
            self._pick_up: 2, self._tidy_away: 3, self._nudge: 6, self._disturb: 7,
        }  # fmt: skip
        rng, t = self._rng, 1.0
        while len(self.log) < gestures:
            (move,) = rng.choices(list(moves), list(moves.values()))
            if (made := move(t, rng.randrange(8))) is None:
                continue
            gesture, timing, events = made
            self.log.append((t, gesture))
            self.expected += [Expected(event, gesture, timing) for event in events]
            # One player in five reaches in while the last one's hand is still leaving.
            hurried = rng.random() < 0.2 and not self.stills
            t = timing.clear + (rng.uniform(-0.1, 0.1) if hurried else rng.uniform(0.2, 1.5))
            self.film.run(t)
        self.film.run(t + 2)

    def slips(self) -> Iterator[Slip]:
        seen = [(event, each) for each in self.film.sightings if (event := event_of(each))]
        wanted, got = [each.event for each in self.expected], [event for event, _ in seen]
        for kind, a, b, c, d in SequenceMatcher(None, wanted, got, autojunk=False).get_opcodes():
            if kind != "equal":
                at = self.expected[a].timing.down if a < b else self.film.times[seen[c][1].frame]
                gesture = [name for began, name in self.log if began <= at][-1]
                yield Slip(at, gesture, wanted[a:b], got[c:d])

    def _place(self, t: float, seat: int) -> tuple[str, Timing, list[Event]]:
        rng = self._rng
        spot: Spot = "strip" if rng.random() < 0.12 else "pile"
        heap = self._heaps[spot]
        kind = rng.choices(("new", "twin", "old"), (72, 18, 10))[0] if len(heap) > 1 else "new"
        card = rng.choice(self._names) if kind == "new" else heap[-1 - (kind == "old")][-1]
        copies = rng.choices((1, 2, 3, 4), (80, 11, 6, 3))[0]
        # In two stills, a twin laid neatly cannot be told from a card that was pushed.
        neat = rng.random() < 0.15 and not (self.stills and heap and card == heap[-1][-1])
        knock = bool(heap) and rng.random() < 0.04
        timing = self.scene.place(t, [card] * copies, spot, seat, neat=neat, knock=knock)
        heap.append([card] * copies)
        gesture = f"{kind} x{copies} on {spot}{' neatly' * neat}{' with a knock' * knock}"
        return gesture, timing, [("placed", card, copies)]

    def _take_back(self, t: float, seat: int) -> tuple[str, Timing, list[Event]] | None:
        spot: Spot = self._rng.choice(("pile", "pile", "strip"))
        if not (heap := self._heaps[spot]):
            return None
        cards = heap.pop()
        event = ("taken", cards[-1], len(cards)) if heap else _removal(cards)
        return f"take back from {spot}", self.scene.take_back(t, spot, seat), [event]

    def _pick_up(self, t: float, seat: int) -> tuple[str, Timing, list[Event]] | None:
        spot: Spot = self._rng.choice(("pile", "strip"))
        cards = [card for placement in self._heaps[spot] for card in placement]
        self._heaps[spot] = []
        if not cards:
            return None
        return f"pick up {spot}", self.scene.pick_up(t, spot, seat), [_removal(cards)]

    def _tidy_away(self, t: float, seat: int) -> tuple[str, Timing, list[Event]] | None:
        if len(self._heaps["strip"]) != 1 or not self._heaps["pile"]:
            return None
        cards = self._heaps["strip"].pop()
        self._heaps["pile"].append(cards)
        events = [_removal(cards), ("moved", cards[-1])]
        return "strip to pile", self.scene.move(t, "strip", "pile", seat), events

    def _nudge(self, t: float, seat: int) -> tuple[str, Timing, list[Event]]:
        tidy = self._rng.random() < 0.4
        return "tidy" if tidy else "nudge", self.scene.nudge(t, "pile", seat, tidy=tidy), []

    def _disturb(self, t: float, seat: int) -> tuple[str, Timing, list[Event]]:
        scene = self.scene
        disturbances: dict[str, Callable[[], Timing]] = {
            "wave": lambda: scene.wave(t, seat, rest=self._rng.choice((0, 0.4, 1.2))),
            "lean": lambda: scene.lean(t, 0.5),
            "light": lambda: scene.switch_light(t),
            "bump": lambda: scene.bump(t),
        }
        name = self._rng.choice(list(disturbances))
        return name, disturbances[name](), []

    def _draw(self, t: float, seat: int) -> tuple[str, Timing, list[Event]] | None:
        if self._deck_size < 2:
            return self._shuffle(t, seat)
        return "draw", *self._new_back(t, seat, self._deck_size - 1)

    def _shuffle(self, t: float, seat: int) -> tuple[str, Timing, list[Event]] | None:
        if self.stills:
            return None
        gone: list[Event] = [("backs gone",)] if self._deck_size else []
        self._back = None
        timing, events = self._new_back(t, seat, self._deck_size + 20)
        return "shuffle", timing, gone + events

    def _new_back(self, t: float, seat: int, size: int) -> tuple[Timing, list[Event]]:
        marked = art.DISTINCTIVE.get(self.deck, ())
        card = self._rng.choice((*self._names, *marked * 5))
        serial = next(self._serials) if self._coded else None
        was, self._back, self._deck_size = self._back, ("back", serial, card in marked), size
        events = [] if self._back == was else [self._back]
        return self.scene.set_deck(t, card, serial, size, seat), events


def _removal(cards: list[str]) -> Event:
    return ("picked up",) if len(cards) > 1 else ("taken", cards[0], 1)
