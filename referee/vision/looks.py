"""The evidence that can be called on when something on the table has changed."""

from dataclasses import dataclass, field

import cv2
import numpy as np

from referee.vision import hindsight
from referee.vision.backdrop import Backdrop
from referee.vision.geometry import Floats, Image, rectify
from referee.vision.motion import Motion, widened
from referee.vision.traces import Change, grown


@dataclass
class Look:
    """One frame, set beside the table as it last lay at rest."""

    before: Image
    now: Image
    motion: Motion
    backdrop: Backdrop
    frame: int
    stills: bool  # there are no frames between the two
    at_start: bool
    explained: list[Floats] = field(default_factory=list)  # cards whose change is accounted for
    _times: dict[bytes, float] = field(default_factory=dict)

    def change(self, quads: list[Floats], shift: Floats | None = None) -> Change:
        """Around these cards, leaving out what a hand hides. `shift` moves the earlier picture."""
        change = Change(self.before, self.now, quads, shift)
        if not self.stills and (hands := self.motion.hands(quads[:1])).any():
            enlarge = np.diag([*1 / self.motion.zoom, 1]).astype(np.float32)
            change.leave_out(change.window.cut(widened(hands, 1), enlarge) > 0)
        return change

    def is_held(self, quad: Floats) -> bool:
        return not self.stills and self.motion.holds(quad)

    def is_bare(self, quad: Floats) -> bool:
        if (bare := self.backdrop.is_bare(quad)) is not None:
            return bare
        # The place has never been seen without cards, so go by whether their outline has gone.
        return (self.change([quad]).share([quad], [grown(quad, -0.09)]) or 0) > 0.7

    def lay_there(self, quad: Floats, slack: int) -> bool:
        """Whether the earlier picture shows the same card within `slack` 28ths of its width."""
        earlier, later = (
            cv2.blur(rectify(picture, quad, (28 + 2 * rim, 40 + 2 * rim), (rim, rim)), (2, 2))
            for picture, rim in ((self.before, slack), (self.now, -2))
        )
        return bool(cv2.matchTemplate(earlier, later, cv2.TM_CCOEFF_NORMED).max() > 0.8)

    def changed_at(self, quad: Floats) -> float:
        """When this place first looked as it does now."""
        if self.stills or self.at_start:
            return self.motion.at
        if (key := quad.tobytes()) not in self._times:
            self._times[key] = hindsight.changed_at(self.motion, self.before, quad)
        return self._times[key]

    def saw_arrive(self, quad: Floats, since: float, beyond: float = 0.0) -> bool:
        """Whether the card now at `quad` was seen on its way there, from `beyond` widths off."""
        span = self._approach(quad, since)
        return not self.stills and hindsight.in_the_air(self.motion, self.now, quad, span, beyond)

    def saw_arrive_together(self, fan: list[Floats], since: float) -> bool | None:
        """Whether a fan's lowest card came with its top one; None if that could not be seen."""
        span = self._approach(fan[0], since)
        return None if self.stills else hindsight.carried_along(self.motion, self.now, fan, span)

    def saw_leave(self, quad: Floats, at: float, beyond: float = 0.0) -> bool:
        """Whether the card that lay at `quad` was seen being carried off, from time `at`."""
        span = at, at + 0.6
        return not self.stills and hindsight.in_the_air(
            self.motion, self.before, quad, span, beyond
        )

    def _approach(self, quad: Floats, since: float) -> tuple[float, float]:
        """When a card that landed here would have been on its way."""
        at = self.changed_at(quad)
        return max(at - 0.6, since), at
