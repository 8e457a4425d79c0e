import threading
import time
from contextlib import closing

import cv2
import numpy as np
import pytest

from referee.devices import webcam
from referee.devices.cameras import CameraTrouble, open_camera
from referee.errors import BadInput


def grey(level):
    return np.full((48, 64, 3), level, np.uint8)


def frames_of(camera):
    with closing(camera):
        return list(iter(camera.read, None))


def numbers(frames):
    return [round(frame.pixels.mean() / 10) for frame in frames]


@pytest.fixture
def video(tmp_path):
    """Half a second of numbered frames."""
    path = tmp_path / "Noël's game %d.avi"
    writer = cv2.VideoWriter(str(tmp_path / "v.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 40, (64, 48))
    for number in range(20):
        writer.write(grey(10 * number))
    writer.release()
    return (tmp_path / "v.avi").rename(path)


def test_a_video_gives_every_frame_at_its_own_time(video):
    camera = open_camera(str(video))
    frames = frames_of(camera)
    assert not camera.live and not camera.stills
    assert numbers(frames) == list(range(20))
    assert [frame.at for frame in frames] == pytest.approx([number / 40 for number in range(20)])


def test_a_paced_video_keeps_real_time_and_skips_what_a_slow_reader_missed(video):
    with closing(open_camera(str(video), paced=True)) as camera:
        began = time.monotonic()
        frames = [camera.read()]
        time.sleep(0.2)
        while frame := camera.read():
            assert began <= frame.at <= time.monotonic()
            frames.append(frame)
    assert numbers(frames)[1] >= 8 and numbers(frames)[-1] == 19
    ages = [frame.at - number / 40 for frame, number in zip(frames, numbers(frames), strict=True)]
    assert max(ages) - min(ages) < 1e-6


def test_stills_come_in_name_order_without_stray_files(tmp_path):
    for number, name in enumerate(["Pile 1.PNG", "pile 2.JPG", "pile 10.jpeg", "zoë.png"]):
        (tmp_path / name).write_bytes(cv2.imencode(name[name.index(".") :], grey(10 * number))[1])
    for stray in (".DS_Store", "._pile 2.JPG", "Thumbs.db", "truth.csv"):
        (tmp_path / stray).write_text("stray")
    camera = open_camera(str(tmp_path))
    assert camera.stills and numbers(frames_of(camera)) == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("nowhere.mp4", "no camera, video or folder called 'nowhere.mp4'"),
        ("", "no camera, video or folder"),
        ("notes.mp4", "not a video"),
        ("empty", "no pictures"),
        ("broken", "1.jpg"),
    ],
)
def test_a_bad_source_is_named(source, complaint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in ("empty", "broken"):
        (tmp_path / folder).mkdir()
    for name in ("notes.mp4", "broken/1.jpg"):
        (tmp_path / name).write_text("words")
    with pytest.raises(BadInput, match=complaint):
        open_camera(source).read()


class UsbCamera:
    """Stands in for cv2.VideoCapture. It gives a frame for each `allow`, and otherwise hangs."""

    def __init__(self):
        self.allow = threading.Semaphore(1)
        self.plugged_in = True
        self.number = 0
        self.stamp_ms = 0.0
        self.waiting = threading.Event()

    def grab(self):
        if not self.allow.acquire(blocking=False):
            self.waiting.set()
            self.allow.acquire()
        self.number += 1
        return self.plugged_in

    def retrieve(self):
        return True, grey(10 * self.number)

    def get(self, _):
        return self.stamp_ms

    def set(self, *_):
        pass

    def release(self):
        pass


@pytest.fixture
def usb(monkeypatch):
    device = UsbCamera()
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: device)
    yield device
    device.plugged_in = False
    device.allow.release()


def test_a_webcam_gives_its_newest_frame_with_the_drivers_stamp(usb):
    camera = open_camera(" 0 ")
    usb.waiting.wait()
    usb.waiting.clear()
    usb.stamp_ms = time.monotonic() * 1000
    usb.allow.release(5)
    usb.waiting.wait()
    frame = camera.read()
    assert numbers([frame]) == [6] and frame.at == pytest.approx(usb.stamp_ms / 1000, abs=1e-6)


def test_a_stamp_on_another_clock_is_not_trusted(usb):
    camera = open_camera("0")
    began = time.monotonic()
    usb.allow.release()
    assert camera.read().at >= began


def test_a_hung_webcam_is_reported_and_can_be_closed(usb, monkeypatch):
    monkeypatch.setattr(webcam, "READ_SECONDS", 0.05)
    with closing(open_camera("0")) as camera, pytest.raises(CameraTrouble, match="has stopped"):
        camera.read()


def test_a_missing_webcam_is_reported(usb):
    usb.plugged_in = False
    with pytest.raises(CameraTrouble, match="Webcam 3 gives no picture"):
        open_camera("3")
