import shutil

import pytest
from playwright.sync_api import sync_playwright

from support.table.phones import Phones

# Left alone, Chromium starts renderers for its own toolbar with every window.
_UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,InitialWebUI"
_LEAN = ["--disable-gpu", f"--disable-features={_UNUSED},SpareRendererForSitePerProcess"]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.fail("These tests need `chromium` on PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=_LEAN)
        yield launched
        launched.close()


@pytest.fixture
def phones(browser, wire, request):
    opened = Phones(browser, wire.url, request.node.name.removeprefix("test_")[-24:])
    yield opened
    opened.close()
    assert opened.complaints == []
