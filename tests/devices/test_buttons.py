import random

import pytest

from referee.devices.buttons import SEATS, Debouncer, Edge, Hold, Press, Release
from tests.pi.fake_chip import race


def fed(script, button=0, debouncer=None):
    """`v12` is a falling edge at 12 ms and `^12` a rising one."""
    debouncer = debouncer or Debouncer()
    for word in script.split():
        debouncer.feed(Edge(button, float(word[1:]) / 1000, word[0] == "v"))
    return debouncer


@pytest.mark.parametrize(
    ("script", "pressed_at"),
    [
        pytest.param("v10 ^90", [10], id="clean"),
        pytest.param("v10 ^10.2 v10.5 ^11 v14 ^90 v90.3 ^91 v94 ^97", [10], id="chatter"),
        pytest.param("^10 ^10.2 v10.5 v90 ^90.1", [10], id="misread levels"),
        pytest.param("v10 ^13", [10], id="3 ms tap"),
        pytest.param("v10 ^10.02", [], id="spike"),
        pytest.param("^10", [], id="lone edge"),
        pytest.param("v10 ^10.02 v30 ^90", [30], id="a spike does not date the next press"),
        pytest.param(" ".join(f"v{t} ^{t}.05" for t in range(0, 2000, 10)), [], id="mains hum"),
        pytest.param("v0 ^40 v75 ^115 v150 ^190", [0, 75, 150], id="mashing"),
        pytest.param("v0 ^300 v310 ^600", [0], id="a wobble while held"),
    ],
)
def test_presses(script, pressed_at):
    gestures = fed(script).due(60)
    assert [type(gesture) for gesture in gestures] == [Press, Release] * len(pressed_at)
    assert [gesture.at * 1000 for gesture in gestures[::2]] == pytest.approx(pressed_at)


def test_a_press_is_due_after_two_milliseconds_and_a_hold_after_a_second_and_a_half():
    debouncer = Debouncer()
    assert debouncer.deadline is None
    fed("v1000", debouncer=debouncer)
    assert debouncer.due(1.001) == []
    assert debouncer.deadline == pytest.approx(1.002)
    assert debouncer.due(debouncer.deadline) == [Press(0, 1.0)]
    assert debouncer.due(debouncer.deadline) == [Hold(0, 2.5)]
    assert debouncer.deadline is None
    fed("^4000", debouncer=debouncer)
    assert debouncer.due(debouncer.deadline) == [Release(0, 4.0, after_hold=True)]
    assert debouncer.deadline is None


def test_letting_go_just_in_time_is_no_hold():
    assert fed("v0 ^1490").due(9) == [Press(0, 0), Release(0, 1.49)]


def test_a_button_is_stuck_after_ten_seconds_until_it_is_freed():
    debouncer = fed("v0", button=3)
    assert debouncer.stuck(9) == set()
    assert debouncer.stuck(10) == {3}
    assert fed("^20000", 3, debouncer).stuck(20) == set()


def test_a_button_down_from_the_start_never_presses_until_it_is_freed():
    debouncer = Debouncer(already_down=[0])
    assert debouncer.stuck(0) == {0}
    assert debouncer.due(100) == []
    gestures = fed("^100000 v100001 ^100004 v200000", debouncer=debouncer).due(200.1)
    assert gestures == [Release(0, 100.004, after_hold=True), Press(0, 200)]


@pytest.mark.parametrize("delay", [0.0, 0.003, 0.09])
def test_races_come_out_the_same_however_late_the_edges_are_delivered(delay):
    dice = random.Random(1)
    debouncer = Debouncer()
    for second in range(300):
        seats = dice.sample(SEATS, dice.randint(1, 8))
        gestures = []
        for contact in sorted(race(dice, seats, second * 10**9)):
            debouncer.feed(Edge(contact.button, contact.at_ns / 1e9, contact.read_as_down))
            gestures += debouncer.due(contact.at_ns / 1e9 + dice.uniform(0, delay))
        gestures += debouncer.due(second + 0.9)
        presses = sorted((g for g in gestures if isinstance(g, Press)), key=lambda g: g.at)
        assert presses == [
            Press(seat, pytest.approx(second + place / 10_000, abs=1e-9))
            for place, seat in enumerate(seats)
        ]
        assert len(gestures) == 2 * len(seats)
