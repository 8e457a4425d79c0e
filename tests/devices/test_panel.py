import gc
import os
import pty
import shutil
import termios
import time
import tracemalloc
from contextlib import closing

import pytest

from referee.devices import lights, voice
from referee.devices.buttons import CONTROL, Debouncer, Edge, Hold, Press
from referee.devices.cues import TUNES, Cue
from referee.devices.keys import Keys
from referee.devices.panel import Light, Panel
from referee.devices.pins import SimulatedPins
from tests.devices.waiting import eventually


@pytest.fixture
def pins():
    return SimulatedPins()


@pytest.fixture
def edges():
    return []


@pytest.fixture
def panel(pins, edges):
    with closing(Panel(pins.factory, lambda edge: edges.append(edge))) as panel:
        yield panel


def pitches(cue):
    return [note.hertz for note in TUNES[cue] if note.hertz]


def tones_until(pins, hertz):
    """Every (pitch, duty) heard up to the given pitch."""
    heard = []

    def listen():
        if tone := pins.tone():
            heard.append(tone)
        return tone and tone[0] == hertz

    eventually(listen)
    return heard


def test_edges_keep_their_button_and_their_time(pins, panel, edges):
    gc.collect()  # gpiozero holds its callbacks weakly
    pins.edge(CONTROL, 12.0001, down=True)
    assert edges == [Edge(CONTROL, 12.0001, True)]
    assert panel.buttons_down() == {CONTROL}


def test_a_failing_listener_does_not_reach_the_pins_thread(pins, caplog):
    with closing(Panel(pins.factory, lambda edge: 1 / 0)):
        pins.tap(0)
    assert len(caplog.records) == 2


def test_lights_follow_at_once_blink_in_step_and_go_out_on_closing(pins, panel):
    wanted = [Light.ON, Light.BLINK, Light.OFF, Light.BLINK]
    panel.show(wanted)
    assert 0 in pins.lit()

    def shown_again():  # the loop repeats itself, which must not restart the blink
        panel.show(wanted)
        return pins.lit()

    eventually(lambda: shown_again() == {0})
    eventually(lambda: shown_again() == {0, 1, 3})
    panel.show([Light.OFF, Light.OFF, Light.ON])
    assert pins.lit() == {2}
    panel.close()
    assert pins.lit() == set()


def test_a_press_shows_on_its_light_until_it_is_let_go_or_becomes_a_hold(pins, panel, monkeypatch):
    monkeypatch.setattr(lights, "ECHO_SECONDS", 60)
    panel.show([Light.OFF, Light.ON])
    pins.edge(0, 1.0, down=True)
    pins.edge(1, 1.0, down=True)
    assert pins.lit() == {0}
    panel.show([Light.ON, Light.ON])  # the game answers while the contact is still bouncing
    pins.edge(0, 1.003, down=False)
    pins.edge(0, 1.004, down=True)
    assert pins.lit() == {0}
    pins.edge(1, 1.1, down=False)
    assert pins.lit() == {0, 1}
    monkeypatch.setattr(lights, "ECHO_SECONDS", 0)
    pins.edge(2, 2.0, down=True)
    assert pins.lit() == {0, 1}


def test_every_cue_has_its_own_tune_within_the_reach_of_software_pwm():
    assert len({TUNES[cue] for cue in Cue}) == len(Cue)
    assert all(200 < hertz < 3000 for cue in Cue for hertz in pitches(cue))


def test_a_cue_plays_after_the_call_returns_and_ends_silent(pins, panel):
    panel.sound(Cue.KNOCKOUT)
    tones_until(pins, pitches(Cue.KNOCKOUT)[-1])
    eventually(lambda: pins.tone() is None)


def test_a_foul_cuts_into_a_fanfare(pins, panel):
    panel.sound(Cue.WIN)
    panel.sound(Cue.FOUL)
    heard = tones_until(pins, pitches(Cue.FOUL)[-1])
    assert pitches(Cue.WIN)[-1] not in [hertz for hertz, _ in heard]


def test_quiet_mode_keeps_only_what_needs_an_answer_and_softly(pins, panel):
    panel.set_sound(1.0, quiet=True, voice=True)
    panel.sound(Cue.KNOCKOUT)
    panel.sound(Cue.TROUBLE)
    heard = tones_until(pins, pitches(Cue.TROUBLE)[-1])
    assert all(hertz in pitches(Cue.TROUBLE) and duty < 0.05 for hertz, duty in heard)


def test_volume_sets_the_duty_and_zero_is_silent(pins, panel):
    panel.set_sound(0.0, quiet=False, voice=False)
    panel.sound(Cue.WIN)
    panel.set_sound(7.0, quiet=False, voice=False)
    panel.sound(Cue.TROUBLE)
    heard = tones_until(pins, pitches(Cue.TROUBLE)[-1])
    assert all(hertz in pitches(Cue.TROUBLE) and duty == 0.5 for hertz, duty in heard)


def test_simulated_pins_do_not_grow(pins, panel, edges):
    tracemalloc.start()
    for number in range(5000):
        pins.tap(number % 8, at=number)
        panel.show([Light.ON] * (number % 8))
        edges.clear()
    grown = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/gpiozero/*")])
    tracemalloc.stop()
    assert sum(trace.size for trace in grown.traces) < 20_000


@pytest.fixture
def speaker(tmp_path, monkeypatch):
    """Real espeak-ng, writing the phonemes that it would speak to a file."""
    espeak = shutil.which("espeak-ng") or pytest.skip("espeak-ng is not installed")
    spoken = tmp_path / "spoken"
    spoken.touch()
    (tmp_path / "pcmC0D0p").touch()
    (tmp_path / "espeak-ng").write_text(f'#!/bin/sh\nexec {espeak} -q -x "$@" >> {spoken}\n')
    (tmp_path / "espeak-ng").chmod(0o755)
    monkeypatch.setattr(voice, "SOUND_DEVICES", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    return spoken


def test_a_name_that_looks_like_an_option_or_phonemes_is_spoken_as_words(panel, speaker):
    panel.say("--version [[llama]]\0 wins")
    spoken = eventually(speaker.read_text)
    assert "v'3:" in spoken and "l'A:m@" in spoken


def test_the_voice_can_be_turned_off(panel, speaker):
    panel.set_sound(1.0, quiet=False, voice=False)
    panel.say("version")
    panel.set_sound(1.0, quiet=False, voice=True)
    panel.say("llama")
    assert eventually(speaker.read_text).strip() == "l'A:m@"


def test_keys_press_buttons_and_leave_the_terminal_as_it_was(pins, panel, edges, monkeypatch):
    keyboard, terminal = pty.openpty()
    monkeypatch.setattr(os, "tcgetpgrp", lambda _: os.getpgrp())
    before = termios.tcgetattr(terminal)
    with closing(Keys(pins, terminal)):
        os.write(keyboard, b"3\x1b[5~x9P")
        eventually(lambda: len(edges) == 4)
    assert termios.tcgetattr(terminal) == before
    debouncer = Debouncer()
    for edge in edges:
        debouncer.feed(edge)
    gestures = {(type(g), g.button) for g in debouncer.due(time.monotonic())}
    assert gestures >= {(Press, 2), (Hold, CONTROL)} and (Hold, 2) not in gestures


def test_keys_do_nothing_without_a_terminal(pins):
    with closing(Keys(pins, os.open(os.devnull, os.O_RDONLY))) as keys:
        assert not keys.listening
