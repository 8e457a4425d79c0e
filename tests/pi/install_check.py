"""Installs the last commit in a fresh root, referees a game there, then upgrades and uninstalls.

    python -m tests.pi.install_check bookworm|trixie

On Trixie the frames come from real picamera2, and on Bookworm from a video. Needs root,
debootstrap, a C compiler and a free port 80.
"""

import json
import subprocess
import sys
from random import Random

import cv2
import numpy as np

from referee.devices.buttons import CONTROL
from referee.devices.frames import FRAME_HEIGHT, FRAME_WIDTH, FRAMES_A_SECOND
from referee.sim.scene import Scene
from tests.devices.waiting import eventually
from tests.pi.roots import pi_os
from tests.pi.service import CHIP, NAME, UNIT, chip_in, running_service, view

INSTALL = "/srv/checkout/systemd/install.sh"
PYTHON = f"/opt/{NAME}/current/bin/python"
HOTSPOT = f"/etc/NetworkManager/system-connections/{NAME}.nmconnection"
PICTURES_A_SECOND = FRAMES_A_SECOND / 4  # the virtual camera shows each picture four times
VIRTUAL_CAMERA = f"""%YAML 1.1
---
"Virtual0":
  supported_formats:
  - {{width: {FRAME_WIDTH}, height: {FRAME_HEIGHT}, frame_rates: [{FRAMES_A_SECOND}]}}
  frames: {{path: "/srv/film/"}}
  model: "virtual"
"""


def film():
    """After a wait for the players to sit down, a Thief is played and the stolen King shown."""
    scene = Scene("llamasters", Random(2))
    thief = scene.place(12, ["thief"], seat=1)
    king = scene.place(thief.clear + 2, ["king"], "strip", seat=1)
    return (scene.frame(t) for t in np.arange(0, king.clear + 4, 1 / PICTURES_A_SECOND))


def set_up_camera(root):
    """Returns the options that choose it."""
    if root.suite == "trixie":
        root.write("/usr/share/libcamera/pipeline/virtual/virtual.yaml", VIRTUAL_CAMERA)
        (root / "/srv/film").mkdir(exist_ok=True)
        for number, picture in enumerate(film()):
            cv2.imwrite(str(root / f"/srv/film/{number}.jpg"), picture)
        return ""
    codec, size = cv2.VideoWriter.fourcc(*"MJPG"), (FRAME_WIDTH, FRAME_HEIGHT)
    video = cv2.VideoWriter(str(root / "/srv/film.avi"), codec, PICTURES_A_SECOND, size)
    for picture in film():
        video.write(picture)
    video.release()
    return "--camera /srv/film.avi"


def install(root):
    root.copy_checkout("/srv/checkout")
    root.shell(INSTALL)
    numpy = root.output(f"{PYTHON} -c 'import numpy; print(numpy.__file__)'")
    assert numpy.startswith("/usr/lib/python3/dist-packages/")
    assert root.output(f"systemctl is-enabled {NAME} {NAME}-off.path") == "enabled\nenabled"
    root.shell(f"systemd-analyze verify --recursive-errors=no {UNIT}")
    assert (root / f"/opt/{NAME}/sign.pdf").read_bytes().startswith(b"%PDF")


def see_the_doctor(root, chip, camera):
    variables = " ".join(f"{name}={value}" for name, value in chip.environment(CHIP).items())
    doctor = f"{variables} referee doctor --no-press --json {camera}"
    findings = [json.loads(line) for line in root.output(doctor).splitlines()]
    print(*(f"{each['status']:8} {each['check']}: {each['say']}" for each in findings), sep="\n")
    assert {each["check"] for each in findings if each["status"] == "ok"} >= {"light", "pins"}


def play(root, chip, camera):
    with running_service(root, chip, camera) as service:
        for button in (0, 1, CONTROL):
            chip.tap(button)
        eventually(lambda: chip.lit() == {0})
        chip.tap(0)  # a draw, which ends the turn
        eventually(lambda: chip.lit() == {1})
        eventually(lambda: view()["phase"] == "over", seconds=180, pause=0.5)
        end = view()
        print(*(line["say"] for line in end["account"]), sep="\n")
        assert end["winners"] == ["seat-2"] and chip.buzzer.changes
    assert service.returncode == 0


def saved(root):
    files = [root / f"/etc/default/{NAME}", *(root / f"/var/lib/{NAME}").rglob("*")]
    return {path: path.read_bytes() for path in files if path.is_file()}


def upgrade_and_uninstall(root):
    def releases():
        return list((root / f"/opt/{NAME}").glob("release-*"))

    root.shell(f"echo '# a change of mine' >> /etc/default/{NAME}")
    before, first = saved(root), releases()
    project = (root / "/srv/checkout/pyproject.toml").read_text()
    root.write("/srv/checkout/pyproject.toml", "half a download")
    assert root.shell(INSTALL, check=False, stderr=subprocess.DEVNULL).returncode == 2
    assert releases() == first

    root.write("/srv/checkout/pyproject.toml", project)
    root.write("/srv/checkout/referee/upgraded.py", "")
    root.shell(f"{INSTALL} --hotspot && {PYTHON} -c 'import referee.upgraded'")
    assert len(releases()) == 1 and saved(root) == before
    assert "mode=ap" in (root / HOTSPOT).read_text()
    assert (root / HOTSPOT).stat().st_mode & 0o777 == 0o600  # or NetworkManager ignores it
    assert "llamasters" in root.output("referee games --json")

    before = saved(root)
    root.shell(f"/opt/{NAME}/install.sh --uninstall")
    left = root.output("find /etc /opt /usr/local -name '*referee*'")
    assert left == f"/etc/default/{NAME}" and saved(root) == before


def main(suite):
    root = pi_os(suite)
    install(root)
    camera = set_up_camera(root)
    with chip_in(root) as chip:
        see_the_doctor(root, chip, camera)
        play(root, chip, camera)
    upgrade_and_uninstall(root)
    print(f"\n{suite}: installed, refereed a game, upgraded and uninstalled")


if __name__ == "__main__":
    main(*sys.argv[1:])
