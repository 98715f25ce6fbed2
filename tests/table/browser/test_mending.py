"""Mending, Internville's marks and the house rules, on a small phone."""

import os
import re

import pytest
from playwright.sync_api import expect

from support.table.phones import tap

SMALL, LAPTOP = {"width": 375, "height": 553}, {"width": 1366, "height": 768}


@pytest.fixture
def look(phones):
    sizes = [LAPTOP, SMALL] if os.environ.get("JOHNVILLE_SCREENSHOTS") else [SMALL]

    def at_each_size(page, name):
        for size in sizes:
            page.set_viewport_size(size)
            phones.look(page, f"{name} {size['width']}")

    return at_each_size


def house_rule(page, label, choice):
    page.locator("details:has(.house-rule)").evaluate("(x) => (x.open = true)")
    page.get_by_label(label).select_option(choice)
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")


def finish(page, label):
    tap(page, label)
    expect(page.locator("dialog")).to_have_count(0)


def roll(page, training, face):
    page.get_by_label("Training, known or new").fill(training)
    page.get_by_role("button", name="Roll", exact=True).click()
    tap(page, f"Die: {face}")


def is_marked(page, label):
    return page.locator(".dock .holder", has_text=label).get_attribute("aria-pressed") == "true"


def test_a_boss_mends_dice_and_words_and_plays_by_the_book(phones, look):
    page = phones.host("internville", "paper", bots=0)
    page.get_by_label("A player's name").fill("Ann")
    tap(page, "Add player")
    house_rule(page, "Secrets share a letter", "Yes")
    tap(page, "Start the game")
    for secret in ("Cheese", "Haggling", "Carpentry"):
        page.get_by_label("Or write your own").fill(secret)
        tap(page, "Keep it secret")
        if secret == "Cheese":
            expect(page.locator(".prompt")).to_contain_text("It starts with C")
        elif secret == "Haggling":
            expect(page.locator("#toast")).to_contain_text("must start with C")
    tap(page, "New encounter")
    finish(page, "Open the encounter")
    roll(page, "Yodeling", 3)
    expect(page.locator(".prompt .choice")).to_contain_text(["Weakness", "Strike"])
    look(page, "setback")
    tap(page, "Mend")
    tap(page, "Tallies")
    expect(page.locator("dialog")).to_contain_text("finish the roll or the picks first")
    tap(page, "Close")
    tap(page, "Take a Strike")
    tap(page, "Talent")
    roll(page, "Woodwork", 5)
    expect(page.locator(".story")).to_contain_text("tries Woodwork")
    page.get_by_label("Training, known or new").fill("woodwork")
    assert (is_marked(page, "Talent"), is_marked(page, "Passion")) == (True, False)

    tap(page, "Mend")
    expect(page.locator("dialog")).to_contain_text("Ann's die: 3")
    assert "Cheese" not in page.locator("dialog").inner_text()
    look(page, "entries")
    tap(page, "Ann's die: 3")
    tap(page, "Die: 1")
    look(page, "a die")
    finish(page, "Put it right")
    expect(page.locator(".story")).to_contain_text("A die is corrected.")
    expect(page.locator(".sheets")).to_contain_text("0/3")

    tap(page, "Mend")
    tap(page, "Tallies")
    look(page, "tallies")
    tap(page, "Respell the Training “Yodeling”")
    page.get_by_label("Spelt rightly").fill("Yodelling")
    finish(page, "Put it right")
    expect(page.locator(".sheets")).to_contain_text("Yodelling +1")
    expect(page.locator("body")).not_to_contain_text("Yodeling")

    tap(page, "Mend")
    tap(page, "Ann's die: 5")
    tap(page, "Die: 1")
    finish(page, "Put it right")
    tap(page, "Take a Strike")
    tap(page, "Overcome")
    tap(page, "Mend")
    tap(page, "Ann's die: 1")
    tap(page, "Die: 2")
    finish(page, "Put it right")
    tap(page, "Mend")
    tap(page, "Ann's die: 2")
    tap(page, "Die: 1")
    tap(page, "Put it right")
    expect(page.locator("dialog").last).to_contain_text("drops 1 later move")
    look(page, "diverged")
    tap(page, "Set a tally instead")
    tap(page, "Yodelling, 1 tick")
    tap(page, "One more")
    look(page, "a Training")
    finish(page, "Set it")
    expect(page.locator(".story")).to_contain_text("The Boss sets Ann's Yodelling to 2 ticks.")
    tap(page, "Mend")
    tap(page, "Ann's die: 2")
    tap(page, "Die: 1")
    tap(page, "Put it right")
    finish(page, "Resume from there")
    expect(page.locator(".prompt")).to_contain_text("Extra Hard Failure")


def bid(page, amount):
    page.locator(".prompt .numbers button").nth(amount).click()
    page.locator(".prompt [type=submit]").click()


def test_a_gm_runs_three_obsessions_and_mends_a_score_at_the_reveal(phones, look):
    gm = phones.host("john", "phones", bots=1)
    house_rule(gm, "One obsession for each level", "Yes")
    ann = phones.join("Ann")
    tap(ann, "Write my sheet")
    expect(ann.get_by_label("Third skill, which costs 3")).to_have_attribute(
        "placeholder", re.compile("Like ")
    )
    look(ann, "sheet of three")
    tap(ann, "Suggest one")
    ann.get_by_label("Level 3 obsession").fill("Naps")
    finish(ann, "Save sheet")
    tap(gm, "Ann's sheet")
    look(gm, "review")
    gm.get_by_label("Or say what to change").fill("Too much Juggling")
    finish(gm, "Send it back")
    expect(ann.locator(".secret")).to_contain_text("sent it back. Too much Juggling")
    look(ann, "sent back")
    tap(ann, "Change my sheet")
    finish(ann, "Save sheet")
    tap(gm, "Ann's sheet")
    gm.get_by_role("group", name="Level of Naps").get_by_text("2 · risky").click()
    expect(ann.locator(".secret")).to_contain_text("Naps (level 2)")

    tap(gm, "Start the game")
    expect(ann.locator(".prompt .numbers button")).to_have_count(11)
    look(ann, "three obsessions")
    tap(gm, "Mend")
    tap(gm, "Tallies")
    look(gm, "tallies")
    gm.get_by_role("region", name="Ann").get_by_text("Willpower").click()
    gm.get_by_role("button", name="One more", exact=True).dblclick()
    expect(gm.locator(".stepper")).to_contain_text("10 → 13")
    look(gm, "Willpower")
    finish(gm, "Change it")
    expect(ann.locator(".story")).to_contain_text("The GM gives Ann 3 Willpower.")
    bid(ann, 11)
    tap(gm, "Scene described")
    look(gm, "deed")
    tap(gm, "Unskilled")
    bid(ann, 0)
    tap(gm, "Ann · 2")
    tap(gm, "It was skilled")
    expect(gm.get_by_role("button", name="It was unskilled")).to_be_visible()
    assert is_marked(gm, "Ann · 2")
    look(gm, "marks")
    tap(gm, "End game")
    finish(gm, "End it")
    expect(ann.locator(".reveal .won .figure")).to_have_text("2 points")

    look(gm, "reveal")
    tap(gm, "Mend")
    tap(gm, "Tallies")
    tap(gm, "Fulfilments at level 3")
    finish(gm, "Change it")
    expect(ann.locator(".reveal")).to_contain_text("Marge wins")
    expect(ann.locator(".closing li").last).to_contain_text("corrects a score")
