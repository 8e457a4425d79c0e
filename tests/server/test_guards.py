"""Strangers, other sites and nonsense change nothing."""

import stat
from http.client import HTTPConnection
from typing import get_args

import pytest

from referee.errors import BadInput
from referee.server.serve import Server
from referee.table.commands import Command
from tests.server.serving import PATIENCE, Caller

ORDERS = {
    "answer": {"question": 1, "card": None},
    "myturn": {"seat": 1},
    "rename": {"seat": 1, "name": "Mud"},
    "tap": {"button": 0},
    "choose": {"game": "llamasters"},
    "sound": {"volume": 0, "quiet": True, "voice": False},
    "steer": {"action": "lobby"},
    "entercard": {"card": "oracle"},
    "clearpile": {},
    "entermove": {"line": "seat-1 draws"},
    "correctcard": {"step": 1, "card": "thief"},
    "correctcount": {"seat": 0, "count": 1},
    "dropseat": {"seat": 1},
    "lostcard": {"card": "thief"},
    "admit": {"onlooker": 1},
    "teach": {"deck": "ours", "game": "llamasters"},
    "lesson": {"action": "stop"},
    "shutdown": {},
}
PAUSE = {"do": "steer", "action": "pause"}


def test_a_stranger_may_only_ask(site, table):
    tags = {command.__struct_config__.tag for command in get_args(Command)}
    assert tags - ORDERS.keys() == {"claim", "asktowatch"}
    table.start().lay("oracle")
    stranger = site.stranger()
    before = stranger.view
    for command, fields in ORDERS.items():
        assert stranger.do(command, **fields).status == 403, command
    for path in ("/api/preview", "/api/health", "/api/decks", "/deck.pdf?game=llamasters"):
        assert stranger.get(path).status == 403, path
    assert stranger.view == before


def test_a_seat_speaks_only_for_itself(site, table):
    table.start()
    seat = site.paired(2)
    assert seat.do("myturn", seat=1).status == 403
    assert seat.do("steer", action="undo").status == 403
    assert seat.do("myturn", seat=2).json["turn"] == "seat-3"


def test_two_phones_asking_at_once_both_stay_out(site, table):
    table.start()
    owner, rival = site.stranger(), site.stranger()
    owner.do("claim", button=1)
    rival.do("claim", button=1)
    table.hold(1)
    assert owner.view["you"]["seat"] is rival.view["you"]["seat"] is None
    assert "Two phones" in owner.view["you"]["say"]


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("llama.local:8000", 200),
        ("LLAMA.local.", 200),
        ("llama", 200),
        ("192.168.1.20", 200),
        ("[::1]:8000", 200),
        ("example.com", 400),
        ("llama.local.example.com", 400),
        ("127.0.0.1.example.com", 400),
        ("[oops", 400),
        ("", 400),
    ],
)
def test_only_home_names_are_answered(site, name, status):
    assert site.stranger().get("/api/state", Host=name).status == status


def test_another_site_cannot_use_the_hosts_cookie(site, table):
    table.start()
    host = site.host()
    for origin in ("http://example.com", "null", f"http://127.0.0.1:{site.port + 1}"):
        assert host.post("/api/do", PAUSE, Origin=origin).status == 403
    for kind in ("text/plain", "application/x-www-form-urlencoded", "multipart/form-data"):
        assert host.post("/api/do", PAUSE, **{"Content-Type": kind}).status == 415
    preflight = host.ask("OPTIONS", "/api/do", Origin="http://example.com")
    assert not any(header.startswith("Access-Control") for header in preflight.headers)
    assert host.view["phase"] == "playing"
    own = host.post("/api/do", PAUSE, Origin=f"http://127.0.0.1:{site.port}")
    assert own.json["phase"] == "paused"


