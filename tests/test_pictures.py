"""Pictures as people really save them open as the same pixels."""

import numpy as np
import pytest
from PIL import Image

from referee.errors import BadInput
from referee.pictures import load_picture, pictures_in


def flag(size=(120, 80)):
    """White, with a red top left quarter."""
    picture = Image.new("RGB", size, "white")
    picture.paste("red", (0, 0, size[0] // 2, size[1] // 2))
    return picture


def assert_is_flag(path, shape=(80, 120, 3)):
    pixels = load_picture(path)
    assert pixels.shape == shape
    corners = pixels[[9, 9, -9, -9], [9, -9, 9, -9]].astype(int)
    assert np.abs(corners - [(0, 0, 255), *[(255, 255, 255)] * 3]).max() < 12


@pytest.mark.parametrize(
    ("name", "mode"),
    [("a.JPG", "RGB"), ("a.jpg", "CMYK"), ("a.png", "P"), ("a.heic", "RGB"), ("a.webp", "RGB"),
     ("a.tif", "RGB"), ("a.bmp", "RGB")],
)  # fmt: skip
def test_each_format(tmp_path, name, mode):
    flag().convert(mode).save(tmp_path / name)
    assert pictures_in(tmp_path) == [tmp_path / name]
    assert_is_flag(tmp_path / name)


def test_a_48_megapixel_photo_is_turned_upright_and_shrunk(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    flag((6000, 8000)).transpose(Image.Transpose.ROTATE_90).save(tmp_path / "a.jpg", exif=exif)
    assert_is_flag(tmp_path / "a.jpg", (2000, 1500, 3))


def test_transparency_is_white_paper(tmp_path):
    picture = Image.new("RGBA", (120, 80))
    picture.paste("red", (0, 0, 60, 40))
    picture.save(tmp_path / "a.png")
    assert_is_flag(tmp_path / "a.png")


def test_sixteen_bit_grey_keeps_its_shades(tmp_path):
    Image.fromarray(np.full((8, 8), 0x8000, np.uint16)).save(tmp_path / "a.png")
    assert load_picture(tmp_path / "a.png")[0, 0].tolist() == [128, 128, 128]


def test_a_decompression_bomb_is_refused(tmp_path):
    Image.new("1", (10_000, 10_000)).save(tmp_path / "a.png")
    with pytest.raises(BadInput, match="80 megapixels"):
        load_picture(tmp_path / "a.png")


@pytest.mark.parametrize("suffix", ["jpg", "png", "heic"])
@pytest.mark.parametrize("kept", [0, 0.1, 0.6])
def test_a_file_cut_short_is_refused_by_name(tmp_path, suffix, kept):
    path = tmp_path / f"short.{suffix}"
    flag().save(path)
    path.write_bytes(path.read_bytes()[: int(path.stat().st_size * kept)])
    with pytest.raises(BadInput, match=f"short.{suffix} is damaged"):
        load_picture(path)


def test_a_missing_file_is_refused_by_name(tmp_path):
    with pytest.raises(BadInput, match="gone"):
        load_picture(tmp_path / "gone.jpg")
