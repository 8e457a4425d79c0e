"""Stored and exported decks: the format, damage, and hostile archives."""

import json
import zipfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.errors import BadInput
from referee.vision import decks

FIXTURE = Path(__file__).with_name("format-1.deck")
FUZZ = settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture])


def members():
    with zipfile.ZipFile(FIXTURE) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def archive_of(folder, content):
    with zipfile.ZipFile(folder / "made.deck", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in content.items():
            archive.writestr(name, data)
    return folder / "made.deck"


def with_index(folder, extra=None, **changes):
    index = json.loads(members()["deck.json"]) | changes
    return archive_of(folder, members() | {"deck.json": json.dumps(index)} | (extra or {}))


def test_format_one_still_opens():
    decks.import_deck(FIXTURE)
    deck = decks.load_deck("fixture")
    assert (deck.cards, deck.backs) == (("red-7", "café"), ("back",))
    assert (deck.copies, deck.costs) == ({"red-7": 2}, {"café": ("red-7",)})
    assert deck.pictures["red-7"].shape == (288, 206, 3)
    assert deck.pictures["red-7"][0, 0].tolist() == [0, 0, 200]


def test_an_index_edited_in_notepad_reads_the_same():
    decks.import_deck(FIXTURE)
    index = decks.deck_folder("fixture") / "deck.json"
    text = index.read_text().replace("red-7", "Red 7").replace("\n", "\r\n\r\n")
    index.write_bytes(text.encode("utf-8-sig"))
    deck = decks.load_deck("Fixture")
    assert (deck.copies, deck.costs) == ({"red-7": 2}, {"café": ("red-7",)})


def test_an_import_never_replaces_a_deck():
    decks.import_deck(FIXTURE)
    with pytest.raises(BadInput, match="already a deck"):
        decks.import_deck(FIXTURE)


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"format": 2}', "newer")])
def test_a_damaged_or_newer_deck_is_named_and_not_overwritten(text, cause):
    deck = decks.import_deck(FIXTURE)
    index = decks.deck_folder("fixture") / "deck.json"
    index.write_text(text)
    with pytest.raises(BadInput, match=cause):
        decks.save_deck(deck)
    assert index.read_text() == text


def test_a_save_that_fails_part_way_leaves_the_old_deck(monkeypatch):
    deck = decks.import_deck(FIXTURE)
    usual = Path.replace

    def full_disk(draft, target):
        if target.name == "deck.json":
            raise OSError("No space left on device")
        return usual(draft, target)

    monkeypatch.setattr(Path, "replace", full_disk)
    with pytest.raises(BadInput, match="No space"):
        decks.save_deck(replace(deck, pictures={"other": deck.pictures["back"] // 2}))
    assert decks.load_deck("fixture").cards == deck.cards


def png(rows, columns):
    return cv2.imencode(".png", np.zeros((rows, columns, 3), np.uint8))[1].tobytes()


@pytest.mark.parametrize(
    "changes",
    [
        {"name": "../outside"},
        {"cards": {"a": {"picture": "../outside.png"}}, "extra": {"../outside.png": png(288, 206)}},
        {"cards": {"a": {"picture": "a.png"}}, "extra": {"a.png": png(3000, 3000)}},
        {"cards": {"a": {"picture": "a.png"}}, "extra": {"a.png": png(1, 90_000)}},
        {"cards": {"a": {"picture": "a.png"}}, "extra": {"a.png": bytes(20_000_000)}},
        {"cards": {str(n): {"picture": "a.png"} for n in range(1001)}},
        {"cards": {}},
    ],
)
def test_paths_bombs_and_too_many_cards_are_refused(tmp_path, home, changes):
    with pytest.raises(BadInput):
        decks.import_deck(with_index(tmp_path, **changes))
    assert list(home.iterdir()) == []


def imports_whole_or_is_refused(path):
    with suppress(BadInput):
        deck = decks.import_deck(path)
        assert decks.load_deck(deck.name).pictures.keys() == deck.pictures.keys()
        decks.remove_deck(deck.name)
    assert decks.deck_names() == []


@FUZZ
@given(st.lists(st.tuples(st.integers(0, 10**6), st.binary(max_size=4)), min_size=1, max_size=4))
def test_fuzzed_bytes(tmp_path, edits):
    content = bytearray(FIXTURE.read_bytes())
    for place, patch in edits:
        start = place % len(content)
        content[start : start + (len(patch) or 9)] = patch
    (tmp_path / "fuzzed.deck").write_bytes(content)
    imports_whole_or_is_refused(tmp_path / "fuzzed.deck")


JSON = st.recursive(st.none() | st.integers() | st.text(), st.lists, max_leaves=3)
PICTURES = st.sampled_from(["deck.json", "missing.png", "card.png"])
ENTRY = st.fixed_dictionaries({"picture": PICTURES}, optional={"copies": JSON, "cost": JSON})


@FUZZ
@given(name=st.text() | JSON, cards=st.dictionaries(st.text(), ENTRY, max_size=2) | JSON)
def test_fuzzed_index(tmp_path, name, cards):
    extra = {"card.png": png(288, 206)}
    imports_whole_or_is_refused(with_index(tmp_path, extra, name=name, cards=cards))
