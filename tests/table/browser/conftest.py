import shutil

import pytest
from playwright.sync_api import sync_playwright

from support.table.phones import Phones


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.fail("These tests need `chromium` on PATH. On Debian: apt-get install chromium")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        yield launched
        launched.close()


@pytest.fixture
def phones(browser, wire, request):
    opened = Phones(browser, wire.url, request.node.name.removeprefix("test_")[-24:])
    yield opened
    opened.close()
    assert opened.complaints == []
