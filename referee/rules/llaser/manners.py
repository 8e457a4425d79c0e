"""Llaser Llamas as the camera and the buttons show it."""

from itertools import takewhile

from referee.rules.draw_manners import DrawManners, DrawMemo
from referee.rules.game import Duty
from referee.rules.gestures import Laid, Lifted, Swept, Tapped
from referee.rules.llaser.cards import LLAMAGEDDON, ULTIMATE, is_shield
from referee.rules.llaser.state import State
from referee.rules.manners import (
    FORGOTTEN,
    LESS_LIKELY,
    OVERLOOKED,
    RARE,
    STRAY_TAP,
    UNUSUAL,
    Memo,
    Reading,
    Readings,
)
from referee.rules.moves import Call, Draw, Move, Pass, Play, Player, SetCount, SetTurn
from referee.rules.words import name

SILENT_PASS = 1.5  # people say "no" to Llamageddon more readily than they tap


class TableMemo(DrawMemo, frozen=True, kw_only=True):
    called: frozenset[Player] = frozenset()  # since they last came down to one card
    maybe_out: Player | None = None  # by the count, though they never called


class LlaserManners(DrawManners[State, TableMemo]):
    blank = TableMemo()
    peril = LLAMAGEDDON
    needs_start_card = True

    def laid(self, state: State, memo: TableMemo, laid: Laid) -> Readings:
        duty, card = self.game.duty(state), laid.card
        memo = memo.but(maybe_out=None)
        assert duty
        if card == LLAMAGEDDON and state.drawer:
            yield Reading(cost=LESS_LIKELY)  # only moved
        elif card == LLAMAGEDDON:
            yield self.shown_at_once(memo, duty.player, laid.at, UNUSUAL * (duty.kind != "draw"))
        elif state.drawer:
            yield from self._answers(state, memo, laid)
        else:
            blocker = state.blocker if is_shield(card) else None
            if blocker:
                yield from self._plays(state, memo, Play(blocker, laid.cards), (), 0, blocker)
            opening = self._opening_draw(state, duty)
            if opening or duty.player != blocker:  # after a draw, it is too late to block
                cost = OVERLOOKED if opening and memo.coded else UNUSUAL * (duty.player == blocker)
                yield from self._plays(state, memo, Play(duty.player, laid.cards), opening, cost)

    def _answers(self, state: State, memo: TableMemo, laid: Laid) -> Readings:
        waiting = self._yet_to_answer(state)
        anyones = laid.card == ULTIMATE and all(state.size(player) > 1 for player in waiting)
        for place, player in enumerate(waiting):
            passes, play = tuple(map(Pass, waiting[:place])), Play(player, laid.cards)
            yield from self._plays(
                state, memo, play, passes, SILENT_PASS * place, None if anyones else player
            )

    def _plays(
        self,
        state: State,
        memo: TableMemo,
        play: Play,
        before: tuple[Move, ...],
        cost: float,
        tap: Player | None = None,
    ) -> Readings:
        """With plain backs, one forgotten tap would end Llast Llama a card early. So a last card
        counts only from someone who called."""
        player, left = play.player, state.size(play.player) - 1
        if state.llast and left == 0 and not (memo.coded or player in memo.called):
            yield Reading((*before, play), cost + FORGOTTEN, memo, tap)
            if not tap:
                moves, after = (Draw(player), play), memo.but(maybe_out=player)
                yield Reading(moves, cost + FORGOTTEN - LESS_LIKELY, after, guess=True)
            return
        yield Reading((*before, play), cost, memo.but(called=memo.called - {player}), tap)
        if state.llast and left == 1 and not tap:  # the call may come just before its card
            after = memo.but(called=memo.called | {player})
            yield Reading((play, Call(player)), cost, after, tap=player)

    def tapped(self, state: State, memo: TableMemo, tap: Tapped) -> Readings:
        duty, player = self.game.duty(state), tap.player
        if duty is None:
            if state.top == ULTIMATE:  # its owner's, though it was not needed
                yield Reading()
            return
        called = memo.but(called=memo.called | {player}, maybe_out=None)
        calling = state.llast and state.size(player) == 1 and player not in memo.called
        if calling:
            yield Reading((Call(player),), 0 if player == state.uncalled else UNUSUAL, called)
        cost = LESS_LIKELY * (player == state.uncalled)
        if duty.player != player:
            if state.llast and state.size(player) == 2 and not memo.coded:
                recount = SetCount(player, 1), Call(player)
                yield Reading(recount, STRAY_TAP + LESS_LIKELY, called, guess=True)
            if not state.drawer:  # the turn slipped unseen, if more taps say so
                for draw in self.tap_draws(memo, tap, STRAY_TAP + LESS_LIKELY, (SetTurn(player),)):
                    yield draw.but(guess=True)
        elif duty.kind in ("answer", "extra"):
            yield Reading((Pass(player),), cost)
        else:
            opening = () if memo.coded else self._opening_draw(state, duty)
            if opening:
                yield from self.tap_draws(memo, tap, cost, opening)
            yield from self.tap_draws(memo, tap, cost + LESS_LIKELY * bool(opening))

    def lifted(self, state: State, memo: TableMemo, lifted: Lifted) -> Readings:
        if lifted.card == LLAMAGEDDON:
            yield Reading()

    def swept(self, state: State, memo: TableMemo, swept: Swept) -> Readings:
        """Nobody clears the pile until the game is over."""
        yield Reading(cost=0 if state.over else STRAY_TAP)
        if state.drawer and not state.over:
            yield Reading(tuple(map(Pass, self._yet_to_answer(state))), UNUSUAL)

    def unseen(self, state: State, memo: TableMemo) -> Readings:
        duty = self.game.duty(state)
        if memo.promised:
            yield self.never_shown(memo, OVERLOOKED + RARE)
        elif duty and duty.kind in ("answer", "extra"):
            yield Reading((Pass(duty.player),), FORGOTTEN)
        elif duty and (state.llast or memo.coded):  # in Classic, a hand's size decides nothing
            yield self.missed_draw(memo, duty.player)

    def afresh(self, memo: TableMemo, told: Move) -> Memo:
        called = memo.called | {told.player} if isinstance(told, Call) else memo.called
        return super().afresh(memo, told).but(called=called)

    def prompt(self, state: State, memo: TableMemo) -> str:
        duty = self.game.duty(state)
        if duty is None:
            return ""
        if memo.maybe_out:
            who = name(memo.maybe_out)
            return f"{who}: tap to call Llast Llama, or clear the pile if you are out."
        if duty.kind in ("answer", "extra"):
            return f"{duty.say} Tap to pass."
        if memo.coded:
            return duty.say
        return f"{duty.say} Tap for each {'draw' if state.llast else 'extra draw'}."

    @staticmethod
    def _opening_draw(state: State, duty: Duty) -> tuple[Move, ...]:
        return (Draw(duty.player),) if duty.kind == "draw" and not state.llast else ()

    @staticmethod
    def _yet_to_answer(state: State) -> list[Player]:
        return [state.turn, *takewhile(lambda p: p != state.drawer, state.others(state.turn))]
