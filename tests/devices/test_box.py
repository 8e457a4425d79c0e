import socket
import tempfile
from contextlib import closing

import ifaddr
import pytest

from referee.devices import network, power, watchdog
from referee.errors import BadInput


@pytest.fixture
def systemd(monkeypatch):
    # A socket's path is limited to about a hundred bytes, which tmp_path can exceed.
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)) as listener,
    ):
        listener.bind(f"{folder}/notify")
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        yield listener


def test_systemd_hears_ready_then_alive(systemd):
    watchdog.ready()
    watchdog.alive()
    assert [systemd.recv(99), systemd.recv(99)] == [b"READY=1", b"WATCHDOG=1"]


def test_a_systemd_that_is_not_reading_does_not_hold_up_the_loop(systemd):
    for _ in range(2000):
        watchdog.alive()
    assert systemd.recv(99) == b"WATCHDOG=1"


def test_only_the_installed_box_asks_to_be_switched_off(tmp_path, monkeypatch):
    monkeypatch.delenv("REFEREE_SHUTDOWN_FILE", raising=False)
    with pytest.raises(BadInput, match="Only an installed box"):
        power.shut_down()
    monkeypatch.setenv("REFEREE_SHUTDOWN_FILE", str(tmp_path / "off"))
    power.shut_down()
    assert (tmp_path / "off").exists()


@pytest.mark.parametrize(
    ("name", "alarm", "low"), [("rpi_volt", 1, True), ("rpi_volt", 0, False), ("fan", 1, None)]
)
def test_under_voltage(tmp_path, monkeypatch, name, alarm, low):
    (tmp_path / "hwmon1").mkdir()
    (tmp_path / "hwmon1/name").write_text(f"{name}\n")
    (tmp_path / "hwmon1/in0_lcrit_alarm").write_text(f"{alarm}\n")
    monkeypatch.setattr(power, "SENSORS", tmp_path)
    assert power.under_voltage() is low


def test_the_address_that_phones_share_comes_first(monkeypatch):
    wiring = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "169.254.3.4",
        "wlan0": "10.42.0.1",
        "wlan1": ("fe80::1", 0, 2),
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 8, name)]) for name, ip in wiring.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(socket, "gethostname", lambda: "Llama.home.arpa")
    assert network.addresses() == ["10.42.0.1", "169.254.3.4"]
    assert network.local_name() == "llama.local"
