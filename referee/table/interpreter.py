"""Works out which moves the gestures stand for, by keeping the few likeliest stories of the game.

A gesture alone is often ambiguous: the camera cannot see whose card it is, and people forget
taps. Each story pays for what it has to assume, and later gestures weed out the wrong ones.
"""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from referee.rules.game import Game, Verdict
from referee.rules.gestures import Gesture, Laid, Lifted, Raced, Tapped, Told
from referee.rules.manners import FORGOTTEN, UNUSUAL, Manners, Memo, Reading
from referee.rules.moves import Player, Strikes
from referee.table.line import Basis, Entry, Line

STORIES = 20
MARGIN = 7.5  # a story this much costlier than the best is dropped
PATIENCE = 8  # so is one that has trailed by a forgotten tap for this many gestures
STRAY_TAP = 4.0
FOUL = 6.9  # a card that needs this much assumed to be legal is not legal
LEFT_STANDING = 1.5
MOST_UNSEEN = 12  # moves in a row

EARLY_TAP_SECONDS = 1.5  # a tap may come this long before its card
LATE_TAP_SECONDS = 2.5  # or this long after it, even if play has gone on meanwhile


@dataclass(frozen=True, slots=True)
class OwedTap:
    player: Player
    laid: Laid
    needed: bool  # False when it could only be this player


@dataclass(frozen=True, slots=True)
class Story:
    line: Line
    memo: Memo
    cost: float = 0.0
    owed: tuple[OwedTap, ...] = ()
    spare: Tapped | None = None  # a tap with no meaning yet: its card may be on the way
    needs_card: bool = False  # the spare tap has a plain meaning unless that card comes
    guessed: frozenset[int] = frozenset()  # steps whose tap never came
    doubt: bool = False  # something was assumed, so counting proves nothing
    trailing: int = 0
    without: "tuple[int, Story] | None" = None  # the last card's step, and the story before it

    @property
    def awaited(self) -> OwedTap | None:
        return next((tap for tap in self.owed if tap.needed), None)


@dataclass(frozen=True, slots=True)
class Outcome:
    stories: tuple[Story, ...]  # best first
    refusal: Verdict[Any] | None = None
    surprise: float = 0.0  # what the gesture added to the best cost

    @property
    def best(self) -> Story:
        return self.stories[0]


class Interpreter:
    def __init__(self, game: Game[Any], manners: Manners[Any]) -> None:
        self._game = game
        self._manners = manners

    def follow(self, before: Outcome, gesture: Gesture) -> Outcome:
        floor = before.best.cost
        if isinstance(gesture, Told):
            # A correction is about the story on show, so it ends the rivalry.
            stories = [replace(before.best, owed=(), spare=None, memo=Memo())]
        else:
            aged = (_aged(story, gesture) for story in before.stories)
            stories = [story for story in aged if story]
        limit = FOUL if isinstance(gesture, Laid | Told) else 2 * MARGIN
        told = self._search(stories, gesture, floor + limit)
        refusal = None
        if not told and isinstance(gesture, Laid | Told):
            stories = [story for story in stories if not story.needs_card]
            refusal, told = self._refuse(stories or [before.best], gesture)
        ranked = _ranked(told or stories or [before.best])
        return Outcome(ranked, refusal, ranked[0].cost - floor)

    def _search(self, stories: list[Story], gesture: Gesture, limit: float) -> list[Story]:
        """Cheapest first, trying the gesture after ever more moves that went unseen."""
        order = count()
        queue = [(story.cost, next(order), 0, story) for story in stories]
        heapq.heapify(queue)
        told: list[Story] = []
        while queue and queue[0][0] <= limit:
            _, _, depth, story = heapq.heappop(queue)
            for result in self._explain(story, gesture, as_it_stands=not depth):
                if result.cost <= limit:
                    limit = min(limit, result.cost + MARGIN) if told else result.cost + MARGIN
                    told.append(result)
            if depth < MOST_UNSEEN and not isinstance(gesture, Lifted):
                for reading in self._manners.unseen(story.line.state, story.memo):
                    if story.cost + reading.cost <= limit and (
                        later := self._read(story, reading, gesture, "inferred")
                    ):
                        later = replace(later, doubt=story.doubt or reading.cost >= UNUSUAL)
                        heapq.heappush(queue, (later.cost, next(order), depth + 1, later))
        return told

    def _explain(self, story: Story, gesture: Gesture, as_it_stands: bool) -> Iterator[Story]:
        if isinstance(gesture, Tapped) and (settled := _settled(story, gesture)):
            if as_it_stands:
                yield settled
            return
        lapsed = _lapsed(story, gesture)
        legal = [
            (reading, result)
            for reading in self._readings(story, gesture)
            # Assuming a move only to ignore the gesture explains nothing.
            if (as_it_stands or reading.moves or reading.memo)
            and (result := self._read(lapsed, reading, gesture, "seen"))
        ]
        contested = len({reading.tap for reading, _ in legal}) > 1
        for reading, result in legal:
            if isinstance(gesture, Laid):
                result = replace(result, without=(gesture.step, replace(story, without=None)))
                if reading.tap:
                    result = _owing(result, OwedTap(reading.tap, gesture, contested))
            if not result.needs_card:
                yield replace(result, spare=None)
        if not as_it_stands:
            return
        if isinstance(gesture, Tapped):
            plain = any(reading.cost < UNUSUAL for reading, _ in legal)
            yield replace(story, cost=story.cost + STRAY_TAP, spare=gesture, needs_card=plain)
        elif isinstance(gesture, Lifted):
            if story.without and story.without[0] == gesture.laid:
                yield replace(story.without[1], cost=story.cost + UNUSUAL)
            elif not legal:
                yield story

    def _readings(self, story: Story, gesture: Gesture) -> Iterator[Reading]:
        if isinstance(gesture, Told):
            yield Reading((gesture.move,))
        elif isinstance(gesture, Raced):
            yield Reading((Strikes(gesture.times),))
        else:
            yield from self._manners.read(story.line.state, story.memo, gesture)

    def _read(self, story: Story, reading: Reading, gesture: Gesture, basis: Basis) -> Story | None:
        """The story with the reading's moves made, unless the rules refuse one."""
        line = story.line
        for move in reading.moves:
            verdict = self._game.judge(line.state, move)
            state = verdict.state
            if not verdict.legal:
                if basis != "overruled":
                    return None
                state = self._game.overrule(line.state, move)
            say = verdict.say if verdict.legal else f"Allowed to stand, although: {verdict.say}"
            line = line.then(Entry(gesture.step, move, say, verdict.rule, basis), state)
        return replace(
            story,
            line=line,
            memo=reading.memo or story.memo,
            cost=story.cost + reading.cost,
            without=None if reading.moves else story.without,
        )

    def _refuse(
        self, stories: list[Story], gesture: Laid | Told
    ) -> tuple[Verdict[Any] | None, list[Story]]:
        """Why the best story cannot take the gesture, and the stories that go on from there."""
        best = stories[0]
        for reading in self._readings(best, gesture):
            if refusal := self._refusal(best.line.state, reading):
                break
        else:
            return None, stories
        forced = self._read(best, reading, gesture, "overruled") or best
        forced = replace(forced, doubt=True, without=(gesture.step, best))
        if gesture.insisted:
            return None, [forced]
        if isinstance(gesture, Told):
            return refusal, stories
        # If play goes on over the card, either the camera missed its return or it stands.
        odds = -LEFT_STANDING if in_question(gesture, refusal) else LEFT_STANDING
        return refusal, [*stories, replace(forced, cost=best.cost + odds)]

    def _refusal(self, state: Any, reading: Reading) -> Verdict[Any] | None:
        for move in reading.moves:
            verdict = self._game.judge(state, move)
            if not verdict.legal:
                return verdict
            state = verdict.state
        return None


