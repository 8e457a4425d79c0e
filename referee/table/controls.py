"""What the buttons mean at each stage of the evening."""

import math

from referee.devices.buttons import CONTROL, Hold, Press, Release
from referee.devices.cues import Cue
from referee.rules.games import GAMES
from referee.rules.moves import Player
from referee.table import corrections
from referee.table.referee import Referee
from referee.table.sitting import Sitting

LEANING_SECONDS = 6.0  # held longer than this, a button is being leant on
COUNTING_SECONDS = 0.7  # between the control presses that answer a question
CONFIRMING_SECONDS = 10.0  # between the two long presses that put an unfinished game away
REMATCH_SECONDS = 2.0  # sooner than this after the end, a press was meant for the old game


class Controls:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._pressed_at: dict[int, float] = {}
        self._answer: tuple[int, int] | None = None  # the question, and the presses so far
        self._may_put_away_until = -math.inf
        self.deadline: float | None = None

    def take(self, action: Press | Hold | Release, now: float) -> None:
        referee, button = self._referee, action.button
        if isinstance(action, Press):
            self._pressed_at[button] = action.at
            if seated := self._seated(button, action.at):
                sitting, player = seated
                sitting.presses.press(player, sitting.clock(action.at), referee.blind)
        elif button not in self._pressed_at:
            return  # jammed since the start, or spent on a hold
        elif isinstance(action, Hold):
            self._held(button)
        elif button == CONTROL:
            del self._pressed_at[button]
            self._control_tapped(now)
        else:
            self._seat_released(action, self._pressed_at.pop(button), now)

    def settle(self, now: float) -> None:
        if self._answer and self.deadline is not None and now >= self.deadline:
            (number, presses), self._answer, self.deadline = self._answer, None, None
            sitting = self._referee.playing()
            if (question := sitting.standing.question) and question.number == number:
                corrections.answer(sitting, number, question.cards[:presses][-1])

    def _seated(self, button: int, at: float) -> tuple[Sitting, Player] | None:
        sitting = self._referee.sitting
        if sitting and sitting.attends(at):
            seats = sitting.opening.seats
            return next(((sitting, player) for player in seats if seats[player] == button), None)
        return None

    def _held(self, button: int) -> None:
        referee, pressed_at = self._referee, self._pressed_at[button]
        if button in referee.pairing.claimed:
            self._pair(button, pressed_at)
        elif button == CONTROL:
            self._control_held(pressed_at)
        elif button in referee.settings.seats and self._seating(pressed_at):
            referee.leave_seats({button})
            referee.announce(Cue.UNDO, f"{referee.settings.name(button)} has left.")
        else:
            return  # its release will say what it meant
        del self._pressed_at[button]

    def _seating(self, pressed_at: float) -> bool:
        """Whether a seat's press is about who plays the next game."""
        sitting = self._referee.sitting
        return sitting is None or sitting.seconds_over(pressed_at) > REMATCH_SECONDS

    def _pair(self, button: int, pressed_at: float) -> None:
        referee = self._referee
        if phone := referee.pairing.claimant(button, pressed_at):
            if button != CONTROL and self._seating(pressed_at):
                referee.take_seat(button)
            referee.pairing.grant(phone, button)
            whose = "the host" if button == CONTROL else referee.settings.name(button)
            referee.announce(Cue.SEAT, f"That phone is now {whose}'s.")

    def _seat_released(self, release: Release, pressed_at: float, now: float) -> None:
        if self._seating(pressed_at):
            self._referee.take_seat(release.button)
        elif seated := self._seated(release.button, pressed_at):
            sitting, player = seated
            at = sitting.clock(pressed_at)
            if not release.after_hold:
                self._referee.tapped(player, pressed_at)
            elif release.at - pressed_at < LEANING_SECONDS and not sitting.presses.struck(
                player, at
            ):
                sitting.claim_turn(player, now)

    def _control_tapped(self, now: float) -> None:
        referee, sitting = self._referee, self._referee.sitting
        if sitting is None or sitting.seconds_over(now) > REMATCH_SECONDS:
            referee.start(now)
        elif sitting.over:
            return
        elif sitting.paused:
            referee.pause(False)
        elif question := sitting.standing.question:
            self._answer = question.number, self._answer[1] + 1 if self._answer else 1
            self.deadline = now + COUNTING_SECONDS
        elif sitting.standing.foul:
            corrections.overrule(sitting)
        else:
            corrections.undo(sitting)

    def _control_held(self, at: float) -> None:
        referee, sitting = self._referee, self._referee.sitting
        if sitting and not (sitting.over or sitting.paused):
            self._may_put_away_until = -math.inf
            referee.pause(True)
        elif sitting and not sitting.over and at > self._may_put_away_until:
            # Whoever paused with a long press may well try another to go on.
            self._may_put_away_until = at + CONFIRMING_SECONDS
            referee.announce(Cue.PAUSE, "Tap to go on, or hold again to put this game away.")
        elif sitting or referee.awaits_start_card:
            referee.set_aside()
            referee.announce(Cue.PAUSE, f"That game is put away. {referee.prompt}")
        else:
            names = list(GAMES)
            referee.change(game=names[(names.index(referee.settings.game) + 1) % len(names)])
            referee.announce(Cue.SEAT, f"{referee.game.title}.")
