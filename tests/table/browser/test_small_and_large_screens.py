"""What a newcomer can read on the smallest phone, and what fits on a television."""

import pytest
from playwright.sync_api import expect

from johnville.engine.internville.hosted.moves import Encounter
from johnville.engine.john.hosted.moves import CloseDeed, Roll
from johnville.engine.moves import Scene
from johnville.table.rooms import commands as do

from support.table.phones import tap
from support.table.rooms import HOST, Evening, sheet
from support.table.staged import SMALLEST, play_until, staged

TELEVISIONS = [(960, 540), (1280, 720), (1920, 1080), (3840, 2160)]

_OFF_SCREEN = """() => [...document.querySelectorAll(".card, .offers li, .invitation, .person, h2")]
    .filter((x) => x.checkVisibility())
    .filter((x) => {
        const { top, right, bottom } = x.getBoundingClientRect();
        const pane = x.closest(".fits").getBoundingClientRect();
        return top < 0 || right > innerWidth || bottom > Math.min(innerHeight, pane.bottom) + 1;
    })
    .map((x) => x.textContent)"""


def is_bidding(evening):
    return evening.game.phase == evening.play.presenter.auction and not evening.play.due_bots()


def at_a_deed():
    """With this seed Ann wins the roll-off with a 6, and then rolls a 2."""
    sheets = sheet("Kites", 2), sheet("Moths", 3)
    evening = Evening("john", sheets=sheets, seed=34, death_forfeits=True)
    evening.answer_all(1, 1)
    evening.rule(Scene)
    return evening


def at_an_encounter():
    evening = Evening("internville", initiative="cycle")
    evening.answer_all(0, 1)
    evening.answer_all(2, 3)
    evening.rule(Encounter, name=evening.game.scenario.encounters[0].name)
    return evening


def late_in_a_game_of_eight(game):
    evening = Evening(game, "auto", humans=3, bots=5)
    auctions = "control" if game == "john" else "initiative"
    return play_until(evening, lambda x: len(x.events(auctions)) > 4 and is_bidding(x))


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    spending, dead, lobby = at_a_deed(), at_a_deed(), Evening("john", "auto", 3, 5).play_out()
    spending.rule(Roll, skilled=False)
    dead.rule(CloseDeed, fulfilled=[1])
    dead.rule(CloseDeed, fatal=True)
    lobby.apply(HOST, do.NextGame())
    rooms = {
        "DEEDS": at_a_deed(),
        "SPEND": spending,
        "DEATH": dead,
        "LOBBY": lobby,
        "BOSSY": at_an_encounter(),
        "JOHNS": late_in_a_game_of_eight("john"),
        "TEAMS": late_in_a_game_of_eight("internville"),
        "ENDED": Evening("internville", "auto", 3, 5, replacements=2, mode="dangerous").play_out(),
    }
    with staged(browser, tmp_path_factory.mktemp("rooms"), "teaching", **rooms) as opened:
        opened.rooms = rooms
        yield opened


@pytest.fixture
def stage(server):
    yield server
    server.close()


def test_each_role_is_taught_and_a_voice_sees_its_odds_and_keeps_its_die_in_sight(stage):
    ann, gm = stage.as_person("SPEND", "Ann"), stage.as_person("SPEND", "Host")
    for page, words in ((ann, "The most points win"), (gm, "You are everyone but John")):
        tap(page, "How to play")
        expect(page.locator(".lesson")).to_contain_text(words)
        page.get_by_text("House rules").click()
        expect(page.locator(".rules dt").last).to_be_visible()
        expect(page.locator(".rules")).to_contain_text("Nobody wins if John diesYes")
        tap(page, "Close")
    expect(ann.locator(".bid")).to_have_text(["Ann 1", "Bo 1"])
    expect(ann.locator(".bid.won").get_by_role("img", name="Die: 6")).to_have_count(1)
    tap(ann, "2 50%")
    expect(ann.locator(".stake")).to_contain_text("The 2 Willpower is gone either way")
    stage.look(ann, "spending")
    tap(ann, "Roll")
    expect(gm.locator(".working")).to_have_text("die 2 + 2 spent = 4")
    for label in ("Ann", "Hurt", "Knocked out", "Finish the deed"):
        tap(gm, label)
    expect(ann.locator(".prompt .tags")).to_contain_text("Yours: Kites")
    expect(ann.locator(".pinned p")).to_be_in_viewport()
    expect(ann.locator(".pinned")).to_have_text("You: die 2 + 2 spent = 4; needs 6 with no skill")


def test_a_gm_on_the_smallest_phone_has_room_for_the_story_and_reads_the_whole_scene(stage):
    gm, boss = stage.as_person("DEEDS", "Host"), stage.as_person("BOSSY", "Host")
    for page, label in ((gm, "Skilled"), (boss, "Roll")):
        assert page.locator(".story").bounding_box()["height"] >= 0.29 * SMALLEST["height"]
        expect(page.get_by_role("button", name=label, exact=True)).to_be_in_viewport(ratio=1)
        stage.look(page, f"console with {label}")
    detail = boss.locator(".detail")
    expect(detail).to_have_text(stage.rooms["BOSSY"].game.scenario.encounters[0].text)
    detail.click()
    expect(detail).to_be_in_viewport(ratio=1)
    assert detail.evaluate("(x) => x.scrollHeight <= x.clientHeight")
    boss.get_by_role("button", name="End game").scroll_into_view_if_needed()
    expect(boss.get_by_role("button", name="How to play")).to_be_in_viewport(ratio=1)


def test_the_ending_is_told_and_stays_after_next_game(stage):
    ann, gm = stage.as_person("DEATH", "Ann"), stage.as_person("DEATH", "Host")
    expect(ann.get_by_text("John died.")).to_be_in_viewport()
    expect(ann.locator(".sum").first).to_contain_text("level 3 = 3 points")
    stage.look(ann, "reveal")
    tap(ann, "Story")
    expect(ann.locator(".story").get_by_text("That fulfils “Moths” for Bo.")).to_be_in_viewport()
    tap(gm, "Next game")
    expect(ann.locator(".rules").first).to_contain_text("Nobody wins if John diesYes")
    tap(ann, "Past games")
    tap(ann, "Game 1: Nobody wins")
    expect(ann.locator("dialog .ending")).to_contain_text("John died.")
    with ann.expect_download() as download:
        ann.get_by_role("link", name="Download the recap").click()
    assert "That fulfils “Moths” for Bo." in download.value.path().read_text(encoding="utf-8")


@pytest.mark.parametrize("code", ["LOBBY", "JOHNS", "TEAMS", "ENDED"])
def test_a_television_fits_eight_seats(stage, code):
    # Only the layout is measured, and painting all of 4K without a GPU is slow.
    page = stage.as_person(code, None, device_scale_factor=0.25)
    if code == "JOHNS":
        stage.look(page, "spectator's phone")
    for width, height in TELEVISIONS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((x) => requestAnimationFrame(() => requestAnimationFrame(x)))")
        names = page.locator(":is(.card, .person) .who strong:visible")
        expect(names).to_have_count(8)
        assert page.evaluate(_OFF_SCREEN) == [], width
        assert names.first.bounding_box()["height"] >= height / 60
    if code == "JOHNS":
        expect(page.locator(".sheets")).not_to_contain_text("bid")
    if code == "LOBBY":
        expect(page.get_by_role("button", name="Past games")).to_be_visible()
