"""The pages in Chromium, used as people use them."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from referee.devices.buttons import CONTROL
from referee.server import streams
from referee.table import commands
from tests.browser import bytes_loaded
from tests.server.taught import Classroom, teach_by_hand
from tests.table.harness import HOST

NARROW = (320, 640)
MARKUP = "<img src=x> & 'Zoë'"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def unfold(page, title):
    page.get_by_text(title, exact=True).click()


def check_access(page):
    """Nothing serious for axe-core in either scheme, and nothing wider than the screen."""
    for scheme, options in [("light", {}), ("dark", {"runOnly": ["color-contrast"]})]:
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page, options={"resultTypes": ["violations"]} | options)
        impacts = {violation["impact"] for violation in found.response["violations"]}
        assert not impacts & {"serious", "critical"}, found.generate_report()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def pair(page, table, seat):
    page.get_by_test_id(f"seat-{seat}").click()
    expect(page.get_by_test_id("claim")).to_contain_text(f"Hold seat {seat + 1}'s button")
    table.hold(seat)
    expect(page.get_by_role("heading", name="You are")).to_be_visible()


@pytest.fixture
def open_host(site, phones):
    return lambda: phones.open(site.port, site.host_link, size=NARROW)


def test_joining_naming_and_starting(site, table, phones):
    screen = phones.open(site.port, "/table", size=NARROW)
    expect(screen.get_by_test_id("join-url")).to_have_text(site.server.url)
    expect(screen.get_by_role("img", name="QR code")).to_have_js_property("complete", True)

    phone = phones.open(site.port, size=NARROW)
    assert not phone.evaluate("isSecureContext")
    pair(phone, table, 2)
    phone.get_by_label("Your name").fill(MARKUP)
    table.tap(0)  # an update in the middle of typing loses nothing
    expect(phone.get_by_role("list", name="2 players seated")).to_be_visible()
    phone.keyboard.press("Enter")
    expect(screen.get_by_text(MARKUP, exact=True)).to_be_visible()
    check_access(phone)

    phone.get_by_role("link", name="Host").click()
    press(phone, "Make this phone the host")
    expect(phone.get_by_test_id("claim")).to_contain_text("Hold the control button")
    table.hold(CONTROL)
    phone.get_by_test_id("seat-4").click()
    phone.get_by_label("Who starts").select_option("Seat 5")
    expect(phone.get_by_label("Who starts")).to_have_value("4")
    phone.get_by_label("Team Match").click()
    expect(phone.get_by_label("Seat 5’s team")).to_be_visible()
    phone.locator("[name=blind_steals]").click()
    expect(phone.locator("[name=blind_steals]")).to_be_checked()
    check_access(phone)
    press(phone, "Start with 3 players")

    expect(screen.get_by_test_id("turn")).to_have_text("Seat 5")
    assert table.view()["house"] == ["blind_steals"]
    assert screen.locator("img[src=x]").count() == 0
    table.lay("oracle")
    expect(screen.get_by_test_id("pile-top")).to_have_text("Oracle Llama")
    expect(screen.get_by_text("M29 ·")).to_be_visible()
    check_access(screen)


def test_knock_out_and_comeback(site, table, phones):
    table.start(players=4, teams=((0, 2), (1, 3)))
    phone = phones.open(site.port, size=NARROW)
    pair(phone, table, 1)
    table.back("buddha", 1)
    table.back("sloth", 2)
    expect(phone.get_by_test_id("turn")).to_have_text("Seat 2")
    expect(phone.get_by_test_id("secrets")).to_have_count(0)

    table.knock_out(1)
    expect(phone.get_by_test_id("top-card")).to_have_text("Killer Sloth")
    expect(phone.get_by_test_id("holds-seat-1")).to_contain_text("1 of 3 Buddhas")
    expect(phone.get_by_test_id("voices")).to_be_visible()
    expect(phone.get_by_test_id("comeback")).to_contain_text("Smash it!")
    check_access(phone)

    phone.get_by_role("link", name="Table").click()  # the screen in the middle shows nobody's
    expect(phone.get_by_test_id("draw-pile")).to_be_visible()
    expect(phone.get_by_test_id("secrets")).to_have_count(0)
    phone.go_back()
    expect(phone.get_by_test_id("secrets")).to_be_visible()

    table.lay("smash-it")
    table.slap(s1=200, s2=207.5, s3=450)
    expect(phone.get_by_test_id("race")).to_contain_text("+7.5 ms")
    expect(phone.get_by_test_id("secrets")).to_have_count(0)
    assert "Killer Sloth" not in phone.content()


def test_the_spectator_page_loads_in_under_150_kb(site, table, phones):
    table.start()
    out = site.paired(1)
    table.knock_out(1)
    phone = phones.open(site.port, cookie=out.cookie)
    expect(phone.get_by_role("heading", name="What comes next?")).to_be_visible()
    assert 30_000 < bytes_loaded(phone) < 150_000


def test_questions_fouls_and_corrections(table, open_host):
    table.start()
    host = open_host()
    top = host.get_by_test_id("pile-top")
    table.lay("oracle", unsure=["smelly"])
    expect(host.get_by_test_id("question")).to_be_visible()
    check_access(host)
    host.get_by_test_id("question").get_by_role("button", name="Smelly Llama").first.click()
    expect(top).to_have_text("Smelly Llama")

    unfold(host, "A card was misread")
    host.get_by_role("button", name=re.compile("plays Smelly")).click()
    press(host, "Oracle Llama")
    expect(top).to_have_text("Oracle Llama")
    press(host, "Undo")
    expect(top).to_have_text("Empty pile")
    press(host, "Redo")
    expect(top).to_have_text("Oracle Llama")

    unfold(host, "A count is wrong")
    host.get_by_label("Where").select_option("Seat 3")
    host.get_by_label("Cards really there").fill("4")
    press(host, "Set the count")
    expect(host.get_by_test_id("hand-seat-3")).to_have_text("4")

    unfold(host, "A card was played")
    host.get_by_label("Who tapped").select_option("Seat 3")
    press(host, "Thief Llama")
    expect(host.get_by_test_id("hand-seat-3")).to_have_text("3")

    unfold(host, "Any other move")
    host.get_by_role("textbox", name="Move").fill("nobody draws")
    press(host, "Enter")
    expect(host.get_by_test_id("toast")).to_contain_text("nobody")
    host.get_by_role("textbox", name="Move").fill("seat-1 plays buddha")
    press(host, "Enter")
    expect(host.get_by_test_id("foul")).to_contain_text("M10")
    check_access(host)
    press(host, "Allow it")
    expect(host.get_by_test_id("foul")).to_have_count(0)
    expect(top).to_have_text("Buddha Llama")


def test_a_game_is_set_aside_and_taken_up_again(table, open_host):
    table.start().lay("oracle")
    host = open_host()
    host.on("dialog", lambda dialog: dialog.accept())
    unfold(host, "We want to stop")
    press(host, "Set it aside")
    press(host, "Take it up again")
    press(host, "Resume")
    expect(host.get_by_role("button", name="Pause")).to_be_visible()
    expect(host.get_by_test_id("pile-top")).to_have_text("Oracle Llama")


def test_teaching_a_deck_and_playing_with_it(table, open_host):
    classroom = Classroom(table.box, "llama-drama")
    host = open_host()
    host.get_by_role("link", name="Camera").click()
    expect(host.get_by_test_id("camera")).to_have_js_property("naturalWidth", 640)
    expect(host.get_by_test_id("light-check")).to_contain_text("No glare")
    check_access(host)

    host.get_by_role("link", name="Decks").click()
    host.get_by_label("Name for the deck").fill("Our Deck")
    host.get_by_label("Game").first.select_option("Llama Drama")
    check_access(host)
    press(host, "Start teaching")
    lesson = host.get_by_test_id("lesson")
    expect(lesson).to_contain_text("Teaching our-deck · 0 of")
    for done, card in enumerate(("1", "2"), 1):
        classroom.show(card)
        expect(lesson).to_contain_text(f"{done} of")
    check_access(host)
    for done in range(3, table.view(HOST)["host"]["lesson"]["total"] + 1):
        press(host, "Skip")
        expect(lesson).to_contain_text(f"{done} of")
    classroom.film(4, rate=1)
    expect(host.get_by_test_id("lesson-result")).to_contain_text("Learned 2")

    host.get_by_role("button", name="counts, costs and cards").click()
    host.locator("[name='copies 1']").fill("7")
    check_access(host)
    press(host, "Save the deck")
    press(host, "Play with our-deck")
    expect(host.get_by_role("button", name="our-deck", pressed=True)).to_be_visible()
    table.start("llama-drama")
    assert table.box.referee.sitting.opening.setup.counts["1"] == 7


def test_a_bought_deck_with_its_own_colours_and_attacks(table, open_host):
    Classroom(table.box, "llaser-llamas")
    host = open_host()
    host.get_by_role("link", name="Decks").click()
    host.get_by_label("Name for the deck").fill("bright")
    host.get_by_label("Game").first.select_option("Llast Llama")
    host.get_by_label("Its colours").fill("Pink, teal,, pink")
    press(host, "Start teaching")
    expect(host.get_by_test_id("lesson")).to_contain_text(f"0 of {2 * 15 + 2 + 1}Show Pink 1")
    press(host, "Stop")

    teach_by_hand("bright", "pink-1", "teal-1", "llamageddon")
    table.do(commands.Choose(game="llast-llama", deck="bright", seats=(0, 1)))
    host.get_by_role("link", name="Game", exact=True).click()
    unfold(host, "Which number is each attack in this deck?")
    host.get_by_label("Llazy").fill("3")
    press(host, "Save the numbers")
    expect(host.get_by_test_id("toast")).to_have_text("Saved.")
    press(host, "Start with 2 players")
    expect(host.get_by_role("heading", name="Which card starts")).to_be_visible()
    check_access(host)
    press(host, "Teal 2")
    unfold(host, "A card was played")
    press(host, "Pink 3")
    expect(host.get_by_test_id("pile-top")).to_have_text("Pink 3")
    expect(host.get_by_test_id("call")).to_contain_text("Llazy")


def test_an_onlooker_is_admitted_to_a_game_started_by_hand(site, table, phones, open_host):
    table.start("llast-llama")
    host = open_host()
    expect(host.get_by_role("heading", name="Which card starts the pile?")).to_be_visible()
    press(host, "Red 1")
    onlooker = phones.open(site.port)
    unfold(onlooker, "Only watching?")
    onlooker.get_by_label("Your name").fill("Gran")
    press(onlooker, "Ask the host")
    press(host, "Admit Gran")
    expect(onlooker.get_by_test_id("secrets")).to_be_visible()
    expect(host.get_by_test_id("call")).to_contain_text("Gran is watching")
    expect(host.get_by_test_id("secrets")).to_have_count(0)


def test_a_laptops_keys_are_its_buttons(open_site, phones):
    site = open_site(stand_in=True)
    host = phones.open(site.port, site.host_link)
    expect(host.get_by_test_id("tap-0")).to_be_visible()
    host.keyboard.press("3")
    expect(host.get_by_test_id("seat-2")).to_have_attribute("aria-pressed", "true")
    host.get_by_test_id("seat-0").click()
    expect(host.get_by_test_id("start")).to_have_text("Start with 2 players")
    host.keyboard.press("Space")  # the control button, not the seat that was clicked
    expect(host.get_by_test_id("turn")).to_have_text("Seat 3")


def test_a_game_with_no_camera_is_entered_and_drawn_on_the_page(open_site, phones):
    site = open_site(camera=False)
    site.table.start("llama-drama", 2)
    host = phones.open(site.port, site.host_link, size=NARROW)
    press(host, "9")
    press(host, "Seat 2 picks up one card")
    expect(host.get_by_test_id("hand-seat-2")).to_have_text("6")
    press(host, "8")
    expect(host.get_by_test_id("pile-top")).to_have_text("8")
    press(host, "2")
    expect(host.get_by_test_id("foul")).to_be_in_viewport()
    press(host, "Undo it")
    expect(host.get_by_test_id("foul")).to_have_count(0)
    unfold(host, "We want to stop")
    press(host, "Call it a draw")
    expect(host.get_by_test_id("call")).to_have_text(
        "The players agree to stop. The game is a draw."
    )


def test_a_visitor_to_the_demo_takes_a_fallen_seat_and_slaps(open_site, phones):
    site = open_site(stand_in=True, demo=True)
    site.table.start().knock_out(1)
    visitor = phones.open(site.port, size=NARROW)
    visitor.get_by_test_id("spectate").click()
    expect(visitor.get_by_test_id("secrets")).to_be_visible()
    site.table.tell("seat-1 plays smash-it")
    site.table.wait(0.5)
    expect(visitor.get_by_test_id("slap")).to_contain_text("now!")
    check_access(visitor)
    visitor.keyboard.press("Space")
    expect(visitor.get_by_test_id("race")).to_contain_text("Seat 2")


def test_the_box_tab_and_shutting_down(open_host, monkeypatch, tmp_path, table):
    monkeypatch.setenv("REFEREE_SHUTDOWN_FILE", str(tmp_path / "off"))
    host = open_host()
    host.get_by_role("link", name="Box").click()
    expect(host.get_by_test_id("health")).to_contain_text("MB free")
    check_access(host)
    host.on("dialog", lambda dialog: dialog.accept())
    with host.expect_response("/api/do"):
        press(host, "Shut down")
    assert (tmp_path / "off").exists()


def set_hidden(page, hidden):
    """A headless browser never hides a page, so this tells it as a sleeping phone would."""
    page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_a_phone_catches_up_after_sleep_and_after_a_restart(site, open_site, table, phones):
    table.start()
    phone = phones.open(site.port)
    pair(phone, table, 1)
    table.knock_out(1)
    expect(phone.get_by_test_id("secrets")).to_be_visible()

    set_hidden(phone, True)
    expect(phone.get_by_test_id("secrets")).to_have_count(0)
    table.tell("seat-1 plays oracle")
    set_hidden(phone, False)
    expect(phone.get_by_test_id("pile-top")).to_have_text("Oracle Llama")

    site.close()
    expect(phone.get_by_test_id("stale")).to_contain_text("out of date")
    expect(phone.get_by_test_id("secrets")).to_have_count(0)
    open_site(port=site.port).table.lay("smelly")
    expect(phone.get_by_test_id("pile-top")).to_have_text("Smelly Llama")
    expect(phone.get_by_test_id("stale")).to_be_empty()
    expect(phone.get_by_test_id("secrets")).to_be_visible()


def test_a_page_that_hears_nothing_says_so_and_tries_again(site, phones, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT_S", float("inf"))
    phone = phones.open(site.port)
    phone.clock.install(time=0)
    phone.reload()
    expect(phone.get_by_test_id("prompt")).to_be_visible()
    phone.clock.pause_at(600)
    expect(phone.get_by_test_id("stale")).to_contain_text("out of date")
    phone.clock.resume()
    expect(phone.get_by_test_id("stale")).to_be_empty()


def test_stepping_through_a_finished_game(site, table, phones):
    table.start().back("thief", 1)
    table.lay("smash-it")
    table.slap(s1=200, s2=300)
    for seat in (1, 2):
        table.do(commands.DropSeat(seat))
    phone = phones.open(site.port, size=NARROW)
    expect(phone.get_by_test_id("winners")).to_have_text("Seat 1")
    phone.get_by_role("link", name="Step through this game").click()
    expect(phone.get_by_test_id("top-card")).to_have_text("Thief Llama")
    press(phone, "Step forward")
    expect(phone.get_by_test_id("pile-top")).to_have_text("Smash it!")
    phone.keyboard.press("ArrowRight")
    expect(phone.get_by_test_id("race")).to_contain_text("+100 ms")
    check_access(phone)
    with phone.expect_download() as download:
        phone.get_by_role("link", name="Download its record").click()
    assert "plays smash-it" in download.value.path().read_text()

    phone.get_by_role("link", name="Games").click()
    expect(phone.get_by_test_id("wins").get_by_role("listitem").first).to_contain_text("Seat 1")
    expect(phone.get_by_test_id("reactions")).to_contain_text("200 ms")
    check_access(phone)
