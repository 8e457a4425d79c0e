import json
import subprocess
import sys

import pytest

from referee.table import commands
from referee.table.history import PAGE


def finish(table, *losers):
    for seat in losers:
        table.knock_out(seat)
    table.wait(3)
    assert table.view()["phase"] == "over"


def race(table, **ms_by_seat):
    table.do(commands.MyTurn(0))
    table.lay("smash-it")
    table.slap(**ms_by_seat)


@pytest.fixture
def phone(site):
    return site.stranger()


def test_the_game_on_the_table_is_shut_until_it_ends_and_again_after_an_undo(site, table):
    table.start(players=2).back("sloth", 1)
    host = site.host()

    def statuses():
        return {host.get(f"/api/games/1{part}").status for part in ("", "/steps/0", "/record")}

    assert statuses() == {400}
    assert host.get("/api/games").json == {"games": [], "older": None}
    finish(table, 1)
    assert statuses() == {200}
    table.do(commands.Steer("undo"))
    assert statuses() == {400}
    assert host.get("/api/standings").json == []


def test_a_game_set_aside_can_be_read_but_counts_for_nobody(table, phone):
    table.start().lay("oracle")
    table.do(commands.Steer("lobby"))
    (game,) = phone.get("/api/games").json["games"]
    assert (game["finished"], game["winners"]) == (False, [])
    assert "plays oracle" in phone.get("/api/games/1/record").body.decode()
    assert phone.get("/api/standings").json == []


def test_each_step_shows_the_table_with_what_the_backs_gave_away(table, phone):
    table.start(players=2).back("thief", 1)
    table.back("oracle", 2)
    finish(table, 1)
    steps = phone.get("/api/games/1").json["steps"]
    views = [phone.get(f"/api/games/1/steps/{step}").json for step in range(len(steps))]
    assert [view["call"]["say"] for view in views] == steps
    assert [view["secrets"]["top"] for view in views[:2]] == ["thief", "oracle"]
    assert "thief" in views[1]["secrets"]["known"]["seat-1"]
    assert (views[0]["phase"], views[-1]["winners"]) == ("playing", ["seat-1"])
    assert phone.get(f"/api/games/1/steps/{len(steps)}").status == 400


def test_the_record_replays_to_the_same_winner(table, phone, tmp_path):
    table.start().back("thief", 1)
    table.tell("seat-1 plays buddha")
    table.do(commands.Steer("overrule"))
    race(table, s1=200, s2=300)
    table.draw(2)
    table.draw(2)
    finish(table, 1, 2)
    reply = phone.get("/api/games/1/record")
    assert reply.headers["Content-Disposition"] == "attachment; filename=game-1.txt"
    (record := tmp_path / "game.txt").write_bytes(reply.body)
    replay = [sys.executable, "-m", "referee", "replay", record, "--json"]
    last_line = subprocess.run(replay, capture_output=True, check=True).stdout.splitlines()[-1]
    assert json.loads(last_line)["state"]["winners"] == ["seat-1"]


def test_wins_and_reactions_add_up_by_name_as_games_go_by(table, phone):
    for ana, cleo, ms, losers in [(1, 2, 200, (0, 2)), (2, 1, 400, (0, 1)), (1, 2, 250, (1, 0))]:
        table.do(commands.Rename(ana, "Ana" if ms == 200 else "ANA"))
        table.do(commands.Rename(cleo, "Cleo"))
        table.start()
        race(table, **{f"s{ana}": ms, f"s{cleo}": 500})
        for seat in losers:
            table.do(commands.DropSeat(seat))
        standings = phone.get("/api/standings").json
    assert [(row["name"], row["wins"], row["games"]) for row in standings] == [
        ("Ana", 2, 3), ("Cleo", 1, 3), ("Seat 1", 0, 3),
    ]  # fmt: skip
    assert (standings[0]["median_ms"], standings[0]["best_ms"]) == (250, 200)
    assert (standings[2]["races"], standings[2]["median_ms"]) == (0, None)


def test_paging_lists_every_game_once(table, phone):
    table.start()
    for _ in range(PAGE + 2):
        table.do(commands.Steer("lobby"))
        table.do(commands.Steer("start"))
    first = phone.get("/api/games").json
    second = phone.get(f"/api/games?before={first['older']}").json
    numbers = [game["number"] for game in first["games"] + second["games"]]
    assert (numbers, second["older"]) == (list(range(PAGE + 2, 0, -1)), None)


def test_numbers_that_name_no_game(phone):
    assert phone.get("/api/games/7").json["error"].startswith("There is no game 7")
    assert phone.get(f"/api/games/{10**30}").status == 404
    for before in (10**30, -1, "soon"):
        assert phone.get(f"/api/games?before={before}").json["games"] == []