def test_every_kind_of_response_carries_the_policy(site):
    stranger = site.stranger()
    paths = "/", "/api/state", "/static/js/dom.js", "/join.svg", "/nowhere", "/api/decks"
    for headers in [*(stranger.get(p).headers for p in paths), stranger.follow().response.headers]:
        policy = headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert headers["X-Content-Type-Options"] == "nosniff"
    assert stranger.get("/api/state").headers["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"[]", b"\xff", b'{"do": "fly"}', b'{"do": "claim", "button": 9}', b"[" * 50_000],
    ids=lambda body: repr(body[:30]),
)
def test_nonsense_is_refused_in_a_sentence(site, body):
    reply = site.stranger().ask("POST", "/api/do", body, **{"Content-Type": "application/json"})
    assert reply.status == 400
    assert reply.json["error"].startswith("The box cannot understand that")


def announce_upload(caller, path, size):
    """The status given to a body that is promised and never sent."""
    connection = HTTPConnection("127.0.0.1", caller.port, timeout=PATIENCE)
    connection.request("POST", path, headers={"Content-Length": size, "Cookie": caller.cookie})
    try:
        return connection.getresponse().status
    finally:
        connection.close()


def test_a_large_body_is_refused_before_it_is_read(site):
    host, stranger = site.host(), site.stranger()
    assert announce_upload(host, "/api/do", 100_000) == 413
    assert announce_upload(stranger, "/api/decks", 100_000) == 413
    assert announce_upload(host, "/api/decks", 10**9) == 413
    junk = host.ask("POST", "/api/decks", bytes(100_000), **{"Content-Type": "application/zip"})
    assert junk.json["error"].startswith("That file is damaged")


def test_a_flood_of_commands_is_slowed_but_the_host_is_not(site):
    host, stranger = site.host(), site.stranger()
    assert any(stranger.do("steer", action="start").status == 429 for _ in range(2000))
    assert host.do("sound", volume=0.5, quiet=False, voice=True).status == 200


def test_the_host_link_works_and_a_wrong_one_does_not(site):
    caller = site.stranger()
    for key in ("", "guess", "%C3%A9"):
        assert caller.get(f"/host?key={key}").status == 403
    assert not caller.view["you"]["host"]
    assert caller.get(site.host_link).headers["Location"] == "/host"
    assert caller.view["you"]["host"]


def test_a_box_with_no_link_accepts_no_key(table):
    server = Server(table.box, "127.0.0.1", 0, host_link=False)
    server.start()
    try:
        assert server.host_url is None
        assert {Caller(server.port).get(f"/host?key={k}").status for k in ("", "None")} == {403}
    finally:
        server.close()


def test_an_altered_cookie_is_a_strangers(site):
    host = site.host()
    name, _, signature = host.cookie.rpartition(".")
    for cookie in (name, f"{name}.", f"{name}.{signature[::-1]}", "llama_phone=\xe9"):
        assert not Caller(site.port, cookie).view["you"]["host"]


def test_the_key_is_private_and_outlives_a_restart(open_site, home):
    first = open_site()
    cookie = first.host().cookie
    first.close()
    assert stat.S_IMODE((home / "signing-key").stat().st_mode) == 0o600
    assert Caller(open_site().port, cookie).view["you"]["host"]


def test_a_key_of_the_first_format_still_signs(open_site, home):
    (home / "signing-key").write_text(f"llama-referee signing key 1\r\n{'5a' * 32}\r\n")
    known = Caller(open_site().port, "llama_phone=ana.XDa0u0T0U4n3al00GA_yOJPNDkx9k3Tt-PyBJKgjzY4")
    assert "Set-Cookie" not in known.get("/").headers


def test_a_damaged_key_is_left_alone_and_stops_no_game(open_site, home, caplog):
    (home / "signing-key").write_text("")
    assert open_site().host().view["you"]["host"]
    assert (home / "signing-key").read_text() == ""
    assert "signing-key is damaged" in caplog.text


def test_a_port_in_use_is_bad_input(site, table):
    with pytest.raises(BadInput, match=f"Port {site.port} is in use"):
        Server(table.box, "127.0.0.1", site.port, host_link=False)
