"""Llamasters with every card known: what the bots choose, and what the action cards do."""

from collections import Counter
from collections.abc import Iterator
from typing import NoReturn

from referee.rules import moves
from referee.rules.llamasters import cards
from referee.rules.llamasters.cards import (
    ACTIONS,
    BUDDHA,
    COLLECTIBLES,
    GUARD,
    KING,
    NO_PROBLLAMA,
    PRIORITY,
    PROTECT,
    SLOTH,
)
from referee.rules.moves import Activate, Move, Play, Player
from referee.rules.places import DECK, GONE, PILE
from referee.sim.dealing.dealt import Peeked, Script, forced
from referee.sim.dealing.llamasters_magic import activate
from referee.sim.dealing.llamasters_table import LlamastersTable, magic_cards


class DealtLlamasters(LlamastersTable):
    # An interrupt straight after an action would be taken to have come before its effect.
    _just_acted = False

    def script(self) -> Script[NoReturn]:
        while True:
            player = self.turn
            self.at_rest = True
            move = yield self._choose_move
            self._just_acted = False
            turn_over = yield from self._made(move)
            yield from self.check_win()
            while self.priorities:
                yield from self.owed_draws(self.priorities.popleft(), 1)
            if turn_over or player in self.out:
                self.excused.discard(player)
                self.doubled.discard(player)
                self.turn = self.others(player)[0]

    def misplays(self) -> list[Move]:
        never = {BUDDHA} if self._just_acted else {BUDDHA, NO_PROBLLAMA}
        if self.pile and self.pile[-1].card not in ACTIONS:
            never.update(COLLECTIBLES)
        return [Play(self.turn, (card,)) for card in self.cards(self.turn) if card in never]

    def other_fouls(self) -> list[Move]:
        player, other = self.turn, self.others(self.turn)[0]
        fouls: list[Move] = [
            Play(other, ("oracle",)),
            Play(player, ("thief",), player),
            Play(player, (KING,)),
            moves.Draw(other),
            moves.Flip(player),
            moves.Squat(player),
            moves.Swap(player, BUDDHA),
            moves.Discard(player, (SLOTH,)),
            Activate(player, "buddhas-from-all", (cards.GANGSTA,) * 2),
            *(Play(out, (PRIORITY,)) for out in self.out if not self._just_acted),
        ]
        if len(self.hands[player]) == 1:
            fouls.append(Play(player, ("oracle",)))
        if player not in self.flipped:
            fouls.append(Play(player, (GUARD,)))
        if self.next_draw(player):
            fouls.append(moves.Draw(player) if player in self.excused else moves.Pass(player))
        return fouls

    def _choose_move(self) -> Move:
        player = self.turn
        if self.moves_made:  # the first draw is the whole first turn
            for move, chance in self._options(player):
                if self.chance(chance):
                    return move
        draw = None if player in self.excused else self.next_draw(player)
        return draw or moves.Pass(player)

    def _options(self, player: Player) -> Iterator[tuple[Move, float]]:
        """Each thing that may come before the closing draw, with how tempting it is."""
        held, healable = self.cards(player), self.flipped - self.returned - self.out
        if not self._just_acted:
            for seat in self.setup.players:
                if seat in healable and seat in self.protected:
                    yield moves.Use(seat, PROTECT), 0.3
            yield from ((Play(seat, (PRIORITY,)), 0.05) for seat in self.holders(PRIORITY))
        yield from ((activation, 0.7) for activation in self._activations(player))
        if player in healable and GUARD in held:
            yield Play(player, (GUARD,)), 0.4
        collectibles = [card for card in held if card in COLLECTIBLES]
        if collectibles and self.pile and self.pile[-1].card in ACTIONS:
            yield moves.Swap(player, self.rng.choice(collectibles)), 0.1
        for card in self.rng.sample(held, len(held)):
            if card in ACTIONS and card not in (NO_PROBLLAMA, PRIORITY):
                target = self.rng.choice(self.others(player)) if card in cards.TARGETED else None
                yield Play(player, (card,), target), 0.2

    def _activations(self, player: Player) -> Iterator[Activate]:
        held = Counter(self.cards(player))
        for magic in self.cards(magic_cards(player)):
            cost = cards.COSTS[magic]
            due = len(cost) - self.activated(player, "activate-the-next-faster")
            payment = tuple((Counter(cost) & held).elements())[:due]
            if len(payment) < due:
                continue
            target = None
            if magic in cards.AIMED_AT_A_PLAYER:
                target = self.rng.choice([player, *self.others(player)])
            elif magic in cards.AIMED_AT_A_CARD:
                target = self.rng.choice([*ACTIONS, *COLLECTIBLES, BUDDHA, GUARD])
            yield Activate(player, magic, payment, target)

    def _made(self, move: Move) -> Script[bool]:
        """Whether the move ended the turn."""
        match move:
            case moves.Draw(player):
                yield from self.drawn(player)
                yield from self.owed_draws(player, int(player in self.doubled))
            case moves.Use(player):
                self.protected.remove(player)
                self.flipped.remove(player)
            case moves.Swap(player, card):
                self.move(self.pile[-1:], PILE, player)
                self.move_cards((card,), player, PILE)
            case Activate():
                yield from activate(self, move)
            case Play(player, (card,)) if card == GUARD:
                self.move_cards((GUARD,), player, PILE)
                self.flipped.remove(player)
            case Play(player, (card,), target):
                ended = yield from self._action(player, card, target or player)
                self._just_acted = True
                return ended
        return isinstance(move, moves.Draw | moves.Pass)

    def _action(self, player: Player, card: str, target: Player) -> Script[bool]:
        if card == PRIORITY:
            yield from self.queue_priority(player)
            yield from self.interruptions(0.2)
            return False
        self.move_cards((card,), player, PILE)
        # At a table the race is run first, so nobody answers ahead of a comeback that is immune.
        immune = (p for p in self.out if self.activated(p, "no-more-no-probllama"))
        stands = yield from self.answers(player, next(immune, None) if card == "smash-it" else None)
        yield from self.interruptions(0.05)
        match card if stands else None:
            case "thief":
                yield from self.steal(player, target, player)
            case "oracle":
                self.note(Peeked(player))
            case "spitting" if spare := self.besides_king(target):
                yield from self.discard(target, [self.rng.choice(spare)], target)
            case "switcher":
                self._switch(player, target)
            case "smash-it":
                yield from self._race(player)
            case "coach" if self.chance(0.6):
                yield from forced(moves.Squat(target))
            case "coach":
                yield from self.owed_draws(target, 2)
        return stands and card == "smelly"

    def _switch(self, player: Player, other: Player) -> None:
        theirs = list(self.hands[other])
        self.move(self.hands[player], player, other)
        self.move(theirs, other, player)
        if (player in self.flipped) != (other in self.flipped):
            self.flipped ^= {player, other}

    def _race(self, player: Player) -> Script[None]:
        seats, owing = self.setup.players, self.others(player)
        loser = owing[0]
        if len(seats) > 2:
            race = yield lambda: self._strikes(player)
            assert isinstance(race, moves.Strikes)
            times, start = dict(race.times), seats.index(player)
            in_time = [p for p in seats[start:] + seats[:start] if 0 <= times.get(p, -1) <= 3000]
            order = sorted(in_time, key=times.__getitem__)
            struck = [other for other in order if other in owing]
            loser = next((other for other in owing if other not in struck), None) or struck[-1]
            returning = order[0] if order and order[0] in self.out else None
            # After a Priority Llama, a No Probllama would answer that instead.
            latest = next(card for card in reversed(self.cards(PILE)) if card != NO_PROBLLAMA)
            if latest != PRIORITY and not (yield from self.answers(player, returning)):
                return
            if returning:
                self._come_back(returning)
        yield from self.owed_draws(loser, 2)

    def _strikes(self, player: Player) -> Move:
        striking = [p for p in self.setup.players if self.chance(0.3 if p == player else 0.93)]
        times = [(p, float(self.rng.randrange(250, 900, 5))) for p in striking]
        return moves.Strikes(tuple(sorted(times, key=lambda strike: strike[1])))

    def _come_back(self, player: Player) -> None:
        self.out.remove(player)
        self.flipped.add(player)
        self.returned.add(player)
        self.move_cards((KING,), GONE, player)
        if self.has("comeback_returns_sloth") and SLOTH in self.cards(PILE):
            self.move_cards((SLOTH,), PILE, DECK)
            self.shuffle()
