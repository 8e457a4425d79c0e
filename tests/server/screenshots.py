"""Takes the pictures in docs/pictures: python -m tests.server.screenshots"""

import io
import os
import re
import subprocess
import sys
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
PORT = r":(\d+)/"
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


def scripted_game(phones, home):
    with closing(Site(home)) as site:
        play(site.table)
        ben, ana = site.paired(1), site.paired(0)
        ana.get(site.host_link)
        site.table.tell("ana plays smelly")
        pages = [
            phones.open(site.port, size=PHONE, cookie=ana.cookie),
            phones.open(site.port, size=PHONE, cookie=ben.cookie, scheme="dark"),
        ]
        tablet = phones.open(site.port, "/table", size=(1180, 820))
        tablet.wait_for_selector("[data-test=join-url]")
        picture(tablet).save(FOLDER / "table.webp", quality=88)
        pictures = [*map(picture, pages)]
        site.table.do(commands.Steer("lobby"))
        host = phones.open(site.port, "/host", size=PHONE, cookie=ana.cookie)
        host.wait_for_selector(".option:has-text('The printed deck')")
        side_by_side([*pictures, picture(host)]).save(FOLDER / "phones.webp", quality=88)
        phones.close()


def demo(phones):
    command = [sys.executable, "-m", "referee", "demo", "--port", "0", "--seed", "3"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as running:
        try:
            port = next(found[1] for line in running.stdout if (found := re.search(PORT, line)))
            page = phones.open(int(port), size=(1200, 720))
            page.get_by_test_id("seat-1").click()
            played = page.get_by_test_id("call").filter(has_text=re.compile("plays .* on Seat"))
            played.wait_for(timeout=300_000)
            picture(page).save(FOLDER / "demo.webp", quality=88)
        finally:
            running.terminate()


def main():
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as home, launched() as browser:
        os.environ["REFEREE_HOME"] = home
        scripted_game(Phones(browser), Path(home))
        demo(Phones(browser))


if __name__ == "__main__":
    main()
