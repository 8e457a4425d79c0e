"""Manners of games with a draw pile that hides one kind of card which must be shown at once.

One draw can show in three ways: a tap, another back on the deck, and the face of that card.
"""

from typing import ClassVar, Literal, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from referee.rules.game import Duty, Verdict
from referee.rules.gestures import DeckChanged, DeckGone, Gesture, Laid, Tapped
from referee.rules.manners import (
    COINCIDENCE,
    FORGOTTEN,
    LESS_LIKELY,
    OVERLOOKED,
    RARE,
    UNUSUAL,
    Manners,
    Memo,
    Reading,
    Readings,
)
from referee.rules.moves import UNSEEN, Card, Draw, Move, Player, TopCard, cards_in
from referee.rules.places import DECK
from referee.rules.position import P

ECHO_SECONDS = 2.5  # between the signs of one draw
SHOWING_SECONDS = 3.0  # from a draw to its face, after which it may be the next player's
DEPOSIT = 0.2  # keeps a peril that has yet to be shown from being called

Sign = Literal["tap", "deck", "face"]


class Drew(Struct, frozen=True):
    player: Player
    at: float
    signs: frozenset[Sign]


class DrawMemo(Memo, frozen=True, kw_only=True):
    drew: Drew | None = None
    promised: bool = False  # that draw is taken for the peril, which has yet to be shown
    handling: Literal["", "shuffle", "peek", "lifted"] = ""  # of the deck, which is no draw
    coded: bool = False  # the camera tells backs apart, so draws need no tap


D = TypeVar("D", bound=DrawMemo)