def in_question(laid: Laid, refusal: Verdict[Any] | None) -> bool:
    """An unsure or impossible card is first a question, and a foul only once confirmed."""
    return not laid.confirmed and (not laid.sure or bool(refusal and refusal.counted))


def _aged(story: Story, gesture: Gesture) -> Story | None:
    """The story at the gesture's time; None if it was counting on a card that has not come."""
    if story.spare and not (
        isinstance(gesture, Laid) and gesture.at - story.spare.at <= EARLY_TAP_SECONDS
    ):
        return None if story.needs_card else replace(story, spare=None)
    return story


def _owing(story: Story, tap: OwedTap) -> Story:
    if story.spare and story.spare.player == tap.player:
        return replace(story, cost=story.cost - STRAY_TAP, spare=None, needs_card=False)
    return replace(story, owed=(*story.owed, tap))


def _settled(story: Story, tap: Tapped) -> Story | None:
    """The story with this tap taken as the one it was owed. Taps owed before it are missed."""
    for index, owed in enumerate(story.owed):
        if owed.player == tap.player and (owed.needed or _in_time(owed, tap)):
            return replace(_missing(story, story.owed[:index]), owed=story.owed[index + 1 :])
    return None


def _lapsed(story: Story, gesture: Gesture) -> Story:
    """Play has gone on, so the taps that are overdue will not come."""
    if not story.owed:
        return story
    waits = isinstance(gesture, Laid)
    owed = tuple(tap for tap in story.owed if waits and _in_time(tap, gesture))
    return replace(_missing(story, tuple(set(story.owed) - set(owed))), owed=owed)


def _in_time(tap: OwedTap, gesture: Gesture) -> bool:
    return gesture.at - tap.laid.at <= LATE_TAP_SECONDS


def _missing(story: Story, taps: tuple[OwedTap, ...]) -> Story:
    steps = {tap.laid.step for tap in taps if tap.needed}
    return replace(
        story,
        cost=story.cost + FORGOTTEN * len(steps),
        guessed=story.guessed | steps,
        doubt=story.doubt or bool(steps),
    )


def _ranked(stories: list[Story]) -> tuple[Story, ...]:
    stories = sorted(stories, key=lambda story: (round(story.cost, 3), bool(story.awaited)))
    kept: list[Story] = []
    for story in stories:
        gap = story.cost - stories[0].cost
        trailing = story.trailing + 1 if gap >= FORGOTTEN - UNUSUAL else 0
        if gap > MARGIN or len(kept) == STORIES:
            break
        if trailing <= PATIENCE and not any(_alike(story, other) for other in kept):
            kept.append(replace(story, trailing=trailing))
    return tuple(kept)


def _alike(one: Story, other: Story) -> bool:
    return bool(
        (one.memo, one.owed, one.spare) == (other.memo, other.owed, other.spare)
        and one.line.state == other.line.state
    )
