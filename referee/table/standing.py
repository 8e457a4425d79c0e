"""A game as it stands in public: what has been called, and what the referee is waiting for."""

from dataclasses import dataclass
from typing import Any

from referee.rules.game import Public, Verdict
from referee.rules.gestures import Laid
from referee.rules.moves import Activate, Play
from referee.table.interpreter import in_question
from referee.table.line import Entry
from referee.table.match import Match
from referee.table.views import QuestionView

_TIMES = ("once", "twice", "three times")


@dataclass(frozen=True, slots=True)
class Foul:
    step: int
    say: str
    rule: str


@dataclass(frozen=True, slots=True)
class Standing:
    entries: list[Entry]
    state: Any
    public: Public
    foul: Foul | None = None
    question: QuestionView | None = None
    awaited: tuple[int, str] | None = None  # the step of a card that needs a tap, and the prompt
    last_card: int = 0
    next_up: str = ""

    @property
    def prompt(self) -> str:
        if self.question:
            return self.question.say
        if self.foul:
            return "Put that right, or press the control button to let it stand."
        if self.awaited:
            return self.awaited[1]
        return self.next_up


def standing_of(match: Match) -> Standing:
    card, refusal = match.last_card() or (None, None)
    foul = question = None
    if isinstance(card, Laid) and in_question(card, refusal):
        question = _question(match, card, refusal)
    elif card and refusal:
        foul = Foul(card.step, refusal.say, refusal.rule)
    state = match.line.state
    return Standing(
        match.entries(),
        state,
        match.game.public(state),
        foul,
        question,
        _awaited(match),
        card.step if card else 0,
        match.manners.prompt(state, match.outcome.best.memo),
    )


def _question(match: Match, laid: Laid, refusal: Verdict[Any] | None) -> QuestionView:
    game, cards = match.game, (laid.card, *laid.rivals)
    if laid.sure and refusal:
        say = (
            f"Is that really {game.card_title(laid.card)}? {refusal.say} "
            "Take it back, or play on to let it stand."
        )
    else:
        choices = ", ".join(
            f"{times} for {game.card_title(card)}"
            for times, card in zip(_TIMES, cards, strict=False)
        )
        say = f"Which card was that? Show it again, or press the control button {choices}."
    return QuestionView(number=laid.step, say=say, cards=cards)


def _awaited(match: Match) -> tuple[int, str] | None:
    best = match.outcome.best
    if (tap := best.awaited) is None:
        return None
    entry = best.line.back_to(lambda entry: entry.step == tap.laid.step).entry
    move = entry.move if entry else None
    aimed = isinstance(move, Play | Activate) and move.target == tap.player
    who = "whoever it is aimed at" if aimed else "whoever it belongs to"
    return tap.laid.step, f"{match.game.card_title(tap.laid.card)}: {who}, tap your button."
