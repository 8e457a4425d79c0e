"""Sorts a match's presses into the strikes of a race and ordinary taps.

A slap can beat the scanner, so a press first taken for a tap may turn out to be a strike. The
race is therefore worked out afresh from the recent presses whenever anything changes.
"""

from collections import deque
from dataclasses import dataclass

from referee.rules.gestures import Laid, Raced, Tapped
from referee.rules.moves import Player
from referee.table.match import Match
from referee.table.race import FALSE_START_SECONDS, RACE_SECONDS, Race

REMEMBERED_PRESSES = 128
BURST_SECONDS = 0.4  # with no camera, two players pressing this close together are racing
SLAP_SECONDS = 1.0  # a card that follows sooner than this does not end the race


@dataclass(slots=True, eq=False)
class _Press:
    player: Player
    at: float
    tapped: bool = False  # let go of, and not a long press
    step: int | None = None  # its Tapped gesture


class Presses:
    def __init__(self, match: Match) -> None:
        self._match = match
        self._presses: deque[_Press] = deque(maxlen=REMEMBERED_PRESSES)
        self._claimed: list[_Press] = []
        self._runners: tuple[Player, ...] = ()
        self._closed_at = 0.0
        self.race: Race | None = None  # the open race, or the last

    def press(self, player: Player, at: float, blind: bool) -> None:
        card, racing = self._match.manners.race_card, self.race and at < self.race.ends
        rival = next((press for press in reversed(self._presses) if press.player != player), None)
        self._presses.append(_Press(player, at))
        if blind and card and not racing and rival and abs(at - rival.at) < BURST_SECONDS:
            landed = min(at, rival.at) - 1e-6
            self._match.withdraw({press.step for press in self._since(landed) if press.step})
            self._match.observe(Laid(at=landed, card=card, confirmed=True))

    def tap(self, player: Player, at: float) -> None:
        """The press that began at `at` has ended as a short one."""
        for press in self._since(at):
            press.tapped |= (press.player, press.at) == (player, at)

    def struck(self, player: Player, at: float) -> bool:
        return any((press.player, press.at) == (player, at) for press in self._claimed)

    def update(self, now: float) -> None:
        self._sort_presses()
        if self._open(now):
            self._sort_presses()
        race = self.race
        if race and race.open and now >= race.closes:
            race.open, self._closed_at = False, now
            if race.times or race.ends == race.landed + RACE_SECONDS:
                started = self._match.gesture(race.step)
                at = started.at if started else race.landed
                self._match.observe(Raced(at=at, times=race.times))

    @property
    def racing(self) -> bool:
        return bool(self.race and self.race.open)

    @property
    def deadline(self) -> float | None:
        return self.race.closes if self.race and self.race.open else None

    def _open(self, now: float) -> bool:
        """Starts a race if the latest card calls for one."""
        match = self._match
        if self.racing:
            return False
        card, refusal = match.last_card() or (None, None)
        if card is None or refusal or (self.race and self.race.step == card.step):
            return False
        # Not the latest position: slaps taken for taps may have carried the game past the race.
        slappers = {p.player for p in self._since(card.at) if p.at < card.at + SLAP_SECONDS}
        slapped = len(slappers) > 1 or not slappers.isdisjoint(match.line.state.out)
        if (public := match.race_due_after(card.step, slapped)) is None:
            return False
        self._forget_race()
        self._runners = tuple(p for p in public.hands if p not in (*public.out, public.turn))
        stale = now - card.at > RACE_SECONDS and not self._since(card.at)
        self.race = Race(card.step, now if stale else card.at, self._runners)
        return True

    def _sort_presses(self) -> None:
        self._claimed = claimed = self._rerun_race()
        self._match.withdraw({press.step for press in claimed if press.step})
        for press in claimed:
            press.step = None
        for press in self._presses:
            if press.tapped and press.step is None and press not in claimed:
                press.step = self._match.observe(Tapped(at=press.at, player=press.player))

    def _rerun_race(self) -> list[_Press]:
        """Returns the presses that belong to the race."""
        old = self.race
        if old is None:
            return []
        if self._match.gesture(old.step) is None:  # undone, or taken back
            self._forget_race()
            return []
        self.race = race = Race(old.step, old.landed, self._runners)
        race.open = old.open
        for gesture in reversed(self._match.gestures):
            if gesture.at < race.landed + SLAP_SECONDS:
                break
            if isinstance(gesture, Laid):
                race.ends = min(race.ends, gesture.at - FALSE_START_SECONDS / 2)
        claimed = []
        for press in self._since(race.landed - FALSE_START_SECONDS):
            if race.claims(press.player, press.at):
                claimed.append(press)
            elif not race.open and press.at > self._closed_at:  # play has gone on
                race.ends = min(race.ends, press.at)
        return claimed

    def _forget_race(self) -> None:
        """Its slaps go too, or they would become taps."""
        kept = [press for press in self._presses if press not in self._claimed]
        self._presses = deque(kept, maxlen=REMEMBERED_PRESSES)
        self.race, self._claimed = None, []

    def _since(self, at: float) -> list[_Press]:
        return sorted((press for press in self._presses if press.at >= at), key=lambda p: p.at)
