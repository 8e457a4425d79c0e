"""Taught decks, kept as a folder of card pictures and one editable deck.json.

Nothing that a model computed is stored, so a new model needs no new teaching.
"""

import hashlib
import io
import os
import re
import shutil
import tempfile
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Annotated

import msgspec

from referee.errors import BadInput
from referee.home import check_file_name, data_folder, saving_in
from referee.pictures import decode_picture, encode_picture

if TYPE_CHECKING:
    from referee.vision.geometry import Image

FORMAT = 1
INDEX = "deck.json"
MOST_CARDS = 1000
LONGEST_NAME = 60
PICTURE_LENGTH = 288  # pixels along a stored card
_MOST_BYTES = 400_000  # for the index, and for each picture


@dataclass(frozen=True, eq=False)
class TaughtDeck:
    name: str
    pictures: Mapping[str, "Image"]  # by name: the card alone, square on, long side upright
    copies: Mapping[str, int] = field(default_factory=dict)  # only where someone counted
    costs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # collectibles to pay

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(name for name in self.pictures if not is_back(name))

    @property
    def backs(self) -> tuple[str, ...]:
        return tuple(name for name in self.pictures if is_back(name))

    @property
    def aspect(self) -> float:
        """A card's width over its length."""
        return float(median(each.shape[1] / each.shape[0] for each in self.pictures.values()))


class _Card(msgspec.Struct, forbid_unknown_fields=True):
    picture: Annotated[str, msgspec.Meta(pattern=r"\A[\w-]{1,99}\.png\Z")]
    copies: Annotated[int, msgspec.Meta(ge=0, le=999)] | None = None
    cost: tuple[str, ...] | None = None


class _Versioned(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]


class _Index(_Versioned):
    name: str
    cards: Annotated[dict[str, _Card], msgspec.Meta(min_length=1, max_length=MOST_CARDS)]


def is_back(card: str) -> bool:
    """A back is taught like any card, under the name `back` or `back-SOMETHING`."""
    return card.partition("-")[0] == "back"


def clean_name(typed: str) -> str:
    """A deck's or card's name as it is stored: `Red 7` is `red-7`."""
    lower = unicodedata.normalize("NFC", typed).lower()
    kept = (c if unicodedata.category(c)[0] in "LMNS" or c in "_#&!" else " " for c in lower)
    name = "-".join(re.sub(r"[<>|`]", " ", "".join(kept)).split())
    if not name or len(name) > LONGEST_NAME:
        raise BadInput(f"{typed[:80]!r} will not do as a name. Use 1 to {LONGEST_NAME} letters.")
    return name


def clean_names(typed: Iterable[str]) -> list[str]:
    """Card names as they are stored, refusing two that would become one."""
    seen: dict[str, str] = {}
    for each in typed:
        name = clean_name(each)
        if name in seen:
            raise BadInput(f"{seen[name]!r} and {each!r} both name the card {name}. Keep one.")
        seen[name] = each
    if len(seen) > MOST_CARDS:
        raise BadInput(f"A deck holds at most {MOST_CARDS} different cards, not {len(seen)}.")
    return list(seen)


def deck_folder(name: str) -> Path:
    if re.search(r"[/\\]|^\.", name):
        raise BadInput(f"{name!r} is a path. A deck's name is a word, such as my-deck.")
    return data_folder() / "decks" / clean_name(name)


def deck_names() -> list[str]:
    return sorted(index.parent.name for index in (data_folder() / "decks").glob(f"*/{INDEX}"))


def has_deck(name: str) -> bool:
    return (deck_folder(name) / INDEX).exists()


def load_deck(name: str) -> TaughtDeck:
    folder = _existing_folder(name)

    def read(member: str) -> bytes:
        with (folder / member).open("rb") as file:
            return file.read(_MOST_BYTES + 1)

    cure = f"Mend {folder / INDEX}, or run `referee decks remove {folder.name}` and teach it again."
    return _unpack(read, f"The deck {folder.name}", cure, folder.name)


