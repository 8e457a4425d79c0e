"""Fresh Debian roots that stand in for Raspberry Pi OS. Needs root and debootstrap.

Only the two packages that come from Raspberry Pi's own archive are stood in for:

- python3-lgpio is the real library from PyPI.
- python3-picamera2, on Trixie, is the real library on libcamera's virtual camera. Bookworm's
  libcamera has none, so there it finds no camera, and imports a simplejpeg built for numpy 1 as
  the real package does.
"""

import hashlib
import os
import shutil
import ssl
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
ROOTS = Path(tempfile.gettempdir()) / "llama-roots"
PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
PICAMERA2 = "picamera2==0.3.38"
MOUNT_AND_ENTER = """
    mount -t proc proc "$0/proc"
    mount -t tmpfs tmpfs "$0/dev/shm"
    exec chroot "$0" "$@"
"""
# libcamera would complain at each frame that plain memory is no DMA buffer.
QUIET = {"LIBCAMERA_LOG_LEVELS": "*:WARN,DmaBufAllocator:FATAL", "OMP_NUM_THREADS": "1"}
ENVIRONMENT = QUIET | {
    "PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin",
    "LANG": "C.UTF-8",
    "DEBIAN_FRONTEND": "noninteractive",
    "PIP_CERT": "/etc/host-authorities.pem",
}


def run(*command, **options):
    return subprocess.run([str(word) for word in command], **{"check": True, **options})


class Root:
    def __init__(self, suite, name=None):
        self.suite = suite
        self.path = ROOTS / (name or suite)

    def __truediv__(self, path):
        return self.path / path.lstrip("/")

    def make_fresh(self):
        base = ROOTS / f"{self.suite}-base"
        if not (base / "etc/os-release").exists():
            ROOTS.mkdir(exist_ok=True)
            run("debootstrap", "--variant=minbase", "--include=ca-certificates", self.suite, base)
        shutil.rmtree(self.path, ignore_errors=True)
        run("cp", "-a", base, self.path)
        shutil.copy("/etc/hosts", self / "/etc/hosts")
        shutil.copy(ssl.get_default_verify_paths().cafile, self / ENVIRONMENT["PIP_CERT"])
        self.write("/usr/sbin/policy-rc.d", "#!/bin/sh\nexit 101\n").chmod(0o755)  # start nothing
        self.write("/etc/dpkg/dpkg.cfg.d/quick", "force-unsafe-io\n")

    def write(self, path, text):
        (self / path).parent.mkdir(parents=True, exist_ok=True)
        (self / path).write_text(text)
        return self / path

    def command(self, *words):
        """The mounts are private to the command, and end with it."""
        return ["unshare", "--mount", "sh", "-ec", MOUNT_AND_ENTER, str(self.path), *words]

    def shell(self, script, **options):
        return run(*self.command("sh", "-ec", script), env=ENVIRONMENT, text=True, **options)

    def output(self, script):
        return self.shell(script, stdout=subprocess.PIPE).stdout.strip()

    def apt_install(self, packages):
        self.shell(f"apt-get -qq update; apt-get -qq install --no-install-recommends {packages}")

    def copy_checkout(self, path):
        shutil.rmtree(self / path, ignore_errors=True)
        run("git", "clone", "--quiet", CHECKOUT, self / path)


def pi_os(suite):
    """A fresh root in which apt can install the stand-ins."""
    root = Root(suite)
    root.make_fresh()
    archive = root / "/srv/stand-ins"
    archive.mkdir()
    entries = [_lgpio(suite, archive), _picamera2(suite, archive)]
    (archive / "Packages").write_text("\n".join(entries))
    sources = "deb [trusted=yes] file:/srv/stand-ins ./\n"
    if suite == "trixie":
        sources += (root / "/etc/apt/sources.list").read_text().replace(suite, f"{suite}-backports")
        pin = "Package: src:libcamera\nPin: release n=trixie-backports\nPin-Priority: 600\n"
        root.write("/etc/apt/preferences.d/libcamera", pin)
    root.write("/etc/apt/sources.list.d/stand-ins.list", sources)
    root.apt_install("systemd")
    return root


def _lgpio(suite, archive):
    wheel = "lgpio" if suite == "bookworm" else _built_lgpio()
    return _package(suite, archive, "python3-lgpio", "python3", [wheel], {})


def _built_lgpio():
    """Its makers publish no wheel for Python 3.13. A second root keeps the compiler apart."""
    if not any(ROOTS.glob("lgpio-*-cp313-*.whl")):
        workshop = Root("trixie", "workshop")
        workshop.make_fresh()
        workshop.apt_install("gcc libc6-dev swig python3-dev python3-pip")
        workshop.shell("PYPI=1 CFLAGS=-std=gnu17 pip wheel --quiet --wheel-dir /srv lgpio")
        shutil.move(next((workshop / "/srv").glob("*.whl")), ROOTS)
        shutil.rmtree(workshop.path)
    return next(ROOTS.glob("lgpio-*-cp313-*.whl"))


def _picamera2(suite, archive):
    if suite == "bookworm":
        needs, wheels = "python3-numpy, python3-pil", ["simplejpeg==1.7.2"]
        no_camera = "import simplejpeg\n\nclass Picamera2:\n    global_camera_info = list\n"
        files = {"picamera2.py": no_camera}
    else:
        needs = (
            "python3-numpy, python3-pil, python3-libcamera, libcamera-ipa, python3-prctl, "
            "python3-piexif, python3-jsonschema, python3-tqdm, python3-libarchive-c"
        )
        wheels = [PICAMERA2, "simplejpeg", "videodev2", "av", "OpenEXR"]
        files = {
            "picamera2/__init__.py": "from . import virtual_camera\n",
            "picamera2/virtual_camera.py": (HERE / "picamera2_adapter.py").read_text(),
            "kms.py": "from unittest.mock import Mock\nPixelFormats = Mock()\n",
            "pidng/camdefs.py": "Picamera2Camera = None\n",
            "pidng/core.py": "PICAM2DNG = None\n",
        }
    return _package(suite, archive, "python3-picamera2", needs, wheels, files)


def _package(suite, archive, name, needs, wheels, additions):
    """Builds a .deb of wheels, with `additions` appended to its files. Returns its index entry."""
    control = (
        f"Package: {name}\nVersion: 1\nArchitecture: all\nDepends: {needs}\n"
        "Maintainer: Llama Referee\nDescription: stands in for Raspberry Pi's package\n"
    )
    deb = archive / f"{name}.deb"
    with tempfile.TemporaryDirectory() as folder:
        tree = Path(folder) / name
        site = tree / "usr/lib/python3/dist-packages"
        install_wheels(site, PYTHONS[suite], "--no-deps", *wheels)
        for path, text in additions.items():
            (site / path).parent.mkdir(exist_ok=True)
            with (site / path).open("a") as file:
                file.write(text)
        (tree / "DEBIAN").mkdir()
        (tree / "DEBIAN/control").write_text(control)
        run("dpkg-deb", "-Znone", "--build", tree, deb)
    digest = hashlib.sha256(deb.read_bytes()).hexdigest()
    return f"{control}Filename: ./{deb.name}\nSize: {deb.stat().st_size}\nSHA256: {digest}\n"


def install_wheels(folder, python, *arguments):
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--only-binary=:all:"]
    quiet = os.environ | {"PIP_ROOT_USER_ACTION": "ignore"}
    run(*pip, "--target", folder, "--python-version", python, *arguments, env=quiet)
