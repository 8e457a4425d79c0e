import unicodedata
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from referee.errors import BadInput
from referee.rules import moves
from referee.rules.game import Setup
from referee.rules.games import GAMES, game_named
from referee.rules.record import parse_move, parse_record, player_word, write_record
from tests.rules.scenario import scenarios

STORED = (Path(__file__).parent / "format-1.txt").read_text()
TOP = "game llamasters\nplayers north east\n"


def test_a_stored_record_still_reads_plays_and_writes_the_same() -> None:
    setup, lines = parse_record(STORED)
    assert write_record(setup, (move for _, move in lines)) == STORED
    game = game_named(setup.game)
    state = game.start(setup)
    for _, move in lines:
        verdict = game.judge(state, move)
        assert verdict.legal, verdict.say
        state = verdict.state
    assert game.public(state).hands == {"zoë": 5, "mary-ann": 0, "seat-3": 6, "seat-4": 8}


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + STORED,
        STORED.upper(),
        STORED.replace("\n", "\r\n"),
        STORED.replace("\n", "\r"),
        STORED.replace(" ", " \t\u00a0").replace("\n", "  # a remark \f\u2028 on it\n "),
        STORED.replace("+", " + ").replace("@", " @ ").replace("340", "340ms"),
        STORED.replace("players zoë mary-ann", "players zoë, mary-ann,"),
        STORED.replace("blind_steals", "blind-steals").rstrip(),
        unicodedata.normalize("NFD", STORED),
    ],
    ids=["bom", "case", "crlf", "cr", "spacing", "signs", "commas", "hyphen", "accents"],
)
def test_records_as_people_save_them(typed: str) -> None:
    assert parse_record(typed) == parse_record(STORED)


def test_headers_come_in_any_order_and_lines_count_from_one() -> None:
    record = parse_record("\nstart red-1\n# note\nplayers a b\ngame Llast Llama\n\na draws\n")
    assert record == (Setup("llast-llama", ("a", "b"), start="red-1"), [(7, moves.Draw("a"))])


def test_players_may_have_the_names_of_headers() -> None:
    text = "game llamasters\nplayers up top strikes\nup draws\ntop draws\nstrikes draws\ntop guard"
    drawn = [moves.Draw(player) for player in ("up", "top", "strikes")]
    assert [move for _, move in parse_record(text).moves] == [*drawn, moves.TopCard("guard")]


def test_a_full_deck_is_written_only_where_it_differs() -> None:
    game = GAMES["llamasters"]
    setup = Setup(game.name, ("a", "b"), counts={**game.counts, "coach": 1}, costs=dict(game.costs))
    text = write_record(setup, [])
    assert text == "game llamasters\nformat 1\nplayers a b\ncount coach 1\n\n"
    assert game.start(parse_record(text).setup) == game.start(setup)


def test_other_colours_replace_the_full_counts_that_a_table_passes() -> None:
    game = GAMES["llast-llama"]
    setup = Setup(game.name, ("a", "b"), counts=dict(game.counts))
    setup = replace(
        setup, colours=("red", "light-blue"), counts={**setup.counts, "light-blue-1": 1}
    )
    assert game.public(game.start(setup)).draw_pile == 15
    assert write_record(setup, []).endswith("players a b\ncolours red light-blue\n\n")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "needs a line 'game GAME'"),
        ("game llamasters\nnorth draws", "needs a line 'players"),
        ("game snap\nplayers a b", "Line 1: There is no game called 'snap'"),
        ("game llamasters\nplayers a a", "Two players"),
        ("game llamasters\nplayers a deck", "cannot be a player's name"),
        (TOP + "players a b", "Line 3: 'players' is given twice"),
        (TOP + "format 2", "newer Llama Referee"),
        (TOP + "house wrap", "Line 3: Llamasters has no house rule 'wrap'"),
        (TOP + "teams north+west east", "no player called 'west'"),
        (TOP + "count thief -1", "whole number"),
        (TOP + "count thief 999999999", "over 500 cards"),
        (TOP + "cost thief gangsta", "no Magic Card 'thief'"),
        (TOP + "start thief", "no starting card"),
        (TOP + "north draws\nhouse spit_blind", "Line 4: Move this 'house' line"),
        (TOP + "west draws", "Line 3: There is no player called 'west'"),
        (TOP + "north plays theif on east", "Did you mean 'thief'"),
        (TOP + "north plays thief on west", "no player called 'west'"),
        (TOP + "north plays thief on", "Write this move as"),
        (TOP + "north plays ?", "name it"),
        (TOP + "north drawz", "Did you mean 'draws'"),
        (TOP + "north", "is not a move"),
        (TOP + "north flips twice", "PLAYER flips"),
        (TOP + "north activates one-wont-draw with gangsta on west", "neither a player nor"),
        (TOP + "strikes north@soon", "PLAYER@MILLISECONDS"),
        (TOP + "strikes north@nan", "PLAYER@MILLISECONDS"),
        (TOP + "north draws \x1b[2J", "not plain text"),
        (TOP + "north plays" + " thief" * 400, "at most 2,000 characters"),
        ("game llama-drama\nplayers a b\nup a 1 1 1\nup b 1 1", "More '1' cards are face up"),
        ("game llama-drama\nplayers a b\nteams a b", "not played in teams"),
        ("game llast-llama\nplayers a b\nattack llazy 12", "a number of its own"),
        ("game llast-llama\nplayers a b\ncolours red", "too few cards"),
    ],
)
def test_bad_input_names_its_cause(text: str, complaint: str) -> None:
    with pytest.raises(BadInput, match=complaint):
        setup = parse_record(text).setup
        game_named(setup.game).start(setup)


def test_a_typed_move_is_read_like_a_line_of_a_record() -> None:
    setup = parse_record(TOP).setup
    assert parse_move(" North plays THIEF on east ", setup) == moves.Play(
        "north", ("thief",), "east"
    )
    with pytest.raises(BadInput, match="Type a move"):
        parse_move("  ", setup)


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("Mary Ann", "mary-ann"),
        ("Zoe\u0308", "zoë"),
        ("#1 @Al+", "1-al"),
        ("Deck", None),
        ("", None),
    ],
)
def test_a_name_becomes_one_word(typed: str, word: str | None) -> None:
    assert player_word(typed) == word


def mangled(rng: Random, texts: list[str]) -> str:
    words = rng.choice(texts).replace("\n", " \n ").split(" ")
    spare = [*rng.choice(texts).split(), *STORED.split(), "0", "@", "+", "\n", "²", "\0", "9" * 99]
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(words))
        words[at : at + rng.randint(0, 2)] = rng.sample(spare, rng.randint(0, 2))
    return " ".join(words)


def test_a_mangled_record_is_judged_or_refused_and_never_crashes() -> None:
    rng, judged = Random(7), 0
    texts = [STORED, *(scenario.text for scenario in scenarios())]
    for _ in range(2000):
        with suppress(BadInput):
            setup, lines = parse_record(mangled(rng, texts))
            game = game_named(setup.game)
            state = game.start(setup)
            for _, move in lines:
                state = game.judge(state, move).state
            judged += bool(game.public(state).hands)
    assert 200 < judged < 1800
