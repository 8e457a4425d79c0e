"""A game in progress: takes evidence as it comes, stores each change, and then calls it."""

import math

from referee.devices.cues import Cue
from referee.rules.games import game_named
from referee.rules.gestures import Laid, Lifted, Tapped, Told
from referee.rules.manners import FORGOTTEN, UNUSUAL
from referee.rules.moves import DropPlayer, Move, Player, SetTurn, Strikes
from referee.table.calls import Call, call_for, shared_start
from referee.table.interpreter import Outcome
from referee.table.journal import Journal, Revision, StoredGame
from referee.table.match import Match
from referee.table.presses import Presses
from referee.table.standing import standing_of

SECOND_THOUGHTS = 1.6  # seconds to wait for a card or tap that would tell another story
TOSS_UP_SECONDS = 8.0  # the same, for a win that rests on a tap with two meanings
TOSS_UP = 1.25  # the most that such a win leads by
IMPOSSIBLE_SECONDS = 5.0  # an impossible card that everyone sits looking at is a foul
REMINDER_SECONDS = 2.5
RESUME_GAP = 60.0


class Sitting:
    def __init__(self, journal: Journal, stored: StoredGame, now: float) -> None:
        self.number, self.opening = stored.number, stored.opening
        self.game = game_named(stored.setup.game)
        self.match = Match(
            self.game, stored.setup, stored.gestures, stored.called, stored.last_step
        )
        self.secrets: dict[int, Move] = dict(stored.secrets)
        self.presses = Presses(self.match)
        self.standing = standing_of(self.match)
        self.stood_on = list(self.match.gestures), self.standing.entries, dict(self.secrets)
        self.plain_top = False  # the deck shows a back that is known not to be the distinctive one
        self.paused = False
        self._journal = journal
        self._stored = stored.gestures, stored.called, stored.secrets
        self._origin = now - RESUME_GAP - (stored.gestures[-1].at if stored.gestures else 0)
        self._considered = self.match.outcome
        self._published: Outcome | None = None
        self._changed_at = self.clock(now)
        self._race_called: tuple[int, int] | None = None  # its step, and false starts so far
        self._reminded: tuple[int, str] | None = None
        self._ended_at: float | None = None
        self.deadline: float | None = None

    def clock(self, at: float) -> float:
        """The match's own time, which runs on across restarts."""
        return at - self._origin

    @property
    def over(self) -> bool:
        return self.standing.public.over

    @property
    def seats_left(self) -> set[int]:
        moves = (entry.move for entry in self.standing.entries)
        return {self.opening.seats[move.player] for move in moves if isinstance(move, DropPlayer)}

    def attends(self, at: float) -> bool:
        """Tidying up after the end is not play, but evidence from before it may still arrive."""
        return not self.paused and (self._ended_at is None or self.clock(at) < self._ended_at)

    def seconds_over(self, now: float) -> float:
        return 0.0 if self._ended_at is None else self.clock(now) - self._ended_at

    def tell(self, move: Move, now: float) -> None:
        self.match.observe(Told(at=self.clock(now), move=move))

    def claim_turn(self, player: Player, now: float) -> None:
        duty = self.standing.public.duty
        playing = player not in self.standing.public.out
        if duty and playing and (duty.player, duty.kind) != (player, "turn"):
            self.tell(SetTurn(player), now)

    def settle(self, now: float) -> list[Call]:
        """Brings the standing up to date, if it is time to, and returns what to announce."""
        at = self.clock(now)
        self.presses.update(at)
        if self.match.outcome is not self._considered:
            self._considered, self._changed_at = self.match.outcome, at
        wake = self._press_impossible_card(at)
        calls = self._race_calls()
        if (racing := self.presses.deadline) is not None:
            wake = racing
        elif (pause := self._second_thoughts()) and at < (ripe := self._changed_at + pause):
            wake = ripe
        else:
            calls += self._publish(at)
            if (due := self._reminder_due()) is not None and at >= due:
                self._reminded = self.standing.awaited
                calls.append(Call(Cue.TICK, self.standing.prompt, noteworthy=True))
            elif wake is None:
                wake = due
        self.deadline = None if wake is None else wake + self._origin + 1e-6
        return calls

    def _publish(self, at: float) -> list[Call]:
        if self._published is self.match.outcome:
            return []
        self._published = self.match.outcome
        before, self.standing = self.standing, standing_of(self.match)
        if not self.over:
            self._ended_at = None
        elif self._ended_at is None:
            self._ended_at = at
        self.stood_on = list(self.match.gestures), self.standing.entries, dict(self.secrets)
        self._store()
        call = call_for(before, self.standing, self.opening.names)
        return [call] if call else []

    def _reminder_due(self) -> float | None:
        """A tap that is late is asked for aloud, once."""
        awaited = self.standing.awaited
        return (
            self._changed_at + REMINDER_SECONDS if awaited not in (None, self._reminded) else None
        )

    def _second_thoughts(self) -> float:
        """Seconds before calling a win that may be none, or an odd tap or lift."""
        outcome, last = self.match.outcome, self.match.gestures[-1:]
        if not last or last[0] in self.stood_on[0] or isinstance(last[0], Told):
            return 0
        going_on = next((each for each in outcome.stories if self.game.duty(each.line.state)), None)
        gap = round(going_on.cost - outcome.best.cost, 3) if going_on else math.inf
        if going_on is not outcome.best and gap <= FORGOTTEN:
            toss_up = gap < TOSS_UP and list(map(type, self.match.gestures[-2:])) == [Tapped, Laid]
            return 0 if self.over else TOSS_UP_SECONDS if toss_up else SECOND_THOUGHTS
        odd = isinstance(last[0], Tapped | Lifted) and outcome.surprise >= UNUSUAL
        return SECOND_THOUGHTS if odd else 0

    def _press_impossible_card(self, at: float) -> float | None:
        """Returns when to look again."""
        outcome = self.match.outcome
        laid = self.match.gestures[-1] if outcome.refusal else None
        if not isinstance(laid, Laid) or laid.confirmed or not laid.sure:
            return None
        doubt = all(story.doubt for story in outcome.stories[:2])  # with the card, and without
        if doubt or not (outcome.refusal and outcome.refusal.counted):
            return None
        if at < laid.at + IMPOSSIBLE_SECONDS:
            return laid.at + IMPOSSIBLE_SECONDS
        self.match.amend(laid.step, confirmed=True)
        return None

    def _race_calls(self) -> list[Call]:
        race = self.presses.race
        if race is None or not race.open:
            return []
        calls = []
        if self._race_called is None or self._race_called[0] != race.step:
            self._race_called = race.step, 0
            calls.append(Call(Cue.RACE, "Smash it! Slap your button."))
        if early := race.false_starts[self._race_called[1] :]:
            self._race_called = race.step, len(race.false_starts)
            who = " and ".join(self.opening.names[player] for player in early)
            calls.append(Call(Cue.FALSE_START, f"{who}: too early, so locked out for a second."))
        return calls

    def _reactions(self) -> dict[Player, tuple[float, ...]]:
        reactions: dict[Player, tuple[float, ...]] = {}
        for entry in self.standing.entries if self.over else ():
            for player, ms in entry.move.times if isinstance(entry.move, Strikes) else ():
                reactions[player] = (*reactions.get(player, ()), ms)
        return reactions

    def _store(self) -> None:
        gestures, entries, secrets = self._stored
        new_gestures, new_entries, new_secrets = self.stood_on
        gestures_kept = shared_start(gestures, new_gestures)
        entries_kept = shared_start(entries, new_entries)
        if gestures_kept == len(gestures) == len(new_gestures) and entries == new_entries:
            return
        revision = Revision(
            gestures_kept,
            entries_kept,
            tuple(new_gestures[gestures_kept:]),
            tuple(new_entries[entries_kept:]),
            {step: move for step, move in new_secrets.items() if step not in secrets},
        )
        winners = self.standing.public.winners if self.over else None
        self._journal.append(self.number, revision, winners, self._reactions())
        self._stored = self.stood_on
