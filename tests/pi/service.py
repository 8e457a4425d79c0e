"""Runs an installed unit's command in a root, as systemd would, with a fake GPIO chip."""

import json
import re
import shlex
import socket
import subprocess
from contextlib import closing, contextmanager
from urllib.request import urlopen

from tests.pi.fake_chip import FakeChip
from tests.pi.roots import ENVIRONMENT, QUIET

NAME = "llama-referee"
UNIT = f"/etc/systemd/system/{NAME}.service"
CHIP = "/srv/pi"
NOTIFY = "/run/notify"


@contextmanager
def chip_in(root):
    root.shell(f"rm -rf {CHIP}")
    with closing(FakeChip(root / CHIP)) as chip:
        root.shell(f"chmod -R a+rwX {CHIP}")
        yield chip


def service_command(root, variables):
    """The unit's user, groups, capability, folder, variables and command, but not its sandbox."""
    text = (root / UNIT).read_text().replace("%S", "/var/lib").replace("%t", "/run")
    settings = re.findall(r"^(\w+)=(.*)", text, re.MULTILINE)
    unit = dict(settings)
    words = [value for key, value in settings if key == "Environment"]
    words += re.findall(r"^\w+=.*", (root / unit["EnvironmentFile"][1:]).read_text(), re.MULTILINE)
    variables = dict(word.split("=", 1) for word in words) | QUIET | variables
    user, folder = unit["User"], unit["WorkingDirectory"]
    root.shell(f"install -d -o {user} {folder}")
    capability = "+" + unit["AmbientCapabilities"].removeprefix("CAP_").lower()
    return root.command(
        *("setpriv", "--reuid", user, "--regid", user, "--no-new-privs"),
        *("--groups", unit["SupplementaryGroups"].replace(" ", ",")),
        *("--inh-caps", capability, "--ambient-caps", capability),
        *("env", "--ignore-environment", "--chdir", folder),
        *(f"{name}={value}" for name, value in variables.items()),
        *shlex.split(unit["ExecStart"].replace("$REFEREE_OPTIONS", variables["REFEREE_OPTIONS"])),
    )


@contextmanager
def running_service(root, chip, options=""):
    """Gives its process, once it has said that it is ready and has fed the watchdog."""
    (root / NOTIFY).unlink(missing_ok=True)
    variables = chip.environment(CHIP) | {
        "NOTIFY_SOCKET": NOTIFY,
        "REFEREE_OPTIONS": f"--listen 127.0.0.1 {options}",
    }
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(root / NOTIFY))
        (root / NOTIFY).chmod(0o666)
        systemd.settimeout(120)
        with subprocess.Popen(service_command(root, variables), env=ENVIRONMENT) as service:
            try:
                assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]
                yield service
            finally:
                service.terminate()


def view():
    with urlopen("http://127.0.0.1/api/state", timeout=30) as answer:
        return json.load(answer)
