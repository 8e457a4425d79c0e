"""Works out which moves the gestures stand for, by keeping the few likeliest stories of the game.

A gesture alone is often ambiguous: the camera cannot see whose card it is, and people forget
taps. Each story pays for what it has to assume, and later gestures weed out the wrong ones.
"""

import heapq
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from referee.rules.game import Game, Verdict
from referee.rules.gestures import (
    Gesture,
    Glimpsed,
    Laid,
    Lifted,
    Raced,
    Refusable,
    Swept,
    Tapped,
    Told,
)
from referee.rules.manners import FORGOTTEN, LESS_LIKELY, RARE, STRAY_TAP, UNUSUAL, Manners, Reading
from referee.rules.moves import Overrule, Strikes
from referee.table.line import Basis, Entry
from referee.table.story import OwedTap, Story

STORIES = 24
CROWDING = 0.4  # counts against a story for each better one with the same outlook
FEW_STORIES = 5  # are kept however long they trail
MARGIN = 7.5  # a story this much costlier than the best is dropped
PATIENCE = 25.0  # so is one whose gaps to the best, gesture after gesture, add up to this
REPAIR_MARGIN = FORGOTTEN + LESS_LIKELY  # unseen moves are tried only this far behind the best
FOUL = 6.9  # a card that needs this much assumed to be legal is not legal
LEFT_STANDING = 1.5
EXCUSED = 1.25  # once a move has been guessed, a refusal that rests on it is only a hint
MOST_UNSEEN = 12  # moves in a row


@dataclass(frozen=True, slots=True)
class Outcome:
    stories: tuple[Story, ...]  # best first
    refusal: Verdict[Any] | None = None
    surprise: float = 0.0  # what the gesture added to the best cost
    without: tuple[int, tuple[Story, ...]] | None = None  # the last card, and the stories before

    @property
    def best(self) -> Story:
        return self.stories[0]


