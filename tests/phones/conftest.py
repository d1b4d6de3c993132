import os
import shutil
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.phones.serving import LOOPBACK, PATIENCE, Served, Wire

NAME = "table.test"
"""On `localhost` a page is a secure context, and has functions that a real phone's lacks."""
OFF_THE_PATH = (
    os.path.expandvars(r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


@pytest.fixture
def serve(campaign_file):
    started = []

    def start(game, *lines, sample=True, name=""):
        started.append(Served(campaign_file(game, *lines, sample=sample), name))
        return started[-1]

    yield start
    for served in started:
        served.close()


@pytest.fixture
def wire(monkeypatch):
    """Connects a phone that has no browser. It sends no pings, so the server is more patient with it."""
    monkeypatch.setattr("gmdesk.phones.limits.SILENT_SECONDS", 60)
    opened = []

    def connect(served, name="", device="", **options):
        opened.append(Wire(served.hosting.address, device or name, **options))
        opened[-1].hear("seat")
        if name:
            opened[-1].sit(served.id_of(name))
        return opened[-1]

    yield connect
    for each in opened:
        each.close()


@pytest.fixture(scope="module")
def browser():
    names = (os.environ.get("GMDESK_CHROMIUM", "chromium"), "chromium-browser", "google-chrome", *OFF_THE_PATH)
    program = next(filter(None, map(shutil.which, names)), None)
    if not program and sys.platform != "linux":
        pytest.skip("There is no Edge or Chrome, and only on Linux does the bootstrap install a browser.")
    assert program, "These tests need Chromium: install it, or set GMDESK_CHROMIUM to its program or to Chrome's."
    expect.set_options(timeout=PATIENCE * 1000)
    rules = f"--host-resolver-rules=MAP *.test {LOOPBACK}, MAP * ~NOTFOUND"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[rules, "--no-proxy-server", "--disable-gpu"])


@pytest.fixture
def table(serve):
    return lambda game, *lines, **options: serve(game, *lines, name=NAME, **options)


@pytest.fixture
def phone(browser):
    """Opens a phone, and picks a character if one is named. An error in the page fails the test."""
    contexts, errors = [], []

    def open_phone(served, name="", address=None, theme="dark", size=(360, 680), script=""):
        size = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=size, is_mobile=True, has_touch=True, color_scheme=theme))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
        if script:
            page.add_init_script(script)
        page.goto(address or served.hosting.address)
        assert not page.evaluate("isSecureContext")
        if name:
            page.locator(".seat", has_text=name).tap()
            expect(page.locator("header h1")).to_contain_text(name)
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert errors == []