def save_deck(deck: TaughtDeck) -> None:
    """Stores the deck. A power cut leaves either the old deck or the new one."""
    folder = deck_folder(deck.name)
    if has_deck(deck.name):
        load_deck(deck.name)  # refuses to write over a damaged or newer deck
    files = _pack(deck)
    with saving_in(data_folder()):
        folder.mkdir(parents=True, exist_ok=True)
        for member, content in files.items():  # the index comes last
            if member == INDEX or not (folder / member).exists():
                _write_whole(folder / member, content)
        for stale in folder.glob("card-*.png"):
            if stale.name not in files:
                stale.unlink()


def remove_deck(name: str) -> None:
    folder = _existing_folder(name)
    with saving_in(data_folder()):
        (folder / INDEX).unlink()
        shutil.rmtree(folder)


def export_deck(deck: TaughtDeck, path: Path) -> None:
    check_file_name(path)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for member, content in _pack(deck).items():
            archive.writestr(member, content)
    _write_whole(path, packed.getvalue())


def import_deck(path: Path, name: str | None = None) -> TaughtDeck:
    """Stores an exported deck, under its own name unless another is given."""
    cure = "Export the deck again."
    if not path.is_file():
        raise BadInput(f"There is no file {path}.")
    if path.stat().st_size > _MOST_BYTES * MOST_CARDS:
        raise BadInput(f"{path} is over {_MOST_BYTES * MOST_CARDS // 10**6} MB, so is no deck.")
    try:
        with zipfile.ZipFile(path) as archive:

            def read(member: str) -> bytes:
                # Other methods unpack without bound before the first byte is returned.
                if archive.getinfo(member).compress_type > zipfile.ZIP_DEFLATED:
                    raise ValueError(f"{member} is packed in an unusual way")
                with archive.open(member) as file:
                    return file.read(_MOST_BYTES + 1)

            deck = _unpack(read, str(path), cure, name)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        raise BadInput(f"{path} is damaged or is not an exported deck. {cure}") from error
    if has_deck(deck.name):
        raise BadInput(f"There is already a deck {deck.name}. Remove it, or give another name.")
    save_deck(deck)
    return deck


def _existing_folder(name: str) -> Path:
    if not has_deck(name):
        known = ", ".join(deck_names()) or "none"
        raise BadInput(f"No deck {name!r} has been taught (taught: {known}). Use `referee teach`.")
    return deck_folder(name)


def _pack(deck: TaughtDeck) -> dict[str, bytes]:
    files, cards = {}, {}
    for card, picture in deck.pictures.items():
        member = f"card-{hashlib.sha256(picture.tobytes()).hexdigest()[:16]}.png"
        files[member] = encode_picture(picture, "PNG")
        cards[card] = _Card(member, deck.copies.get(card), deck.costs.get(card))
    index = msgspec.json.encode(_Index(FORMAT, deck.name, cards))
    return files | {INDEX: msgspec.json.format(index) + b"\n"}


def _unpack(read: Callable[[str], bytes], label: str, cure: str, name: str | None) -> TaughtDeck:
    try:
        text = read(INDEX).decode("utf-8-sig")
        newer = msgspec.json.decode(text, type=_Versioned).format > FORMAT
        if not newer:
            index = msgspec.json.decode(text, type=_Index)
            cards = dict(zip(clean_names(index.cards), index.cards.values(), strict=True))
            pictures = {card: _picture(read, entry.picture) for card, entry in cards.items()}
    except (msgspec.DecodeError, ValueError, RecursionError, KeyError, OSError, BadInput) as error:
        raise BadInput(f"{label} is damaged ({str(error).rstrip('.')}). {cure}") from error
    if newer:
        raise BadInput(f"{label} was saved by a newer Llama Referee. Upgrade to open it.")
    return TaughtDeck(
        deck_folder(name or index.name).name,
        pictures,
        {card: entry.copies for card, entry in cards.items() if entry.copies is not None},
        {
            card: tuple(map(clean_name, entry.cost))
            for card, entry in cards.items()
            if entry.cost is not None
        },
    )


def _picture(read: Callable[[str], bytes], member: str) -> "Image":
    picture = decode_picture(io.BytesIO(read(member)), member, most_pixels=100_000)
    rows, columns = picture.shape[:2]
    if not 8 <= columns <= rows <= 2 * PICTURE_LENGTH:
        raise ValueError(f"{member} is not the shape of an upright card")
    return picture


def _write_whole(path: Path, content: bytes) -> None:
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".saving-") as scratch:
        draft = Path(scratch) / path.name
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
