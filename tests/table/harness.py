"""A real box whose buttons are simulated pins, and whose camera is a list of sightings."""

import json
import threading

from referee.devices.buttons import CONTROL, HOLD_SECONDS
from referee.devices.pins import SimulatedPins
from referee.rules.record import write_move
from referee.table import commands
from referee.table.box import Box
from referee.table.eye_reports import EyeHealth
from referee.table.journal import Journal
from referee.vision.sightings import BacksGone, BackShown, PickedUp, Placed, Reading, TakenBack

HOST = "the host's phone"
DECK, PILE, STRIP = 0, 1, 2


class Table:
    """Time is virtual: it passes only in `wait`, and in each gesture's `after` seconds.

    The loop runs on its own thread, as in the product, so `box` can be given to a server. Every
    verb returns once the views show its result. Seats count from 0.
    """

    def __init__(self, folder, *, camera=True, stand_in=False, demo=False, now=1000.0):
        self.folder, self.now, self.pins, self.calls = folder, now, SimulatedPins(), []
        self.box = Box(
            Journal(folder),
            self.pins.factory,
            stand_in=self._stand_in if stand_in else None,
            demo=demo,
            speaks=False,
            clock=lambda: self.now,
        )
        self.box.listeners.append(self.calls.append)
        self._heaps = {PILE: [], STRIP: []}
        self._loop = threading.Thread(target=self.box.run, daemon=True)
        self._loop.start()
        self.box.make_host(HOST)
        if camera:
            self.sees(EyeHealth(True, "The camera is working."))

    def close(self):
        self.box.stop()
        self._loop.join()
        self.box.close()

    def start(self, game="llamasters", players=3, *, first=None, **choices):
        """`first` is the card turned up to start the pile."""
        self.do(commands.Choose(game=game, seats=tuple(range(players)), **choices))
        self.tap(CONTROL)
        if first:
            self.lay(first)
        return self

    def do(self, command, phone=HOST):
        self.box.do(phone, command)

    def tell(self, line):
        self.do(commands.EnterMove(line))

    def view(self, phone=None):
        return json.loads(self.box.view(phone))

    def pair(self, phone, button):
        self.do(commands.Claim(button), phone)
        self.hold(button)

    def wait(self, seconds=2.0):
        end = self.now + seconds
        while (deadline := self._settled()) is not None and self.now < deadline <= end:
            self.now = deadline
        self.now = end
        self._settled()

    def tap(self, button, after=0.7):
        self.wait(after)
        self.pins.tap(button, self.now)
        self.wait(0.1)

    def hold(self, button, after=0.7):
        self.wait(after)
        self.pins.tap(button, self.now, HOLD_SECONDS + 0.1)
        self.wait(HOLD_SECONDS + 0.2)

    def draw(self, seat, after=2.0):
        """With plain backs."""
        self.tap(seat, after)

    def slap(self, **ms_by_seat):
        """Milliseconds after now, such as `s0=250, s2=251.5`."""
        landed = self.now
        for seat, ms in sorted(ms_by_seat.items(), key=lambda strike: strike[1]):
            self.pins.tap(int(seat[1:]), landed + ms / 1000)
        self.wait(max(ms_by_seat.values()) / 1000 + 0.3)

    def lay(self, card, copies=1, *, on=PILE, after=2.0, seen_late=0.0, unsure=None, **more):
        """`unsure` lists the other cards that the scanner thinks it may be."""
        self.wait(after)
        reading = Reading(card, sure=unsure is None, likeliest=(card, *(unsure or ())))
        self._heaps[on].append(reading)
        self.sees(Placed(reading, copies, frame=0, at=self.now - seen_late, heap=on, **more))

    def take_back(self, on=PILE, after=2.0):
        self.wait(after)
        heap = self._heaps[on]
        card = heap.pop().card
        self.sees(TakenBack(card, heap[-1] if heap else None, frame=0, at=self.now, heap=on))

    def has_cards(self, heap):
        return bool(self._heaps[heap])

    def sweep(self, on=PILE, after=2.0):
        self.wait(after)
        self._heaps[on].clear()
        self.sees(PickedUp(frame=0, at=self.now, heap=on))

    def back(self, card, serial=None, *, after=2.0, heap=DECK):
        """The deck shows the back of this card: coded if it has a serial. None is a plain back."""
        self.wait(after)
        self.sees(BackShown(card, serial, card == "buddha", frame=0, at=self.now, heap=heap))

    def lift_deck(self, after=1.0):
        self.wait(after)
        self.sees(BacksGone(frame=0, at=self.now, heap=DECK))

    def sloth(self, seat):
        """The seat, whose turn it is, draws a Sloth and shows it."""
        self.draw(seat)
        self.lay("sloth", on=STRIP, after=1.0)

    def knock_out(self, seat):
        """In Llamasters: another player takes the turn, and steals this seat's King."""
        thief, victim = (f"seat-{number + 1}" for number in (self._other(seat), seat))
        self.do(commands.MyTurn(self._other(seat)))
        self.tell(f"{thief} plays thief on {victim}")
        self.tell(f"{thief} takes king from {victim}")

    def sees(self, arrival):
        self.box.deliver(arrival)
        self._settled()

    @property
    def said(self):
        return self.calls[-1].say

    def cues(self):
        return [str(call.cue) for call in self.calls]

    def moves(self):
        """The moves called so far, as lines of a record."""
        entries = self.box.referee.sitting.standing.entries
        return [write_move(entry.move) for entry in entries if entry.say]

    def _other(self, seat):
        view = self.view()
        return next(
            s["seat"] for s in view["seats"] if s["seat"] != seat and s["player"] not in view["out"]
        )

    def _settled(self):
        """Returns the loop's next deadline, once it has dealt with all that has arrived."""
        self.box.make_host(HOST)
        return self.box.deadline

    def _stand_in(self, button, hold):
        held = HOLD_SECONDS if hold else 0.0
        self.pins.tap(button, self.now - held - 0.1, held + 0.06)
