"""With one screen, what can be read on it by whoever is looking."""

import pytest
from playwright.sync_api import expect

from support.table.phones import PHONE, TELEVISION, tap

on_both = pytest.mark.parametrize("size", [PHONE, TELEVISION], ids=["phone", "laptop"])


def one_screen(phones, game, size):
    page = phones.host(game, "paper", bots=0)
    page.set_viewport_size(size)
    for name in ("Ann", "Bo"):
        page.get_by_label("A player's name").fill(name)
        tap(page, "Add player")
        expect(page.locator(".person").get_by_text(name, exact=True)).to_be_visible()
    return page


def start(page, size):
    tap(page, "Start the game")
    if size is PHONE:
        tap(page, "Sheets")


def legible(page, heading, secrets):
    expect(page.locator(".dock h2")).to_contain_text(heading)
    text = page.locator("body").inner_text()
    return [secret for secret in secrets if secret in text]


def bids(page, seat):
    return page.locator(".numbers").nth(seat).get_by_role("button")


@on_both
def test_johns_sheets(phones, size):
    page, secrets = one_screen(phones, "john", size), ["Zeppelins", "Zither", "fulfilled \xd7"]
    tap(page, "Ann's sheet")
    for label, text in {"First": "Zither", "Second": "Zumba", "Third": "Zoning"}.items():
        page.get_by_label(f"{label} skill").fill(text)
    page.get_by_label("Obsession", exact=True).fill("Zeppelins")
    tap(page, "Save sheet")
    expect(page.locator("dialog")).to_have_count(0)
    tap(page, "Ann's sheet")
    expect(page.get_by_label("Obsession", exact=True)).to_have_count(0)
    tap(page, "Show it")
    expect(page.get_by_label("Obsession", exact=True)).to_have_value("Zeppelins")
    tap(page, "Close")

    start(page, size)
    assert legible(page, "Bid for control", secrets) == []
    expect(bids(page, 0)).to_have_count(11)
    expect(page.locator(".sheets .figure b").first).to_have_text("7 or 10")
    phones.look(page, "bids")
    tap(page, "Secrets")
    expect(bids(page, 0)).to_have_count(8)
    bids(page, 0).nth(1).click()
    bids(page, 1).nth(0).click()
    tap(page, "Reveal the bids")
    tap(page, "Scene described")
    assert legible(page, "What does Ann", secrets) == []

    tap(page, "No roll")
    tap(page, "Ann")
    assert legible(page, "What does Ann", secrets) == []
    phones.look(page, "covered")
    tap(page, "Secrets")
    assert legible(page, "What does Ann", secrets) == secrets
    expect(page.locator(".holder").first).to_have_attribute("aria-pressed", "true")
    tap(page, "Finish the deed")
    assert legible(page, "Bid for control", secrets) == []
    tap(page, "Mend")
    tap(page, "What came of Ann's deed")
    expect(page.locator("dialog .holder").first).to_be_hidden()
    assert legible(page, "Bid for control", [*secrets, "for Ann"]) == []
    tap(page, "Close")
    tap(page, "Tallies")
    assert legible(page, "Bid for control", [*secrets, "Respell", "1 time"]) == []
    tap(page, "Secrets")
    assert legible(page, "Bid for control", [*secrets, "1 time"]) == [*secrets, "1 time"]
    tap(page, "Close")
    phones.look(page, "shown")
    page.reload()
    assert legible(page, "Bid for control", secrets) == []


@on_both
def test_the_interns_secrets(phones, size):
    page = one_screen(phones, "internville", size)
    picks = {"Bo's Passion": "Bagpipes", "Ann's Passion": "Zumba"}
    picks |= {"Bo's Talent": "Knots", "Ann's Talent": "Yodelling"}
    secrets = [*picks.values()]
    start(page, size)
    for whose, secret in picks.items():
        assert legible(page, whose, secrets) == []
        expect(page.get_by_role("button", name="Secrets")).to_have_count(0)
        page.get_by_label("Or write your own").fill(secret)
        tap(page, "Keep it secret")
    assert legible(page, "What comes next?", secrets) == []
    tap(page, "Ann")
    assert legible(page, "What does Ann try?", secrets) == []
    page.get_by_label("Training, known or new").fill("Darts")
    phones.look(page, "covered")
    tap(page, "Secrets")
    assert legible(page, "What does Ann try?", secrets) == secrets
    expect(page.locator(".holders")).to_contain_text("Yodelling", use_inner_text=True)
    phones.look(page, "shown")
    page.get_by_role("button", name="Roll", exact=True).click()
    tap(page, "Die: 5")
    tap(page, "Change last ruling")
    assert legible(page, "What comes next?", secrets) == []
