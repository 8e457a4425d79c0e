"""How a table of simulated people behaves. Chances are for each opportunity."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Habits:
    pause: tuple[float, float] = (0.7, 2.2)  # seconds from one hand leaving to the next coming
    distracted: float = 0.06  # a passing hand, a shadow, a lamp or a nudge between plays
    lingers: float = 0.0  # a hand left on the card for a second or more
    knocks: float = 0.0  # the pile, as a card lands
    forgets: float = 0.0  # a tap
    jumps: float = 0.0  # the start of a race
    regrets: float = 0.0  # a legal card, taken back and played again
    fouls: float = 0.0


TIDY = Habits()
SLOPPY = Habits(
    pause=(0.15, 1.2),
    distracted=0.12,
    lingers=0.08,
    knocks=0.1,
    forgets=0.05,
    jumps=0.1,
    regrets=0.02,
    fouls=0.04,
)
