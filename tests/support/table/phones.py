"""Pages in a real browser, tapped as a player would."""

import os
import re
import time
from itertools import cycle
from pathlib import Path

from playwright.sync_api import expect

PHONE = {"width": 390, "height": 780}
TELEVISION = {"width": 1280, "height": 720}

_WAYS = {"phones": "players use phones", "paper": "on this one screen", "auto": "No GM"}
_TITLES = {"john": "Everyone is John", "internville": "Internville"}

# What the page wants of its owner: the heading of its controls, and their kind.
_WANTS = """() => {
    // A form may look up its words before it sends anything.
    const isSubmitting = document.querySelector(".dock form[aria-disabled=true]");
    if (isSubmitting || document.body.ariaBusy === "true") return null;
    if (document.querySelector(".over")) return ["over", ""];
    const heading = document.querySelector(".dock h2");
    return heading && [heading.closest(".prompt") ? "prompt" : "ruling", heading.textContent];
}"""

# Playwright would wait for the shield against double taps to lift, at each tap on the same spot.
_NO_SHIELD = """{
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(":root { --shield: 0px !important }");
    document.adoptedStyleSheets = [sheet];
}"""

_CHOICES = """(prompt) => [
    [...prompt.querySelectorAll(".picker")].map((picker) => picker.children.length),
    Boolean(prompt.querySelector("input")),
]"""

_FAULTS = """() => [
    ...(document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : []),
    ...[...document.querySelectorAll("button, input, select")].flatMap((control) => {
        const { width, height } = control.getBoundingClientRect();
        const name = control.ariaLabel || control.labels[0]?.textContent || control.textContent
            || control.querySelector("[aria-label]");
        const isFit = !width || (name && Math.min(width, height) >= 43.5);
        return isFit ? [] : [`small or unnamed: ${control.outerHTML}`];
    }),
    ...[...document.querySelectorAll(".bar button")]
        .filter((control) => control.getBoundingClientRect().right > innerWidth)
        .map((control) => `off the screen: ${control.textContent}`),
    ...[...document.querySelectorAll("button, .button")].flatMap((control) => {
        const [texts, broken] = [document.createTreeWalker(control, NodeFilter.SHOW_TEXT), []];
        while (texts.nextNode()) {
            for (const word of texts.currentNode.data.matchAll(/\\b[a-z]{2,14}\\b/gi)) {
                const range = new Range();
                range.setStart(texts.currentNode, word.index);
                range.setEnd(texts.currentNode, word.index + word[0].length);
                if (range.getClientRects().length > 1) broken.push(`broken word: ${word[0]}`);
            }
        }
        return broken;
    }),
]"""


class Phones:
    def __init__(self, browser, url, label):
        self._browser, self._url, self._label = browser, url, label
        self._contexts, self._looked_at, self.complaints = [], set(), []
        self._amounts = cycle([2, 2, 1, 0, 0, 0, 0])

    def open(self, path, viewport=PHONE, is_hasty=True, token=None, stops_clock=False, **device):
        """A device of its own. It notes script errors, and requests that leave the server."""
        context = self._browser.new_context(viewport=viewport, reduced_motion="reduce", **device)
        if is_hasty:
            context.add_init_script(_NO_SHIELD)
        if token:
            context.add_init_script("localStorage.setItem('johnville:{}', '{}')".format(*token))
        if stops_clock:
            # The page's time then passes only as the test says, however slow the machine is.
            context.clock.install(time=0)
            context.clock.pause_at(1000)
        context.set_default_timeout(15_000)
        self._contexts.append(context)
        page = context.new_page()
        page.on("pageerror", self.complaints.append)
        page.on("console", lambda x: "Security" in x.text and self.complaints.append(x.text))
        page.on("request", lambda x: x.url.startswith(self._url) or self.complaints.append(x.url))
        page.goto(self._url + path)
        return page

    def host(self, game, way, bots=1):
        page = self.open("/")
        tap(page, _TITLES[game])
        tap(page, _WAYS[way])
        page.get_by_label("Your name").fill("Gil")
        self.look(page, "front door")
        tap(page, "Open a room")
        self.code = page.locator(".code").inner_text()
        for seated in range(bots):
            tap(page, "Add a bot")
            expect(page.locator(".person select")).to_have_count(seated + 1)
        return page

    def join(self, name):
        page = self.open(f"/r/{self.code}")
        page.get_by_label("Your name").fill(name)
        self.look(page, "room door")
        tap(page, "Join")
        page.locator(".lobby, .game").wait_for()
        return page

    def look(self, page, name):
        """Check a screen's fit, once. With JOHNVILLE_SCREENSHOTS set, save its picture there."""
        if name not in self._looked_at:
            self._looked_at.add(name)
            assert page.evaluate(_FAULTS) == [], name
            if folder := os.environ.get("JOHNVILLE_SCREENSHOTS"):
                file_name = re.sub(r"\W+", "-", f"{self._label} {len(self._looked_at):02} {name}")
                page.screenshot(path=Path(folder, f"{file_name}.png"))

    def play(self, pages, rule=None):
        """Until the game is over, answer every prompt, and let `rule` make the GM's rulings."""
        deadline = time.monotonic() + 180
        while time.monotonic() < deadline:
            for page in pages:
                match page.evaluate(_WANTS):
                    case ["over", _]:
                        return
                    case ["prompt", heading]:
                        self.look(page, " ".join(heading.split()[:2]))
                        _answer(page, next(self._amounts))
                    case ["ruling", heading]:
                        rule(page, heading)
                    case None:
                        time.sleep(0.02)
        raise AssertionError("the game did not end")

    def close(self):
        for context in self._contexts:
            context.close()


def tap(page, label):
    """The first button with that label, among those that an open dialog does not cover."""
    in_reach = page.locator("body:not(:has(dialog)), dialog:last-of-type")
    in_reach.get_by_role("button", name=label).first.click()


def _answer(page, amount):
    """Bid or spend a little, write a secret where one may be written, and else take the first."""
    prompt = page.locator(".prompt")
    sizes, is_writable = prompt.evaluate(_CHOICES)
    for row, size in enumerate(sizes):
        prompt.locator(".picker").nth(row).locator("button").nth(min(amount, size - 1)).click()
    if is_writable:
        prompt.locator("input").fill("Kazoo")
    prompt.locator(".choice, [type=submit]").first.click()
