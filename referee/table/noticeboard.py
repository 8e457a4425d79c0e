"""Where the loop posts each new snapshot, and phones' threads wait for the next."""

import threading
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from referee.devices import power
from referee.devices.buttons import CONTROL
from referee.table import by_hand, display
from referee.table.calls import Call
from referee.table.lookout import NOT_SAVING
from referee.table.pairing import Phone
from referee.table.referee import Referee
from referee.table.sitting import Sitting
from referee.table.snapshot import Snapshot, Spectating
from referee.table.standing import Standing
from referee.table.views import CallView, HostView, Offer


class Noticeboard:
    def __init__(self, referee: Referee, real_buttons: bool, demo: bool) -> None:
        self._referee, self._real_buttons, self._demo = referee, real_buttons, demo
        self._call: CallView | None = None
        self._spectating: tuple[Sitting, Spectating] | None = None
        self._offers: tuple[Standing, tuple[Offer, ...]] | None = None
        self._changed = threading.Condition()
        self._version = 0
        self.snapshot = self._take_snapshot(())

    def post(self, calls: Sequence[Call], stuck: Collection[int]) -> None:
        if calls:
            referee, number = self._referee, (self._call.number if self._call else 0) + 1
            names = referee.sitting.opening.names if referee.sitting else {}
            say = " ".join(dict.fromkeys(call.say for call in calls))
            call = Call(calls[-1].cue, say, calls[-1].rule)
            self._call = display.call_view(referee.game, names, call, number)
        if (snapshot := self._take_snapshot(stuck)) != self.snapshot:
            self.snapshot = snapshot
            self.wake()

    def wake(self) -> None:
        with self._changed:
            self._version += 1
            self._changed.notify_all()

    def wait(self, version: int, timeout: float) -> int:
        with self._changed:
            self._changed.wait_for(lambda: self._version != version, timeout)
            return self._version

    def _take_snapshot(self, stuck: Collection[int]) -> Snapshot:
        referee, sitting = self._referee, self._referee.sitting
        public = replace(
            display.public_view(referee),
            call=self._call,
            troubles=self._troubles(stuck),
            demo=self._demo,
        )
        phones = referee.pairing.everyone()
        if sitting is None:
            return Snapshot(public, self._host_view(), phones, frozenset(), None, 0)
        if self._spectating is None or self._spectating[0] is not sitting:
            self._spectating = sitting, Spectating(sitting.game, sitting.opening.setup)
        secrets, gestures = self._spectating[1].as_of(sitting), len(sitting.stood_on[0])
        spectators = self._spectators(sitting)
        return Snapshot(public, self._host_view(), phones, spectators, secrets, gestures)

    def _spectators(self, sitting: Sitting) -> frozenset[Phone]:
        pairing = self._referee.pairing
        out = {sitting.opening.seats[player] for player in sitting.standing.public.out}
        out -= sitting.seats_left  # leaving earns no look at the deck
        knocked_out = {phone for seat, phone in pairing.paired.seats.items() if seat in out}
        admitted = {phone for phone, onlooker in pairing.onlookers.items() if onlooker.admitted}
        return frozenset() if sitting.over else frozenset(knocked_out | admitted)

    def _host_view(self) -> HostView:
        referee, settings, sitting = self._referee, self._referee.settings, self._referee.sitting
        return HostView(
            volume=settings.volume,
            quiet=settings.quiet,
            voice=settings.voice,
            attacks={
                attack: settings.attacks.get(settings.deck, {}).get(attack, number)
                for attack, number in referee.game.attacks.items()
            },
            can_undo=bool(sitting and sitting.match.can_undo),
            can_redo=bool(sitting and sitting.match.can_redo),
            can_take_up=referee.put_away is not None,
            offers=self._offers_in(sitting) if sitting else (),
            real_buttons=self._real_buttons,
            can_shut_down=power.can_shut_down(),
            camera=referee.camera,
            lesson=referee.lesson,
            onlookers=tuple(referee.pairing.onlookers.values()),
        )

    def _offers_in(self, sitting: Sitting) -> tuple[Offer, ...]:
        if self._offers is None or self._offers[0] is not sitting.standing:
            self._offers = sitting.standing, by_hand.offers(sitting)
        return self._offers[1]

    def _troubles(self, stuck: Collection[int]) -> tuple[str, ...]:
        referee, camera = self._referee, self._referee.camera
        troubles = [
            camera.say if camera and (camera.problems or not camera.working) else None,
            NOT_SAVING if referee.journal.unsaved else None,
            *(
                "The control button is stuck." if button == CONTROL
                else f"Seat {button + 1}'s button is stuck."
                for button in sorted(stuck)
            ),
        ]  # fmt: skip
        return tuple(trouble for trouble in troubles if trouble)
