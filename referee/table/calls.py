"""What the referee says and sounds when a game's standing changes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from referee.devices.cues import Cue
from referee.rules.game import Public
from referee.rules.moves import UNSEEN, Draw, Player, Strikes
from referee.rules.words import name
from referee.table.line import Entry
from referee.table.standing import Standing

MOST_SENTENCES = 3


@dataclass(frozen=True, slots=True)
class Call:
    cue: Cue
    say: str
    rule: str = ""
    noteworthy: bool = False

    @property
    def spoken(self) -> bool:
        """Ordinary play earns only a tick."""
        return self.noteworthy or self.cue not in (Cue.TICK, Cue.RACE, Cue.CLEARED)


def call_for(before: Standing, after: Standing, names: Mapping[Player, str]) -> Call | None:
    kept = shared_start(_moves(before), _moves(after))
    undone, made = ([e for e in standing.entries[kept:] if e.say] for standing in (before, after))
    if after.foul and after.foul != before.foul:
        return Call(Cue.FOUL, after.foul.say, after.foul.rule)
    if after.question and after.question != before.question:
        return Call(Cue.QUESTION, after.question.say)
    if made:
        say = " ".join(entry.say for entry in made[-MOST_SENTENCES:])
        cue = _cue(before, after, made)
        if cue in (Cue.RESULT, Cue.COMEBACK):
            say += _margins(made, after.public, names)
        if cue == Cue.WIN and made[-1].basis == "overruled":  # its words are only the refusal's
            say += " The game is over."
        # A draw that turns out to be a Sloth was not called wrongly.
        correction = any(not isinstance(entry.move, Draw) for entry in undone)
        peril = isinstance(last := made[-1].move, Draw) and last.card != UNSEEN
        return Call(cue, "Correction: " * correction + say, made[-1].rule, correction or peril)
    if undone:
        return Call(Cue.UNDO, f"Undone: {undone[0].say}")
    if after.awaited and after.awaited != before.awaited:
        return Call(Cue.TICK, after.awaited[1])
    if (before.foul or before.question) and not (after.foul or after.question):
        return Call(Cue.CLEARED, "Thank you. Play on.")
    if after.last_card > before.last_card:
        return Call(Cue.TICK, after.prompt)
    return None


def as_typed(say: str, names: Mapping[Player, str]) -> str:
    """The rules know McKay only as `mckay`, and write Mckay."""
    for player, typed in names.items():
        written = name(player)
        if typed not in (written, typed.lower()) and typed.lower().replace(" ", "-") == player:
            say = typed.join(re.split(rf"(?<!\w){re.escape(written)}(?!\w)", say))
    return say


def _margins(made: Sequence[Entry], public: Public, names: Mapping[Player, str]) -> str:
    times = next(entry.move.times for entry in made if isinstance(entry.move, Strikes))
    if len(times) < 2:
        return ""
    say = f" {names[times[0][0]]} won by {_ms(times[1][1] - times[0][1])}"
    runners = public.hands.keys() - {public.turn, *public.out}  # only they can come last (M35)
    ranked = [strike for strike in times if strike[0] in runners]
    if len(ranked) == len(runners) > 1 and ranked[-1] != times[1]:  # or it is the same margin
        say += f", and {names[ranked[-1][0]]} lost by {_ms(ranked[-1][1] - ranked[-2][1])}"
    return f"{say}."


def shared_start(one: Sequence[object], other: Sequence[object]) -> int:
    """How many items the two begin with in common."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((i for i, (a, b) in pairs if a is not b and a != b), min(len(one), len(other)))


def _moves(standing: Standing) -> list[object]:
    return [entry.move for entry in standing.entries]


def _cue(before: Standing, after: Standing, made: Sequence[Entry]) -> Cue:
    was_out, out = set(before.public.out), set(after.public.out)
    if after.public.over:
        return Cue.WIN
    if out - was_out:
        return Cue.KNOCKOUT
    if any(isinstance(entry.move, Strikes) for entry in made):
        return Cue.COMEBACK if was_out - out else Cue.RESULT
    return Cue.TICK


def _ms(gap: float) -> str:
    return f"{gap:.1f} ms" if gap < 10 else f"{gap:.0f} ms"
