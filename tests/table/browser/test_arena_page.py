"""The arena's web page, on a phone and on a laptop."""

from playwright.sync_api import expect

from johnville.arena.match import play_match

_OVERFLOWING = """() => [...document.querySelectorAll("html, .scroll, figure")]
    .filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.outerHTML.slice(0, 80))"""


def test_it_needs_no_sideways_scrolling_and_shows_its_options_at_once(browser, game, tmp_path):
    entrants = {"heuristic": "heuristic", "naive": "naive", "runs/" + "long" * 12: "random"}
    play_match(game, entrants, 200, 0, workers=1, html=tmp_path / "match.html")
    with browser.new_page() as page:
        page.goto((tmp_path / "match.html").as_uri())
        for width, height in ((375, 553), (1280, 720)):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(_OVERFLOWING) == []
            expect(page.get_by_text("players=4")).to_be_in_viewport()
            expect(page.locator("#standings .track").first).to_be_visible()
