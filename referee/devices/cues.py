"""The buzzer's calls and their tunes.

Good news rises, bad news falls, and a question ends on a lift. The notes come from one scale
and sit high, where a piezo disc is clear; only the fouls are low enough to rasp.
"""

from enum import StrEnum, auto
from typing import NamedTuple


class Cue(StrEnum):
    BOOT = auto()
    SEAT = auto()
    START = auto()
    TICK = auto()
    FOUL = auto()
    CLEARED = auto()
    QUESTION = auto()
    RACE = auto()
    RESULT = auto()
    FALSE_START = auto()
    KNOCKOUT = auto()
    COMEBACK = auto()
    WIN = auto()
    UNDO = auto()
    PAUSE = auto()
    TROUBLE = auto()


class Note(NamedTuple):
    hertz: int  # 0 is a rest
    seconds: float


_SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}


def _tune(score: str) -> tuple[Note, ...]:
    """Each word is a note and its milliseconds, such as `C6:80`; `-` is a rest."""
    notes = []
    for word in score.split():
        name, milliseconds = word.split(":")
        hertz = 0
        if name != "-":
            hertz = round(440 * 2 ** (int(name[1]) - 4 + _SEMITONES_FROM_A[name[0]] / 12))
        notes.append(Note(hertz, int(milliseconds) / 1000))
    return tuple(notes)


TUNES = {
    Cue.BOOT: _tune("C6:110 E6:110 G6:110 C7:260"),
    Cue.SEAT: _tune("G6:45 C7:70"),
    Cue.START: _tune("G5:90 -:40 G5:90 -:40 C6:90 G6:240"),
    Cue.TICK: _tune("C7:14"),
    Cue.FOUL: _tune("E4:170 -:40 C4:380"),
    Cue.CLEARED: _tune("C6:60 -:20 E6:110"),
    Cue.QUESTION: _tune("E6:100 D6:80 -:30 A6:200"),
    Cue.RACE: _tune("C7:35 E7:35 C7:35 E7:35 C7:35 E7:90"),
    Cue.RESULT: _tune("E7:110 -:30 C7:220"),
    Cue.FALSE_START: _tune("G4:60 -:40 G4:60 -:40 G4:60"),
    Cue.KNOCKOUT: _tune("G5:170 E5:170 D5:170 A4:420"),
    Cue.COMEBACK: _tune("C5:70 E5:70 G5:70 C6:70 E6:70 G6:200"),
    Cue.WIN: _tune("C6:110 E6:110 G6:110 C7:200 -:40 A6:110 B6:110 C7:110 E7:460"),
    Cue.UNDO: _tune("A6:45 G6:45 E6:70"),
    Cue.PAUSE: _tune("G6:130 -:70 C6:260"),
    Cue.TROUBLE: _tune("B5:180 F5:180 B5:180 F5:180"),
}

# These cut into whatever is playing.
URGENT = frozenset({Cue.FOUL, Cue.RACE, Cue.FALSE_START})

# Quiet mode keeps only what the players must act on.
NEEDS_ATTENTION = URGENT | {Cue.QUESTION, Cue.TROUBLE}
