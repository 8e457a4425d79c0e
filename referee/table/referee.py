"""The referee's evening: seats, games begun and set aside, and everything it has to announce.

It has no thread, clock or device of its own; the box supplies those.
"""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from referee.devices.cues import Cue
from referee.errors import BadInput
from referee.home import DISK_CURE
from referee.rules.game import Game
from referee.rules.games import game_named
from referee.rules.moves import Card, Player
from referee.table.backs import FaceDown
from referee.table.calls import Call
from referee.table.evidence import Evidence
from referee.table.eye_reports import EyeHealth, LessonProgress
from referee.table.journal import Journal, StoredGame
from referee.table.pairing import Paired, Pairing
from referee.table.settings import Settings
from referee.table.sitting import Sitting
from referee.vision.sightings import BacksGone, BackShown, Sighting, TakenBack


class Referee:
    def __init__(self, journal: Journal, now: float) -> None:
        self.journal = journal
        self.settings = journal.recall("settings", Settings) or Settings()
        self.pairing = Pairing(journal.recall("phones", Paired) or Paired())
        self.sitting: Sitting | None = None
        self.awaits_start_card = False
        self.seats_remembered = bool(self.settings.seats)  # nobody has confirmed them yet
        self.camera: EyeHealth | None = None
        self.lesson: LessonProgress | None = None
        self._evidence, self._face_down = Evidence(), FaceDown()
        self._calls = [Call(Cue.BOOT, "Llama Referee is ready.")]
        self.put_away: int | None = None  # the last game, which can be taken up again
        self._had_a_look: set[Player] = set()
        self._was_over = False
        paused = journal.recall("paused", bool) or False
        if (last := journal.unfinished()) and last.set_aside:
            self.put_away = last.number
        elif last:
            self._sit(journal.load(last.number), now, paused)
            self._calls = [Call(Cue.BOOT, f"The game goes on. {self.prompt}")]
        self._kept = self._to_keep() | {"paused": paused}

    @property
    def game(self) -> Game[Any]:
        return self.sitting.game if self.sitting else game_named(self.settings.game)

    @property
    def blind(self) -> bool:
        return not (self.camera and self.camera.working)

    @property
    def between_games(self) -> bool:
        return self.sitting is None or self.sitting.over

    @property
    def prompt(self) -> str:
        if sitting := self.sitting:
            if sitting.paused:
                return "Paused. Press the control button to go on."
            if sitting.over:
                return "Deal again, then press the control button for a rematch."
            return "Slap your button!" if sitting.presses.racing else sitting.standing.prompt
        if self.awaits_start_card:
            enter = ", and enter it on the host's page" * self.blind
            return f"Turn up the first card to start the pile{enter}."
        if len(self.settings.seats) > (most := self.game.seats[-1]):
            return f"Only {most} can play this game. Hold a button down to give up its seat."
        if len(self.settings.seats) not in self.game.seats:
            return "Press your button to take a seat."
        if self.seats_remembered:
            return "Press your buttons to take seats, or the control button to play as last time."
        return "Deal, then press the control button to start."

    def announce(self, cue: Cue, say: str, rule: str = "") -> None:
        self._calls.append(Call(cue, say, rule))

    def playing(self) -> Sitting:
        if self.sitting is None:
            raise BadInput("No game is on. Start one first.")
        return self.sitting

    def change(self, **settings: object) -> None:
        self.settings = replace(self.settings, **settings)

    def take_seat(self, seat: int) -> None:
        if self.seats_remembered:
            # These may be other people, so last time's phones must not stay with the seats.
            self.seats_remembered = False
            self.change(seats=())
            self.pairing.paired.seats = {}
        if seat not in self.settings.seats:
            self.change(seats=(*self.settings.seats, seat), teams=())
            self.announce(Cue.SEAT, f"{self.settings.name(seat)} is in.")

    def keep_seats(self, seats: tuple[int, ...]) -> None:
        left = set(self.settings.seats) - set(seats)
        phones = self.pairing.paired.seats
        self.pairing.paired.seats = {seat: phones[seat] for seat in phones if seat not in left}
        self.seats_remembered = False
        teams = self.settings.teams if set(seats) == set(self.settings.seats) else ()
        self.change(seats=tuple(dict.fromkeys(seats)), teams=teams)

    def leave_seats(self, left: Collection[int]) -> None:
        self.keep_seats(tuple(seat for seat in self.settings.seats if seat not in left))

    def start(self, now: float, card: Card | None = None) -> None:
        if not self.between_games:
            raise BadInput("A game is on. Finish it or set it aside first.")
        self._check_no_lesson()
        if self.sitting and (left := self.sitting.seats_left):
            self.leave_seats(left)
            self.set_aside()  # too few may remain, and the lobby shows who
        game, turned_up = game_named(self.settings.game), self._evidence.turned_up
        if game.manners.needs_start_card:
            card = card or (turned_up.reading.card if turned_up else None)
            if card is None:
                self.settings.opening()  # a wrong number of players is refused now
                self.sitting, self.awaits_start_card = None, True
                self.announce(Cue.SEAT, self.prompt)
                return
        opening = self.settings.opening(card)
        game.start(opening.setup)  # a set-up that cannot be played is never stored
        self._sit(StoredGame(self.journal.begin(opening), opening, [], [], {}), now)
        first = opening.names[opening.setup.players[0]]
        self.announce(Cue.START, f"{game.title}. {first} starts.")

    def set_aside(self) -> None:
        if self.sitting:
            self.journal.set_aside(self.sitting.number)
            self.put_away = None if self.sitting.over else self.sitting.number
        self.sitting, self.awaits_start_card = None, False
        self.pairing.onlookers.clear()

    def take_up(self, now: float) -> None:
        """It comes back paused, so that its cards can be laid out again."""
        if self.put_away is None:
            raise BadInput("Only the last game can be taken up again, if it was set aside.")
        self._check_no_lesson()
        self.journal.save()
        if self.journal.unsaved:
            raise BadInput(f"That game could not be saved. {DISK_CURE}")
        stored = self.journal.load(self.put_away)
        self.journal.set_aside(stored.number, False)
        self.change(game=stored.setup.game)
        self.keep_seats(tuple(stored.opening.seats.values()))
        self._sit(stored, now, paused=True)
        self.announce(Cue.PAUSE, f"{self.game.title} is back. {self.prompt}")

    def pause(self, paused: bool) -> None:
        sitting = self.playing()
        if sitting.paused != paused and not sitting.over:
            sitting.paused = paused
            self.announce(Cue.PAUSE if paused else Cue.START, self.prompt)

    def sighted(self, sighting: Sighting, now: float) -> None:
        sitting = self.sitting
        rights_a_foul = isinstance(sighting, TakenBack) and sitting and sitting.standing.foul
        if sitting and not (sitting.attends(sighting.at) or rights_a_foul):
            sitting = None
        if isinstance(sighting, BackShown | BacksGone):
            self._face_down.take(sighting, sitting)
        elif sitting:
            self._evidence.take(sighting, sitting.match, sitting.clock(sighting.at))
        else:
            self._evidence.take(sighting, None, 0.0)
            if self.awaits_start_card and self._evidence.turned_up:
                self.start(now)

    def tapped(self, player: Player, pressed_at: float) -> None:
        sitting = self.playing()
        if not self._face_down.claims(sitting, player, pressed_at):
            sitting.presses.tap(player, sitting.clock(pressed_at))

    def look_afresh(self) -> None:
        """A new watcher numbers its heaps from the start."""
        self._evidence, self._face_down = Evidence(), FaceDown()

    def camera_says(self, health: EyeHealth) -> None:
        was, self.camera = self.camera, health
        if not health.working and (was is None or was.working):
            self.announce(Cue.TROUBLE, health.say)
            self.look_afresh()
        elif health.working and was and not was.working:
            self.announce(Cue.CLEARED, "The camera is back.")

    def lesson_says(self, progress: LessonProgress) -> None:
        was, self.lesson = self.lesson, progress
        if was is None or (was.card, was.finished) != (progress.card, progress.finished):
            self.announce(Cue.SEAT, progress.say)

    def settle(self, now: float) -> list[Call]:
        """Stores whatever has changed, and only then gives up the calls to make."""
        self.pairing.expire(now)
        if self.sitting:
            self._calls += self.sitting.settle(now)
            self._own_up_to_looks(self.sitting)
        for name, value in self._to_keep().items():
            if value != self._kept[name]:
                self.journal.keep(name, value)
                self._kept[name] = value
        calls, self._calls = self._calls, []
        return calls

    @property
    def deadline(self) -> float | None:
        times = self.pairing.deadline, self.sitting.deadline if self.sitting else None
        return min((time for time in times if time is not None), default=None)

    def _check_no_lesson(self) -> None:
        if self.lesson and not self.lesson.finished:
            raise BadInput("A deck is being taught. Finish or stop the lesson first.")

    def _sit(self, stored: StoredGame, now: float, paused: bool = False) -> None:
        self.sitting = sitting = Sitting(self.journal, stored, now)
        sitting.paused, self.put_away = paused, None
        self.awaits_start_card = self.seats_remembered = False
        self._had_a_look, self._was_over = set(), False
        self.pairing.onlookers.clear()
        self._evidence.begin()
        self._face_down.begin(sitting, now)

    def _own_up_to_looks(self, sitting: Sitting) -> None:
        """A comeback is in the rules; being back in through an undo or a correction is not."""
        standing, opening = sitting.standing, sitting.opening
        out = {p for p in standing.public.out if opening.seats[p] in self.pairing.paired.seats}
        came_back = any(call.cue == Cue.COMEBACK for call in self._calls)
        if self._was_over and not sitting.over:
            self.announce(Cue.TROUBLE, "The game had ended, so anyone may have seen its secrets.")
        elif not came_back and (back := sorted(self._had_a_look - set(standing.public.out))):
            who = " and ".join(opening.names[player] for player in back)
            self.announce(Cue.TROUBLE, f"{who}: back in, having had a look at the deck.")
        self._had_a_look, self._was_over = out, sitting.over

    def _to_keep(self) -> dict[str, object]:
        paused = bool(self.sitting and self.sitting.paused)
        return {"settings": self.settings, "phones": replace(self.pairing.paired), "paused": paused}
