"""The doctor's checks of the buttons, lights and buzzer, with a person to press and to look."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from queue import Empty, SimpleQueue

from referee.devices.board import on_a_pi
from referee.devices.buttons import CONTROL, Debouncer, Edge, Press
from referee.devices.cues import Cue
from referee.devices.panel import Light, Panel
from referee.devices.pinmap import PINS
from referee.devices.pins import PinTrouble, real_pins
from referee.table.checkup import Finding

LISTEN_SECONDS = 1.0


def check_panel(
    seats: int, patience: float, ask: Callable[[str], None] | None
) -> Iterator[Finding]:
    """`ask` shows a request to the person at the table, if there is one."""
    if not on_a_pi():
        say = "This is not a Raspberry Pi, so the buttons, lights and buzzer are missing."
        yield Finding("pins", "absent", say, "The keys 1 to 8 and space stand in for the buttons.")
        return
    try:
        factory = real_pins()
    except PinTrouble as trouble:
        yield Finding("pins", "missing", "The pins cannot be used.", str(trouble))
        return
    edges: SimpleQueue[Edge] = SimpleQueue()
    with closing(factory), closing(Panel(factory, edges.put)) as panel:
        stuck = panel.buttons_down()
        yield from _check_at_rest(stuck, edges)
        if ask is None:
            cure = "Run `referee doctor --press` with someone at the table."
            yield Finding("buttons", "skipped", "Nobody tried the buttons, lights or buzzer.", cure)
        else:
            yield from _Tour(panel, edges, stuck, patience, ask).findings(seats)


def _name(button: int) -> str:
    return "control button" if button == CONTROL else f"seat {button + 1} button"


def _check_at_rest(stuck: frozenset[int], edges: SimpleQueue[Edge]) -> Iterator[Finding]:
    time.sleep(LISTEN_SECONDS)
    noisy = {edges.get().button for _ in range(edges.qsize())} - stuck
    for button in sorted(stuck):
        cure = (
            f"Look for a short from GPIO {PINS.buttons[button]} to ground. "
            "On a switch with three tabs, use COM and NO, not NC."
        )
        yield Finding(_name(button), "failed", "It is down with nobody pressing it.", cure)
    for button in sorted(noisy):
        cure = "Keep its lead away from mains leads, and add the filter in hardware/README.md."
        yield Finding(_name(button), "warning", "It flickered with nobody pressing it.", cure)
    if not stuck and not noisy:
        yield Finding("pins", "ok", "All are free, and no button is stuck or noisy.")


class _Tour:
    """Pressing the button that is lit proves both the light and the button."""

    def __init__(
        self,
        panel: Panel,
        edges: SimpleQueue[Edge],
        stuck: frozenset[int],
        patience: float,
        ask: Callable[[str], None],
    ) -> None:
        self._panel, self._edges, self._stuck = panel, edges, stuck
        self._patience, self._ask = patience, ask
        self._debouncer = Debouncer(stuck)

    def findings(self, seats: int) -> Iterator[Finding]:
        for seat in sorted(set(range(seats)) - self._stuck):
            self._panel.show([Light.OFF] * seat + [Light.ON])
            yield self._try_seat(seat)
        self._panel.show([])
        if CONTROL not in self._stuck:
            yield self._judge(CONTROL, self._answer("Press the control button."))
        self._panel.sound(Cue.WIN)
        self._panel.say("The speaker works.")
        if self._answer("Press any button if you hear a tune. If not, wait.") is None:
            cure = (
                f"Check its leads, from GPIO {PINS.buzzer} and to ground, and that it is passive."
            )
            yield Finding("buzzer", "failed", "Nobody heard it.", cure)
        else:
            yield Finding("buzzer", "ok", "It was heard.")

    def _try_seat(self, seat: int) -> Finding:
        pressed = self._answer("Press the button whose light is on. If none is, wait.")
        if pressed == seat:
            return Finding(f"seat {seat + 1}", "ok", "Its light and its button work.")
        if pressed is None:
            pressed = self._answer(f"Now press seat {seat + 1}'s button, lit or not.")
            if pressed == seat:
                pin = PINS.seat_lights[seat]
                cure = f"Turn the LED round: its long leg goes towards GPIO {pin}. Check its leads."
                return Finding(f"seat {seat + 1} light", "failed", "It did not come on.", cure)
        return self._judge(seat, pressed)

    def _judge(self, wanted: int, pressed: int | None) -> Finding:
        if pressed == wanted:
            return Finding(_name(wanted), "ok", "It works.")
        wiring = f"The button goes from GPIO {PINS.buttons[wanted]} to ground"
        if wanted != CONTROL:
            wiring += f", and its light to GPIO {PINS.seat_lights[wanted]}"
        if pressed is None:
            cure = f"{wiring}. If the box has fewer seats, give --seats."
            return Finding(_name(wanted), "failed", "No press arrived.", cure)
        say = f"The press arrived as the {_name(pressed)}, so two leads are swapped."
        return Finding(_name(wanted), "failed", say, f"{wiring}.")

    def _answer(self, request: str) -> int | None:
        """The first button pressed after the request, or None if nobody presses."""
        asked_at = time.monotonic()
        self._ask(request)
        while (now := time.monotonic()) < asked_at + self._patience:
            with suppress(Empty):
                while True:
                    self._debouncer.feed(self._edges.get_nowait())
            for gesture in self._debouncer.due(now):
                if isinstance(gesture, Press) and gesture.at >= asked_at:
                    return gesture.button
            time.sleep(0.01)
        return None
