import os
import signal
import time
from contextlib import closing
from functools import partial
from random import Random

import cv2
import numpy as np
import pytest

from referee.devices.frames import CameraTrouble, Frame
from referee.sim.scene import Scene
from referee.table.eye import Eye
from referee.table.eye_reports import EyeHealth, LessonProgress
from referee.vision.sightings import Placed
from tests.devices.waiting import eventually

PATIENCE = 90


class FlakyCamera:
    """Shows one picture, until a file in its folder names a way to fail, once."""

    live, stills = True, False

    def __init__(self, folder):
        self._fault, self._picture = folder / "fault", cv2.imread(str(folder / "table.png"))

    def read(self):
        time.sleep(0.1)
        if self._fault.exists() and (fault := self._fault.read_text()):
            self._fault.unlink()
            if fault == "crash":
                os.kill(os.getpid(), signal.SIGKILL)
            if fault == "hang":
                time.sleep(3600)
            if fault == "unplug":
                raise CameraTrouble("Check the cable.")
            return None
        return Frame(self._picture, time.monotonic())

    def close(self):
        pass


class Rig:
    def __init__(self, folder):
        scene = Scene("llama-drama", Random(1))
        scene.place(0, ["7"])
        cv2.imwrite(str(folder / "table.png"), scene.frame(3))
        self.fail = (folder / "fault").write_text
        self.reports = []
        self.eye = Eye(partial(FlakyCamera, folder), self.reports.append)

    def next(self, kind, wanted=lambda _: True):
        def arrived():
            return [each for each in self.reports if isinstance(each, kind) and wanted(each)]

        report = eventually(arrived, PATIENCE, 0.02)[0]
        self.reports.remove(report)
        return report


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path)
    with closing(rig.eye):
        yield rig


def test_a_camera_that_fails_in_any_way_is_announced_and_brought_back(rig):
    rig.eye.watch("llama-drama")
    heaps = [rig.next(Placed).heap]
    for fault, say in (("unplug", "Check the cable."), ("crash", "crashed"), ("hang", "frozen")):
        rig.next(EyeHealth, lambda health: health.working)
        rig.fail(fault)
        assert say in rig.next(EyeHealth, lambda health: not health.working).say
        placed = rig.next(Placed)
        assert (placed.reading.card, placed.there_at_start) == ("7", True)
        heaps.append(placed.heap)
    assert len(set(heaps)) == 4


def test_an_unknown_deck_is_reported_and_the_next_one_watched(rig):
    rig.eye.watch("no-such-deck")
    health = rig.next(EyeHealth)
    assert not health.working and "no-such-deck" in health.say
    rig.eye.watch("llama-drama")
    assert rig.next(Placed).reading.card == "7"
    jpeg = eventually(rig.eye.preview, PATIENCE)
    assert cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).shape == (360, 640, 3)
    rig.fail("end")
    assert not rig.next(EyeHealth, lambda health: health.ended).working


def test_a_paused_lesson_outlives_its_process(rig):
    rig.eye.teach("bought", ("king",))
    assert rig.next(LessonProgress).card == "king"
    rig.eye.lesson("pause")
    rig.next(LessonProgress, lambda progress: progress.paused)
    rig.fail("crash")
    assert rig.next(LessonProgress, lambda progress: progress.paused).card == "king"
    rig.eye.lesson("stop")
    assert not rig.next(LessonProgress, lambda progress: progress.finished).saved
