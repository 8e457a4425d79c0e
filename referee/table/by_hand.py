"""Play that the host enters, because there is no camera or it missed something."""

from referee.rules import moves
from referee.rules.draw_manners import DrawManners
from referee.rules.gestures import Laid, Swept, Tapped
from referee.rules.moves import Card, Move, Player
from referee.rules.record import write_move
from referee.table.calls import as_typed
from referee.table.corrections import known_card
from referee.table.sitting import Sitting
from referee.table.views import Offer

_CARDLESS = (moves.Draw, moves.Pass, moves.PickUp, moves.Flip, moves.Fall, moves.Squat)


def enter_card(sitting: Sitting, card: Card, copies: int, by: Player | None, now: float) -> None:
    at, card = sitting.clock(now), known_card(sitting, card)
    sitting.match.observe(Laid(at=at, card=card, copies=copies, onto=_top(sitting), confirmed=True))
    if by and any(owed.player == by for s in sitting.match.outcome.stories for owed in s.owed):
        sitting.match.observe(Tapped(at=at, player=by))


def clear_pile(sitting: Sitting, now: float) -> None:
    sitting.match.observe(Swept(at=sitting.clock(now), top=_top(sitting)))


def offers(sitting: Sitting) -> tuple[Offer, ...]:
    """What the player who is waited for may do without laying a card."""
    standing, manners = sitting.standing, sitting.match.manners
    duty = standing.public.duty
    if duty is None or standing.awaited or standing.question:
        return ()
    tried: list[Move] = [kind(duty.player) for kind in _CARDLESS]
    if isinstance(manners, DrawManners):
        tried.insert(1, moves.Draw(duty.player, manners.peril))
    verdicts = ((move, sitting.game.judge(standing.state, move)) for move in tried)
    return tuple(
        Offer(write_move(move), as_typed(verdict.say, sitting.opening.names))
        for move, verdict in verdicts
        if verdict.legal
    )


def _top(sitting: Sitting) -> Card | None:
    return next(reversed(sitting.standing.public.pile), None)
