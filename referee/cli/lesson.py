"""`referee teach` at the camera."""

import sys
import threading
from contextlib import closing
from queue import SimpleQueue

from referee.devices.cameras import chosen_source, open_camera
from referee.errors import BadInput
from referee.rules.games import GAMES, game_named
from referee.table.commands import LessonAction
from referee.table.lesson import Lesson
from referee.vision import decks

KEYS: dict[str, LessonAction] = {
    "p": "pause", "r": "resume", "s": "skip", "a": "again", "q": "stop",
}  # fmt: skip
HELP = (
    "Lay each card in view and let go. Lay its other copies on it, to have them counted.\n"
    "Type a letter and Enter: p to pause, r to resume, s to skip, a for again, q to stop."
)


def teach_at_camera(
    deck: str, camera: str | None, cards: list[str], game: str | None = None
) -> None:
    source = chosen_source(camera)
    if source == "none":
        raise BadInput("There is no camera. Name one with --camera, or give a folder of pictures.")
    wanted = cards or _cards_of(deck, game)
    actions: SimpleQueue[LessonAction] = SimpleQueue()
    with closing(open_camera(source)) as frames:
        if frames.stills:
            raise BadInput(f"To teach from that folder, run `referee teach {deck} {source}`.")
        lesson = Lesson(deck, wanted, recorded=not frames.live)
        if frames.live:
            threading.Thread(target=_read_keys, args=(actions,), daemon=True).start()
            print(HELP)
        said = None
        try:
            while not (progress := lesson.progress).finished:
                if progress != said:
                    counted = said and said.done == progress.done and progress.copies > said.copies
                    line = f"[{progress.done}/{progress.total}] {progress.say}"
                    print(f"  {progress.copies} copies" if counted else line, flush=True)
                    said = progress
                if not actions.empty():
                    lesson.act(actions.get())
                elif frame := frames.read():
                    lesson.see(frame.pixels, frame.at, lambda: print("Testing the deck."))
                else:
                    lesson.end()
        except KeyboardInterrupt:
            lesson.act("stop")
    if lesson.unsaved:
        raise BadInput(lesson.unsaved)
    print(lesson.progress.say)


def _cards_of(deck: str, game: str | None) -> list[str]:
    """The cards to ask for. With none, they are numbered as they are shown."""
    if game:
        return list(game_named(game).counts)
    name = decks.clean_name(deck)
    for each in GAMES.values():
        if name in (each.name, each.deck):
            return list(each.counts)
    return list(decks.load_deck(deck).pictures) if decks.has_deck(deck) else []


def _read_keys(actions: SimpleQueue[LessonAction]) -> None:
    # Unbuffered: a thread that holds the buffer's lock would abort the interpreter's exit.
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as keyboard:
        for line in keyboard:
            if action := KEYS.get(line.decode(errors="ignore").strip().lower()[:1]):
                actions.put(action)
