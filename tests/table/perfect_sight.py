"""A scene that draws nothing, and reports each gesture as a faultless scanner would."""

from random import Random

from referee.sim.scene import Timing
from referee.sim.tables import MOST_PLAYERS, seat_players
from referee.sim.trial import trial
from referee.vision.sightings import BacksGone, BackShown, PickedUp, Placed, Reading, TakenBack

HEAPS = {"deck": 0, "pile": 1, "strip": 2}


class PerfectSight:
    def __init__(self, coded):
        self._coded, self._size, self._due = coded, 0, []
        self._heaps = {"pile": [], "strip": []}

    def see(self, now):
        ripe = [sighting for when, sighting in self._due if when <= now]
        self._due = self._due[len(ripe) :]
        return ripe

    def busy(self, now):
        return bool(self._due) and self._due[0][0] <= now

    def place(self, t, cards, spot="pile", seat=0, *, linger=None, knock=False):
        self._heaps[spot].append(reading := Reading(cards[-1], True))
        return self._report(t, spot, Placed, reading, len(cards), linger=linger or 0)

    def take_back(self, t, spot="pile", seat=0):
        heap = self._heaps[spot]
        return self._report(t, spot, TakenBack, heap.pop().card, heap[-1] if heap else None)

    def pick_up(self, t, spot="pile", seat=0):
        if len(self._heaps[spot]) < 2:
            return self.take_back(t, spot) if self._heaps[spot] else Timing(t, t)
        self._heaps[spot].clear()
        return self._report(t, spot, PickedUp)

    def move(self, t, source, target, seat=0):
        self._heaps[target].append(reading := self._heaps[source][-1])
        self.pick_up(t, source)
        return self._report(t, target, Placed, reading, moved_from=HEAPS[source])

    def set_deck(self, t, card, serial, size, seat=0):
        before, self._size = self._size, size
        if before and not 0 < size == before - 1:
            timing = self._report(t, "deck", BacksGone)
            t = timing.clear + 0.6
        if not size:
            return Timing(t, t)
        buddha = card == "buddha"
        told = (card, serial) if self._coded else (card if buddha else None, None)
        return self._report(t, "deck", BackShown, *told, buddha)

    def clear(self, t):
        return max(self.pick_up(t, "pile"), self.pick_up(t, "strip"))

    def wave(self, t, *_, **__):
        return Timing(t, t + 1)

    nudge = lean = switch_light = wave

    def _report(self, t, spot, kind, *fields, linger=0.0, **more):
        timing = Timing(t + 0.36, t + 0.7 + linger)
        sighting = kind(*fields, frame=0, at=timing.down, heap=HEAPS[spot], **more)
        self._due.append((timing.down + 0.3 + min(linger, 0.6), sighting))
        return timing


def perfect_trial(game, seed, habits, coded, afterwards=lambda box, players: None):
    sight, count = PerfectSight(coded), Random(seed).randint(2, MOST_PLAYERS)
    players = seat_players(game, count, seed, sight, habits, coded)
    return trial(players, sight.see, lambda box: afterwards(box, players))
