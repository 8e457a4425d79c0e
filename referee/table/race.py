"""A strike race, judged from the kernel's timestamps alone."""

from collections.abc import Collection

from referee.rules.moves import Player
from referee.table.views import RaceView, Strike

RACE_SECONDS = 3.0  # M35
FALSE_START_SECONDS = 0.5  # a press this long before the card landed belongs to its race
LOCKOUT_SECONDS = 1.0
MASHING_SECONDS = 0.6  # a press this soon after the same player's last is part of the same slap
DELIVERY_SECONDS = 0.12  # an earlier edge may still be on its way


class Race:
    def __init__(self, step: int, landed: float, runners: Collection[Player]) -> None:
        """The race is settled once all `runners` have struck; anyone else may strike too."""
        self.step = step
        self.landed = landed
        self.ends = landed + RACE_SECONDS  # sooner, if play goes on
        self.open = True
        self._runners = tuple(runners)
        self._struck: dict[Player, float] = {}
        self._jumped: dict[Player, float] = {}
        self._last_press: dict[Player, float] = {}

    def claims(self, player: Player, at: float) -> bool:
        """Takes in a press, and says whether it was part of the race rather than a tap."""
        mashed = at - self._last_press.get(player, float("-inf")) < MASHING_SECONDS
        if player in self._struck:
            claimed = mashed
        elif at < self.landed:
            claimed = at >= self.landed - FALSE_START_SECONDS
            if claimed:
                self._jumped.setdefault(player, at)
        else:
            claimed = at <= self.ends
            locked_out = player in self._jumped and at < self._jumped[player] + LOCKOUT_SECONDS
            if claimed and not locked_out:
                self._struck[player] = at
        if claimed:
            self._last_press[player] = at
        return claimed

    @property
    def closes(self) -> float:
        strikes = [self._struck.get(runner, self.ends) for runner in self._runners]
        return max(strikes, default=self.ends) + DELIVERY_SECONDS

    @property
    def times(self) -> tuple[tuple[Player, float], ...]:
        """Milliseconds after the landing, first to last."""
        struck = sorted(self._struck.items(), key=lambda strike: strike[1])
        return tuple((player, round((at - self.landed) * 1000, 3)) for player, at in struck)

    @property
    def false_starts(self) -> tuple[Player, ...]:
        return tuple(self._jumped)

    def view(self) -> RaceView:
        waiting = tuple(runner for runner in self._runners if runner not in self._struck)
        return RaceView(
            open=self.open,
            strikes=Strike.ranked(self.times),
            false_starts=self.false_starts,
            abstained=() if self.open else waiting,
        )
