"""Takes the pictures in docs/pictures, of a scripted game: python -m tests.server.screenshots"""

import io
import os
import tempfile
from contextlib import closing
from itertools import count
from pathlib import Path

from PIL import Image

from referee.table import commands
from tests.browser import Phones, launched
from tests.server.serving import Site
from tests.table.harness import STRIP

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
NAMES = ("Ana", "Ben", "Cleo", "Dev")
DRAWN = (
    "buddha", "thief", "smash-it", "gangsta", "guard", "la-la", "oracle", "priority",
    "buddha", "smelly", "no-probllama", "laminator", "smash-it", "coach", "buddha", "spitting",
)  # fmt: skip
PHONE, GAP = (390, 800), 16


def play(table):
    """Until Ben is out, with a Sloth on top of the deck."""
    for seat, name in enumerate(NAMES):
        table.do(commands.Rename(seat, name))
    table.start(players=len(NAMES))
    serials = count()
    for card in DRAWN:
        table.back(card, next(serials))
    for seat, magic in [(0, "win-with-2-buddhas"), (2, "one-wont-draw")]:
        table.back(magic, next(serials), heap=STRIP)
        table.tap(seat)
    table.back("switcher", next(serials))
    table.lay("smash-it")
    table.slap(s1=284, s2=291.4, s3=452)
    for card in ("gangsta", "sloth"):
        table.back(card, next(serials))
    for line in ("ana plays thief on ben", "ana takes king from ben"):
        table.tell(line)


def picture(page, **options):
    page.wait_for_selector(".waiting", state="detached")
    page.evaluate("""() => Promise.allSettled([document.fonts.ready, ...[...document.images]
        .map((image) => ((image.loading = "eager"), image.decode()))])""")
    return Image.open(io.BytesIO(page.screenshot(**options)))


def side_by_side(pictures):
    width = sum(each.width + GAP for each in pictures) - GAP
    sheet, left = Image.new("RGBA", (width, max(each.height for each in pictures))), 0
    for each in pictures:
        sheet.paste(each, (left, 0))
        left += each.width + GAP
    return sheet


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["REFEREE_HOME"] = home
        with closing(Site(Path(home))) as site, launched() as browser:
            phones = Phones(browser)
            play(site.table)
            ben, ana = site.paired(1), site.paired(0)
            ana.get(site.host_link)
            site.table.tell("ana plays smelly")
            pages = [
                phones.open(site.port, size=PHONE, cookie=ana.cookie),
                phones.open(site.port, size=PHONE, cookie=ben.cookie, scheme="dark"),
                phones.open(site.port, "/host", size=PHONE, cookie=ana.cookie),
            ]
            tablet = phones.open(site.port, "/table", size=(1180, 860))
            tablet.wait_for_selector("[data-test=join-url]")
            FOLDER.mkdir(exist_ok=True)
            side_by_side([*map(picture, pages)]).save(FOLDER / "phones.webp", quality=88)
            picture(tablet).save(FOLDER / "table.webp", quality=88)


if __name__ == "__main__":
    main()
