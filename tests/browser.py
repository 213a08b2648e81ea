"""A real Chromium, for the tests of pages."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

_QUIET = "disable-gpu disable-quic no-first-run disable-background-networking"
_QUIET += " disable-component-update disable-sync"


@pytest.fixture(scope="module")
def browser():
    """Playwright keeps an event loop running, which would break `asyncio.run` in later files."""
    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if chromium is None:
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as playwright:
        flags = [f"--{flag}" for flag in _QUIET.split()]
        yield playwright.chromium.launch(executable_path=chromium, args=flags)


@pytest.fixture
def open_page(browser, tmp_path):
    """Open HTML from a file, offline. Any request, script error or breach of its policy fails."""
    context, faults = browser.new_context(offline=True), []
    context.on("console", lambda message: faults.append(message.text))
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))

    def open_(html, width=1280):
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 800})
        page.goto((tmp_path / "page.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
        return page

    yield open_
    context.close()
    assert not faults