class Interpreter:
    def __init__(self, game: Game[Any], manners: Manners[Any, Any]) -> None:
        self._game = game
        self._manners = manners

    def follow(self, before: Outcome, gesture: Gesture) -> Outcome:
        floor = before.best.cost
        if isinstance(gesture, Told):
            # A correction is about the story on show, so it ends the rivalry.
            memo = self._manners.afresh(before.best.memo, gesture.move)
            stories = [replace(before.best, owed=(), spare=None, memo=memo)]
        else:
            stories = [aged for story in before.stories if (aged := story.aged(gesture))]
        limit = FOUL if isinstance(gesture, Refusable) else MARGIN
        told = self._search(stories, gesture, floor + limit)
        without, refusal = before.without, None
        over = self._game.duty(before.best.line.state) is None
        if over and isinstance(gesture, Laid | Lifted | Tapped):
            told.append(replace(before.best, cost=floor + self._manners.after_the_end))
        if isinstance(gesture, Lifted) and without and without[0] == gesture.laid:
            expected = any(story.cost <= floor for story in told)
            odds = STRAY_TAP if expected else UNUSUAL
            told += [replace(story, cost=story.cost + odds) for story in without[1]]
        if not told and isinstance(gesture, Refusable):
            stories = [story for story in stories if not story.needs_card]
            refusal, told = self._refuse(stories or [before.best], gesture)
        ranked = _ranked(told or stories or [before.best])
        if isinstance(gesture, Laid):
            without = gesture.step, tuple(story for story in stories if not story.needs_card)
        elif (last := ranked[0].line.entry) and last.step == gesture.step and last.say:
            without = None  # play has gone on, so lifting that card no longer takes it back
        return Outcome(ranked, refusal, ranked[0].cost - floor, without)

    def _search(self, stories: list[Story], gesture: Gesture, limit: float) -> list[Story]:
        """Cheapest first, trying the gesture after ever more moves that went unseen."""
        order = count()
        queue = [(story.cost, next(order), 0, story) for story in stories]
        heapq.heapify(queue)
        told: list[Story] = []
        repair_limit = limit
        while queue:
            _, _, depth, story = heapq.heappop(queue)
            for result in self._explain(story, gesture, as_it_stands=not depth):
                told.append(result)
                repair_limit = min(repair_limit, result.cost + REPAIR_MARGIN)
            if depth < MOST_UNSEEN and not isinstance(gesture, Lifted | Told):
                for reading in self._manners.unseen(story.line.state, story.memo):
                    if story.cost + reading.cost <= repair_limit and (
                        later := self._read(story, reading, gesture, "inferred")
                    ):
                        heapq.heappush(queue, (later.cost, next(order), depth + 1, later))
        return told if any(story.cost <= limit for story in told) else []

    def _explain(self, story: Story, gesture: Gesture, as_it_stands: bool) -> Iterator[Story]:
        if isinstance(gesture, Tapped) and (payment := story.paid(gesture)):
            paid, owed = payment
            if as_it_stands:
                yield paid
            if owed.needed and owed.in_time(gesture):
                return
        lapsed = story.lapsed(gesture)
        legal = [
            (reading, result)
            for reading in self._readings(story, gesture)
            # Assuming a move only to ignore the gesture explains nothing.
            if (as_it_stands or reading.moves or isinstance(gesture, Laid))
            and (result := self._read(lapsed, reading, gesture, "seen"))
        ]
        cheapest = min((reading.cost for reading, _ in legal), default=RARE)
        likely_taps = {r.tap for r, _ in legal if r.moves and r.cost < cheapest + RARE}
        for reading, result in legal:
            if isinstance(gesture, Laid) and reading.tap:
                result = result.owing(OwedTap(reading.tap, gesture, likely_taps != {reading.tap}))
            if not result.needs_card:
                yield replace(result, spare=None)
        if not as_it_stands:
            return
        if isinstance(gesture, Tapped):
            yield story.sparing(gesture, needs_card=cheapest < UNUSUAL)
        elif isinstance(gesture, Lifted) and not legal:
            yield replace(story, cost=story.cost + RARE)

    def _readings(self, story: Story, gesture: Gesture) -> Iterator[Reading]:
        if isinstance(gesture, Told):
            yield Reading((gesture.move,))
        elif isinstance(gesture, Raced):
            yield Reading((Strikes(gesture.times),))
        elif isinstance(gesture, Glimpsed):
            yield Reading()
        elif not isinstance(gesture, Laid) or self._game.duty(story.line.state):
            yield from self._manners.read(story.line.state, story.memo, gesture)

    def _read(self, story: Story, reading: Reading, gesture: Gesture, basis: Basis) -> Story | None:
        """The story with the reading's moves made, unless the rules refuse one."""
        line, cost = story.line, story.cost + reading.cost
        basis = "unknown" if reading.guess and basis != "overruled" else basis
        for move in reading.moves:
            verdict = self._game.judge(line.state, move)
            if not verdict.legal and basis == "seen":
                allowed = self._manners.excused(line.state, move, verdict.counted, story.doubt)
                if allowed is None:
                    return None
                assert not isinstance(move, Overrule)  # those are never refused
                verdict, move, cost = allowed, Overrule(move), cost + EXCUSED
            state, say = verdict.state, verdict.say
            if not verdict.legal:
                if basis != "overruled":
                    return None
                state = self._game.overrule(line.state, move)
                say = f"Allowed to stand, although: {say}"
            elif reading.say and move is reading.moves[-1]:
                say = reading.say
            line = line.then(Entry(gesture.step, move, say, verdict.rule, basis), state)
        return replace(
            story,
            line=line,
            memo=reading.memo or story.memo,
            cost=cost,
            doubt=story.doubt or reading.guess,
        )

    def _refuse(
        self, stories: list[Story], gesture: Refusable
    ) -> tuple[Verdict[Any] | None, list[Story]]:
        """Why the likeliest story cannot take the gesture, and the stories that go on from it."""
        refusals = (
            (story, reading, refusal)
            for story in stories
            for reading in self._readings(story, gesture)
            if (refusal := self._refusal(story.line.state, reading))
        )
        if (first := next(refusals, None)) is None:
            return None, stories
        best, reading, refusal = first
        forced = self._read(best, reading, gesture, "overruled") or best
        forced = replace(forced, doubt=True)
        if gesture.insisted or (isinstance(gesture, Swept) and refusal.counted and best.doubt):
            return None, [forced]
        if isinstance(gesture, Told):
            return refusal, stories
        # If play goes on over the card, either the camera missed its return or it stands.
        stands = isinstance(gesture, Swept) or in_question(gesture, refusal)
        odds = -LEFT_STANDING if stands else LEFT_STANDING
        return refusal, [*stories, replace(forced, cost=stories[0].cost + odds)]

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


def _ranked(stories: list[Story]) -> tuple[Story, ...]:
    """Best first. Variants of one turn of events make room for other turns."""
    stories = sorted(stories, key=lambda story: (round(story.cost, 3), bool(story.awaited)))
    variants: dict[Hashable, list[Story]] = {}
    kept: list[tuple[float, Story]] = []
    for story in stories:
        gap = story.cost - stories[0].cost
        if gap > MARGIN:
            break
        trailing = story.trailing + gap if gap > LESS_LIKELY / 2 else 0.0
        wanted = trailing <= PATIENCE or len(kept) < FEW_STORIES
        alike = variants.setdefault(story.outlook, [])
        if wanted and not any(story.line.state == other.line.state for other in alike):
            kept.append((gap + CROWDING * len(alike), replace(story, trailing=trailing)))
            alike.append(story)
    chosen = heapq.nsmallest(STORIES, range(len(kept)), key=lambda place: kept[place][0])
    return tuple(kept[place][1] for place in sorted(chosen))
