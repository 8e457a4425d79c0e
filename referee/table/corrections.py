"""The ways that people put the referee right. Each raises BadInput if it does not apply."""

from referee.errors import BadInput
from referee.rules.gestures import Laid
from referee.rules.moves import Card
from referee.table.sitting import Sitting


def undo(sitting: Sitting) -> None:
    if not sitting.match.can_undo:
        raise BadInput("There is nothing to undo.")
    sitting.match.undo()


def redo(sitting: Sitting) -> None:
    if not sitting.match.can_redo:
        raise BadInput("There is nothing to redo.")
    sitting.match.redo()


def overrule(sitting: Sitting) -> None:
    card, refusal = sitting.match.last_card() or (None, None)
    if card is None or refusal is None:
        raise BadInput("There is no call to overrule.")
    confirmed = {"confirmed": True} if isinstance(card, Laid) else {}
    sitting.match.amend(card.step, insisted=True, **confirmed)


def answer(sitting: Sitting, number: int, card: Card | None) -> None:
    question = sitting.standing.question
    if question is None or question.number != number:
        raise BadInput("That question has been settled already.")
    if card is None:
        sitting.match.withdraw({number})
    else:
        correct_card(sitting, number, card)


def correct_card(sitting: Sitting, step: int, card: Card) -> None:
    if not isinstance(sitting.match.gesture(step), Laid):
        raise BadInput("That line is not a card that was played. Undo it instead.")
    sitting.match.amend(step, card=known_card(sitting, card), confirmed=True, insisted=False)


def known_card(sitting: Sitting, card: Card) -> Card:
    if card not in sitting.match.cards:
        raise BadInput(f"{sitting.game.title} has no card {card!r}.")
    return card
