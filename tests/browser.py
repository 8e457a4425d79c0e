"""Fixtures that open the pages in a real Chromium, as phones do.

`phones.open(port)` gives a new phone, with cookies of its own. A script error or a breach of the
content policy on any of them fails the test.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

import pytest
from playwright.sync_api import Browser, ConsoleMessage, Page, expect, sync_playwright

# Browsers trust localhost as they do HTTPS, which would hide the use of anything that needs it.
BOX_NAME = "llama.local"
PATIENCE_MS = 30_000


class Phones:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._pages: list[Page] = []
        self.errors: list[str] = []

    def open(
        self,
        port: int,
        path: str = "/",
        *,
        size: tuple[int, int] = (390, 844),
        scheme: Literal["light", "dark"] = "light",
        cookie: str = "",
    ) -> Page:
        """`cookie`, as `name=value`, makes it a phone that the box knows already."""
        page = self._browser.new_page(
            base_url=f"http://{BOX_NAME}:{port}",
            viewport={"width": size[0], "height": size[1]},
            color_scheme=scheme,
            reduced_motion="reduce",
        )
        self._pages.append(page)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        page.on("console", self._heard)
        if cookie:
            name, _, value = cookie.partition("=")
            page.context.add_cookies([{"name": name, "value": value, "url": f"http://{BOX_NAME}"}])
        page.goto(path)
        return page

    def close(self) -> None:
        for page in self._pages:
            page.close()

    def _heard(self, message: ConsoleMessage) -> None:
        # Refusals and lost connections are logged as errors too, and are the pages' to handle.
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self.errors.append(message.text)


def bytes_loaded(page: Page) -> int:
    """With headers, and without card pictures."""
    return page.evaluate("""async () => {
        await document.fonts.ready;
        return performance.getEntries().filter((entry) => !entry.name.includes("/cards/"))
            .reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0);
    }""")


@contextmanager
def launched() -> Iterator[Browser]:
    """The system's Chromium, or else Playwright's own."""
    with sync_playwright() as playwright:
        playwright.selectors.set_test_id_attribute("data-test")
        expect.set_options(timeout=PATIENCE_MS)
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=[
                f"--host-resolver-rules=MAP {BOX_NAME} 127.0.0.1, MAP * ~NOTFOUND",
                "--no-proxy-server",
                "--disable-gpu",
            ],
        )
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    with launched() as chromium:
        yield chromium


@pytest.fixture
def phones(browser: Browser) -> Iterator[Phones]:
    phones = Phones(browser)
    yield phones
    phones.close()
    assert not phones.errors
