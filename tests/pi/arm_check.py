"""Checks that the last commit scans alike with aarch64 wheels and with this machine's.

    python -m tests.pi.arm_check bookworm|trixie [PICTURES]

Debian's arm64 Python runs `referee scan` under qemu: Bookworm's as a Pi 4's processor, and
Trixie's as a Pi 5's. Needs root, mmdebstrap and qemu-user-static. Timings mean nothing here.
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from random import Random

import cv2
from packaging.requirements import Requirement

from referee.printing import art
from referee.sim.scene import Scene
from tests.pi.roots import CHECKOUT, PYTHONS, ROOTS, install_wheels, run

# Each system's processor, its part number, its C library's minor version and apt's numpy.
SYSTEMS = {
    "bookworm": ("cortex-a72", "0xd08", 36, "1.24.2"),
    "trixie": ("cortex-a76", "0xd0b", 41, "2.2.4"),
}


def arm_python(suite):
    processor, part, glibc, numpy = SYSTEMS[suite]
    root = ROOTS / f"{suite}-arm64"
    if not root.exists():
        ROOTS.mkdir(exist_ok=True)
        extract = ["mmdebstrap", "--quiet", "--variant=extract", "--architectures=arm64"]
        run(*extract, "--include=base-files,python3,libstdc++6", suite, root)
    if not (root / "site").exists():
        platforms = [f"manylinux_2_{minor}" for minor in range(17, glibc + 1)] + ["manylinux2014"]
        options = [f"--platform={platform}_aarch64" for platform in platforms]
        install_wheels(root / "site", PYTHONS[suite], *options, f"numpy=={numpy}", *needs(suite))
    # qemu shows these in place of this machine's, and TFLite picks its kernels by them.
    cores = "".join(
        f"processor\t: {core}\nCPU implementer\t: 0x41\nCPU architecture: 8\nCPU variant\t: 0x0\n"
        f"CPU part\t: {part}\nCPU revision\t: 1\n\n"
        for core in range(os.cpu_count())
    )
    (root / "proc").mkdir(exist_ok=True)
    (root / "proc/cpuinfo").write_text(cores)
    emulator = ["qemu-aarch64-static", "-cpu", processor, "-L", root]
    return [*emulator, "-E", f"PYTHONPATH={root}/site", root / f"usr/bin/python{PYTHONS[suite]}"]


def needs(suite):
    """pip would judge the markers by this Python, not the one it is installing for."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    there = {"python_version": PYTHONS[suite], "sys_platform": "linux"}
    return [
        f"{need.name}{need.specifier}"
        for need in map(Requirement, project["dependencies"])
        if not need.marker or need.marker.evaluate(there)
    ]


def answers(python, pictures, folder):
    scan = [*python, "-m", "referee", "scan", "llamasters", *pictures, "--json"]
    home = os.environ | {"REFEREE_HOME": str(folder), "OMP_NUM_THREADS": "1"}
    lines = run(*scan, cwd=folder, env=home, stdout=subprocess.PIPE).stdout.splitlines()
    return [sorted((c["card"], c["sure"]) for c in json.loads(line)["cards"]) for line in lines]


def main(suite, count="12"):
    python = arm_python(suite)
    dice = Random(7)
    cards = dice.sample(art.card_names("llamasters"), int(count))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        install_wheels(folder, PYTHONS[suite], "--no-deps", f"git+{CHECKOUT.as_uri()}")
        for card in cards:
            scene = Scene("llamasters", dice)
            cv2.imwrite(f"{folder}/{card}.png", scene.frame(scene.place(0, [card]).clear + 1))
        pictures = [f"{card}.png" for card in cards]
        here, there = answers([sys.executable], pictures, folder), answers(python, pictures, folder)
    for card, ours, theirs in zip(cards, here, there, strict=True):
        print(f"{card}: {theirs}" + ("" if ours == theirs else f", but here {ours}"))
    right = sum(card in dict(read) for card, read in zip(cards, there, strict=True))
    assert here == there and right > len(cards) / 2
    print(f"{suite}: the same answers on {count} pictures, {right} of them right")


if __name__ == "__main__":
    main(*sys.argv[1:])
