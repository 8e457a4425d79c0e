import socket

from referee.server import streams
from referee.table import commands
from tests.devices.waiting import eventually
from tests.server.serving import PATIENCE


def test_a_stream_opens_with_the_whole_view_and_follows_the_game(site, table):
    table.start()
    phone = site.stranger()
    stream = phone.follow()
    assert stream.response.headers["Content-Type"].startswith("text/event-stream")
    assert stream.until(bool) == phone.view
    table.lay("oracle")
    assert stream.until(lambda view: view["pile"] == ["oracle"]) == phone.view


def test_secrets_start_at_the_knock_out_and_stop_with_the_comeback(site, table):
    table.start()
    stream = site.paired(1).follow()
    table.knock_out(1)
    table.back("sloth", 1)
    stream.until(lambda view: view["secrets"] and view["secrets"]["top"] == "sloth")
    table.lay("smash-it")
    table.slap(s1=200, s2=300)
    stream.until(lambda view: not view["out"])
    assert all(bool(view["secrets"]) == ("seat-2" in view["out"]) for view in stream.seen)


def test_a_stream_opened_with_no_cookie_can_still_be_paired(site, table):
    phone = site.stranger()
    stream = phone.follow()
    phone.do("claim", button=3)
    table.hold(3)
    stream.until(lambda view: view["you"]["seat"] == 3)


def test_a_hundred_streams_leave_the_pages_working(site, table):
    table.start()
    hundred = [site.stranger().follow() for _ in range(100)]
    table.lay("oracle")
    for stream in hundred:
        stream.until(lambda view: view["pile"] == ["oracle"])
    assert site.stranger().get("/table").status == 200


def test_past_the_limit_the_oldest_stream_makes_room(site, monkeypatch):
    monkeypatch.setattr(streams, "MAX_STREAMS", 2)
    oldest, *others = [site.stranger().follow() for _ in range(3)]
    assert oldest.response.read().startswith(b"data: ")  # and has ended
    site.table.tap(0)
    for stream in others:
        stream.until(lambda view: view["seats"])


def test_a_stalled_phone_holds_nobody_up_and_skips_to_the_present(site, table):
    table.start()
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        stalled.settimeout(PATIENCE)
        stalled.connect(("127.0.0.1", site.port))
        stalled.sendall(b"GET /api/events HTTP/1.0\r\nHost: llama.local\r\n\r\n")
        stream, updates = site.stranger().follow(), 200
        for count in range(1, updates + 1):
            action = "pause" if count % 2 else "resume"
            table.do(commands.Steer(action))
            stream.until(lambda view, said=table.said: view["call"]["say"] == said)
        table.lay("oracle")
        with stalled.makefile("rb") as lines:
            views = (line for line in lines if line.startswith(b"data: "))
            behind = next(n for n, view in enumerate(views) if b'"pile":["oracle"]' in view)
    assert behind < updates


def test_a_quiet_table_sends_heartbeats(site, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_S", 0.0)
    stream = site.stranger().follow()
    eventually(lambda: stream.response.readline() == b":\n")
