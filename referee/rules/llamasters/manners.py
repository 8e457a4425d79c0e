"""Llamasters as the camera and the buttons show it."""

from referee.rules import moves
from referee.rules.draw_manners import DrawManners
from referee.rules.game import Duty, Verdict
from referee.rules.gestures import Gesture, Laid, Lifted, Swept, Tapped
from referee.rules.llamasters import cards, manners_magic, manners_transfers
from referee.rules.llamasters.cards import BUDDHA, KING, NO_PROBLLAMA, PRIORITY, SLOTH
from referee.rules.llamasters.manners_memo import TableMemo
from referee.rules.llamasters.state import State
from referee.rules.manners import (
    FORGOTTEN,
    LESS_LIKELY,
    OVERLOOKED,
    RARE,
    UNUSUAL,
    Reading,
    Readings,
)
from referee.rules.moves import UNSEEN, Move, Play, Player, cards_in
from referee.rules.words import name

NOTICING_SECONDS = 4.0  # from drawing the last Buddha to showing it
NUDGE = 0.1  # settles which guess stands when a tap never comes


class LlamastersManners(DrawManners[State, TableMemo]):
    blank = TableMemo()
    peril, distinctive, race_card = SLOTH, BUDDHA, cards.SMASH_IT
    knocks_out = True
    after_the_end = 0.0  # the last one out throws in their hand

    def read(self, state: State, memo: TableMemo, gesture: Gesture) -> Readings:
        card = gesture.card if isinstance(gesture, Laid) else None
        if memo.swapping and card not in cards.COLLECTIBLES:
            if card == memo.swapping:  # put back
                yield Reading(cost=LESS_LIKELY, memo=memo.but(swapping=None))
            return
        if not memo.paid:
            yield from super().read(state, memo, gesture)
        elif isinstance(gesture, Lifted) and gesture.card in cards.MAGIC:
            yield Reading()
        elif isinstance(gesture, Laid) and memo.paid[-1] in cards.AIMED_AT_A_CARD:
            yield from manners_magic.naming(state, memo, gesture)
        elif card in (*cards.COLLECTIBLES, *cards.MAGIC):
            yield from super().read(state, memo, gesture)

    def laid(self, state: State, memo: TableMemo, laid: Laid) -> Readings:
        duty = self.game.duty(state)
        assert duty
        optional = self.game.public(state).optional if state.tasks else ()
        forced = list(manners_transfers.laid(state, memo, laid, (*optional, duty)))
        if laid.card == NO_PROBLLAMA and state.actions:  # more likely an answer than a discard
            forced = [reading.but(cost=reading.cost + UNUSUAL) for reading in forced]
        yield from forced
        likelier = any(reading.cost < UNUSUAL for reading in forced) * (UNUSUAL + LESS_LIKELY)
        if any(task.kind == "discard" and task.source for task in optional):
            likelier = FORGOTTEN  # cards taken to be discarded are still to come
        memo = memo.but(shown=None) if laid.card != BUDDHA else memo
        for reading in self._by_choice(state, memo, laid, duty):
            yield reading.but(cost=reading.cost + likelier, memo=reading.memo or memo)

    def _by_choice(self, state: State, memo: TableMemo, laid: Laid, duty: Duty) -> Readings:
        card, player = laid.card, duty.player
        fell = memo.drew and memo.drew.player in state.out
        if card in (SLOTH, KING) and duty.kind == "answer":
            yield Reading((moves.Fall(player),), memo=memo.fallen())
            # The Sloth may only have been moved, and the King shown as it was flipped.
            yield (
                Reading((moves.Flip(player),), RARE) if card == KING else Reading(cost=LESS_LIKELY)
            )
        elif fell and (card == KING or (card == SLOTH and laid.onto)):
            after_the_hand = card == KING and memo.dumped_at is not None
            yield Reading(cost=RARE if after_the_hand else LESS_LIKELY)  # tidied away
        if card == SLOTH:
            if duty.kind != "answer":
                yield self.shown_at_once(memo, player, laid.at, UNUSUAL)
        elif card in cards.MAGIC or card in cards.COLLECTIBLES:
            yield from manners_magic.laid(state, memo, laid, duty)
        elif card == BUDDHA and (laid.copies > 1 or laid.onto in (None, BUDDHA)):
            yield from self._buddhas_shown(state, memo, laid)
        elif card in (NO_PROBLLAMA, PRIORITY):
            for owner, cost in self._interrupters(state, card, player):
                yield Reading((Play(owner, (card,)),) * laid.copies, cost, tap=owner)
        elif card in cards.TARGETED:
            for target in state.others(player):
                yield Reading((Play(player, (card,), target),) * laid.copies, tap=target)
        else:
            after = memo.but(handling="peek") if card == "oracle" else memo
            yield Reading((Play(player, (card,)),) * laid.copies, memo=after)

    def _interrupters(self, state: State, card: str, player: Player) -> list[tuple[Player, float]]:
        """Everyone in, with what it costs to suppose that the card was theirs."""
        everyone = [player, *state.others(player)]
        if card == PRIORITY or not state.actions:
            return [(owner, 0.0) for owner in everyone]
        action = state.actions[-1]
        last = action.answers[-1] if action.answers else action.player
        hit = {getattr(task, "victim", task.player) for task in state.tasks} | {action.player}
        return [(p, RARE if p == last else 0 if p in hit else NUDGE) for p in everyone]

    def _buddhas_shown(self, state: State, memo: TableMemo, laid: Laid) -> Readings:
        just_drew = memo.drew and laid.at - memo.drew.at < NOTICING_SECONDS and memo.drew.player
        for player in state.setup.players:
            earlier = memo.shown.cards if memo.shown and memo.shown.player == player else ()
            show = moves.Show(player, (*earlier, *laid.cards))
            cost = 0 if earlier or player == (just_drew or state.turn) else NUDGE
            yield Reading((show,), cost, memo.but(shown=show), tap=player)

    def tapped(self, state: State, memo: TableMemo, tap: Tapped) -> Readings:
        duty, player = self.game.duty(state), tap.player
        if duty is None:
            return
        if duty.player != player:
            if not state.begun:  # whoever draws first starts (M6)
                yield from self.tap_draws(memo, tap, LESS_LIKELY, (moves.SetTurn(player),))
        elif duty.kind == "answer":
            yield Reading((moves.Flip(player),), LESS_LIKELY)
            if player in state.flipped:  # a tap is too slight a sign to overturn that
                yield Reading((moves.Fall(player),), UNUSUAL, memo.fallen())
        elif duty.kind == "discard":
            yield Reading((moves.Discard(player, (UNSEEN,) * duty.count),), RARE)
        elif duty.kind == "turn" and not duty.count:
            yield Reading((moves.Pass(player),))
        elif duty.kind == "squat":
            yield Reading((moves.Squat(player),))
            yield from self.tap_draws(memo, tap, NUDGE)
        elif duty.kind != "race":
            yield from self.tap_draws(memo, tap, 0)

    def lifted(self, state: State, memo: TableMemo, lifted: Lifted) -> Readings:
        duty, card = self.game.duty(state), lifted.card
        if card == SLOTH and duty and duty.kind == "answer":
            yield Reading((moves.Flip(duty.player),))
            yield Reading(cost=LESS_LIKELY)
        elif card in (SLOTH, KING, *cards.MAGIC) or (memo.shown and card in memo.shown.cards):
            yield Reading(memo=memo.but(shown=None))
        elif card in cards.ACTIONS and state.pile[-1:] in ((card,), (UNSEEN,)):
            yield Reading(cost=LESS_LIKELY, memo=memo.but(swapping=card))
            yield Reading(cost=RARE)

    def swept(self, state: State, memo: TableMemo, swept: Swept) -> Readings:
        yield Reading()
        if (duty := self.game.duty(state)) and duty.kind == "answer":  # clearing up after a fall
            yield Reading((moves.Fall(duty.player),), -LESS_LIKELY, memo.fallen())

    def unseen(self, state: State, memo: TableMemo) -> Readings:
        duty = self.game.duty(state)
        if duty is None:
            return
        player = duty.player
        if memo.swapping:
            yield Reading(cost=OVERLOOKED, memo=memo.but(swapping=None))
        elif memo.promised:
            yield self.never_shown(memo, OVERLOOKED)
        elif memo.paid:
            yield from manners_magic.lapsed(memo, duty)
        elif duty.kind == "answer":
            cost = FORGOTTEN + LESS_LIKELY
            yield Reading((moves.Flip(player),), cost)
            yield Reading((moves.Fall(player),), cost, memo.fallen())
            yield Reading((moves.Use(player, cards.PROTECT),), cost)
            yield Reading((Play(player, (cards.GUARD,)),), FORGOTTEN + UNUSUAL, guess=True)
        elif duty.kind == "race":
            yield Reading((moves.Strikes(()),), UNUSUAL)
        elif duty.kind == "discard":
            yield Reading((moves.Discard(player, (UNSEEN,) * duty.count),), FORGOTTEN)
        elif duty.kind == "turn" and not duty.count:
            yield Reading((moves.Pass(player),), FORGOTTEN)
        else:
            yield self.missed_draw(memo, player)
            if duty.kind == "squat":
                yield Reading((moves.Squat(player),), RARE)

    def excused(
        self, state: State, move: Move, counted: bool, doubt: bool
    ) -> Verdict[State] | None:
        """A draw given to the wrong player leaves the wrong King flipped."""
        on_kings = isinstance(move, moves.Fall) or cards_in(move) == (cards.GUARD,)
        return super().excused(state, move, counted or on_kings, doubt)

    def prompt(self, state: State, memo: TableMemo) -> str:
        duty = self.game.duty(state)
        if duty is None:
            return ""
        who = name(duty.player)
        if memo.swapping:
            return f"{who}: lay a collectible for that card."
        if memo.paid:
            return f"{who}: show your Magic Card, or play on if that was a swap."
        if duty.kind == "answer" and duty.player in state.flipped:
            return f"{who}: play a Llama Guard, or lay down your King."
        if duty.kind == "answer":
            return f"{who}: play a Llama Guard, or flip your King and take the Sloth back."
        if duty.kind == "squat":
            return f"{duty.say} Tap after squats."
        if duty.kind == "turn" and not duty.count:
            return f"{duty.say} Tap to end the turn."
        if self.drawer(duty) and not memo.coded:
            return f"{duty.say} Tap for each draw."
        return duty.say