class DrawManners(Manners[P, D]):
    peril: ClassVar[Card]
    distinctive: ClassVar[Card | None] = None  # the card whose back anyone can tell

    def drawer(self, duty: Duty | None) -> Player | None:
        """Who would be drawing, if anyone drew now."""
        return duty.player if duty and duty.kind in ("turn", "draw", "squat") else None

    def read(self, state: P, memo: D, gesture: Gesture) -> Readings:
        if isinstance(gesture, DeckChanged):
            memo = memo.but(coded=gesture.coded)
        extra = 0.0
        if memo.handling == "lifted" and not isinstance(gesture, DeckChanged | DeckGone):
            memo, extra = memo.but(handling=""), UNUSUAL  # so those cards never went back
        if isinstance(gesture, Tapped):
            yield from self._echo(memo, "tap", gesture.at, gesture.player)
        if isinstance(gesture, Laid) and gesture.card == self.peril and memo.promised:
            yield self._promise_kept(memo, gesture.at)
        elif isinstance(gesture, DeckChanged | DeckGone) or not memo.promised:
            for reading in super().read(state, memo, gesture):
                yield reading.but(cost=reading.cost + extra, memo=reading.memo or memo)

    def draws(self, memo: D, drew: Drew, cost: float, before: tuple[Move, ...] = ()) -> Readings:
        """A draw whose card has not been seen, and may yet turn out to be the peril."""
        memo, player = memo.but(drew=drew, handling=""), drew.player
        yield Reading((*before, Draw(player)), cost, memo)
        yield Reading((*before, Draw(player, self.peril)), cost + DEPOSIT, memo.but(promised=True))

    def tap_draws(
        self, memo: D, tap: Tapped, cost: float, before: tuple[Move, ...] = ()
    ) -> Readings:
        drew = Drew(tap.player, tap.at, frozenset({"tap"}))
        yield from self.draws(memo, drew, cost + LESS_LIKELY * memo.coded, before)

    def shown_at_once(self, memo: D, player: Player, at: float, cost: float) -> Reading:
        """The peril's face is the first sign of its draw."""
        if memo.coded or (cost and memo.drew and at - memo.drew.at < SHOWING_SECONDS):
            cost = FORGOTTEN + LESS_LIKELY
        memo = memo.but(drew=Drew(player, at, frozenset({"face"})), handling="shuffle")
        return Reading((Draw(player, self.peril),), cost, memo)

    def missed_draw(self, memo: D, player: Player) -> Reading:
        cost = OVERLOOKED if memo.coded else FORGOTTEN
        return Reading((Draw(player),), cost, memo.but(drew=None, handling=""), guess=True)

    def never_shown(self, memo: D, cost: float) -> Reading:
        """The table saw the peril, but the camera did not."""
        return Reading(cost=cost, memo=memo.but(promised=False, handling="shuffle"))

    def afresh(self, memo: D, told: Move) -> Memo:
        return self.blank.but(coded=memo.coded)

    def excused(self, state: P, move: Move, counted: bool, doubt: bool) -> Verdict[P] | None:
        named, copies = cards_in(move), state.cards.public.copies
        doubt = doubt or self.distinctive in named  # who drew that back is always a guess
        if not (counted and doubt):
            return None
        if any(state.pile.count(card) == copies.get(card, 0).bit_count() > 0 for card in named):
            return None  # the pile is there for all to see
        verdict = self.game.judge(state.but(insisting=True), move)
        return replace(verdict, state=verdict.state.but(insisting=False)) if verdict.legal else None

    def deck(self, state: P, memo: D, change: DeckChanged | DeckGone) -> Readings:
        if isinstance(change, DeckGone):
            yield from self._deck_gone(state, memo, change)
            return
        top: tuple[Move, ...] = ()
        if self.distinctive and (change.distinctive or state.cards.top):
            top = (TopCard(self.distinctive if change.distinctive else UNSEEN, public=True),)
        for reading in self._top_changed(state, memo, change):
            yield reading.but(moves=(*reading.moves, *top))

    def _deck_gone(self, state: P, memo: D, gone: DeckGone) -> Readings:
        drawer = self.drawer(self.game.duty(state))
        if drawer and state.size(DECK) == 1 and not memo.promised:
            drew = Drew(drawer, gone.at, frozenset({"deck"}))
            yield from self.draws(memo, drew, LESS_LIKELY * bool(memo.handling))
        if memo.handling == "peek":
            yield Reading(memo=memo.but(handling="lifted"))
        else:
            yield Reading(cost=RARE if drawer and state.size(DECK) and not memo.handling else 0)

    def _top_changed(self, state: P, memo: D, change: DeckChanged) -> Readings:
        still = memo.but(handling="")
        if change.put_down or (memo.handling == "lifted" and not change.coded):
            yield Reading(memo=still)
            return
        echoes = list(self._echo(memo, "deck", change.at))
        yield from echoes
        if memo.promised:
            return
        drawer = self.drawer(self.game.duty(state))
        if drawer:
            cost = LESS_LIKELY * bool(echoes or memo.handling)
            cost += UNUSUAL * (memo.handling == "lifted")
            yield from self.draws(memo, Drew(drawer, change.at, frozenset({"deck"})), cost)
        if memo.handling == "peek":
            yield Reading(memo=memo.but(handling="lifted"))
        elif memo.handling == "shuffle":
            yield Reading(cost=0 if drawer else RARE, memo=still)
        elif not (drawer or echoes):
            yield Reading(cost=OVERLOOKED, memo=memo)

    def _echo(self, memo: D, sign: Sign, at: float, player: Player | None = None) -> Readings:
        drew = memo.drew
        if drew is None or sign in drew.signs or player not in (None, drew.player):
            return
        # Whoever shows the peril has other things on their mind than a prompt tap.
        window = ECHO_SECONDS * (3 if sign == "tap" and drew.signs == {"face"} else 1)
        if at - drew.at <= window:
            drew = Drew(drew.player, drew.at, drew.signs | {sign})
            cost = 0 if memo.coded or at - drew.at > window / 2 else COINCIDENCE
            yield Reading(cost=cost, memo=memo.but(drew=drew))

    def _promise_kept(self, memo: D, at: float) -> Reading:
        assert memo.drew
        lateness = min(max(at - memo.drew.at - SHOWING_SECONDS, 0) / 2, RARE)
        return Reading(cost=lateness - DEPOSIT, memo=memo.but(promised=False, handling="shuffle"))
