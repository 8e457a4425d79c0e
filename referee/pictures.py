"""Opens pictures as people really make them: rotated, transparent, HEIC or very large."""

import io
import re
import warnings
from pathlib import Path
from typing import IO, Literal

import numpy as np
import PIL.Image
import PIL.ImageOps
from numpy.typing import NDArray
from pillow_heif import register_heif_opener

from referee.errors import BadInput

MOST_PIXELS = 80_000_000
LONGEST_SIDE = 2000  # larger pictures are shrunk as they are opened; a JPEG decodes at a fraction
SUFFIXES = {".bmp", ".heic", ".heif", ".jpeg", ".jpg", ".png", ".tif", ".tiff", ".webp"}
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "HEIF")

register_heif_opener()


def load_picture(path: Path) -> NDArray[np.uint8]:
    try:
        with path.open("rb") as file:
            return decode_picture(file, str(path))
    except OSError as error:
        raise BadInput(f"Cannot open {path}: {error.strerror}. Name a picture.") from error


def decode_picture(
    file: IO[bytes], label: str, most_pixels: int = MOST_PIXELS
) -> NDArray[np.uint8]:
    too_large = f"{label} has over {most_pixels / 1e6:g} megapixels. Save it smaller."
    try:
        with warnings.catch_warnings(action="ignore"):  # our own limit is stricter than Pillow's
            picture: PIL.Image.Image = PIL.Image.open(file, formats=_FORMATS)
        if picture.width * picture.height > most_pixels:
            raise BadInput(too_large)
        if picture.mode == "I;16":  # a scanner's 16-bit grey, which convert() would clip
            picture = picture.point(lambda level: level / 256).convert("L")
        picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE), reducing_gap=1)
        picture = PIL.ImageOps.exif_transpose(picture)
        if picture.has_transparency_data:
            paper = PIL.Image.new("RGBA", picture.size, "white")
            picture = PIL.Image.alpha_composite(paper, picture.convert("RGBA"))
        return np.ascontiguousarray(np.asarray(picture.convert("RGB"))[..., ::-1])
    except PIL.Image.DecompressionBombError as error:
        raise BadInput(too_large) from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise BadInput(
            f"{label} is damaged or is not a picture. Use JPEG, PNG, HEIC, WebP, TIFF or BMP."
        ) from error


def encode_picture(picture: NDArray[np.uint8], kind: Literal["PNG", "JPEG"]) -> bytes:
    file = io.BytesIO()
    PIL.Image.fromarray(picture[..., ::-1]).save(file, kind, compress_level=1, quality=85)
    return file.getvalue()


def pictures_in(folder: Path) -> list[Path]:
    """The pictures in a folder, in name order, without the files that systems leave there."""
    if not folder.is_dir():
        raise BadInput(f"{folder} is not a folder. Name a folder of pictures.")
    named = (path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES)
    return sorted((p for p in named if p.is_file() and not p.name.startswith(".")), key=name_order)


def name_order(path: Path) -> tuple[str, str]:
    """As a file manager sorts: 2 before 10, whatever the case."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), path.stem.casefold()), path.name
