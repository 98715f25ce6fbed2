"""A whole game of each kind in each of the three ways, on phone-sized pages, with bots seated."""

from itertools import count

from playwright.sync_api import expect

from support.table.phones import TELEVISION, tap

MARKUP = "<img src=x onerror=f()>"


def uncover(page):
    if page.get_by_role("button", name="Secrets", pressed=False).count():
        tap(page, "Secrets")


def finish(page, label):
    tap(page, label)
    expect(page.locator("dialog")).to_have_count(0)


class Gm:
    """Runs six deeds. Ann's obsession is fulfilled in five, and one of those is taken back."""

    def __init__(self, phones):
        self.phones, self.deeds, self.dice = phones, 0, count()
        self.has_sprung = self.has_amended = False

    def __call__(self, page, heading):
        if heading.endswith(":"):
            self.phones.look(page, "real die")
            return tap(page, f"Die: {6 - next(self.dice) % 6}")
        if "has a question" in heading:
            return tap(page, "Answered aloud")
        self.rule(page, heading)

    def rule(self, page, heading):
        if "Tell them where" in heading:
            page.get_by_label("What is there?").fill("A laundromat, wearing a tuxedo.")
            self.phones.look(page, "scene")
            return tap(page, "Scene described")
        if "Rule on" in heading and not self.has_sprung:
            self.phones.look(page, "bot's deed")
            self.has_sprung = True
            tap(page, "Spring a challenge")
            return finish(page, "Spring it")
        if "came of it" not in heading:
            self.phones.look(page, "deed")
            if self.deeds == 5 and not self.has_amended:
                return self.amend(page)
            if self.deeds:
                return tap(page, "Skilled" if self.deeds % 2 else "Unskilled")
            tap(page, "John gets there" if "elsewhere" in heading else "No roll")
        self.deeds += 1
        for label in {1: ["Dull stretch"], 6: ["Ann", "Call time"]}.get(
            self.deeds, ["Ann", "Hurt"]
        ):
            tap(page, label)
        self.phones.look(page, f"results {min(self.deeds, 2)}")
        if self.deeds == 6:
            tap(page, "Finish the deed")
        finish(page, "End it" if self.deeds == 6 else "Finish the deed")

    def amend(self, page):
        self.has_amended = True
        tap(page, "Mend")
        tap(page, "Tallies")
        page.get_by_role("region", name="Ann").get_by_text("Fulfilments").click()
        for _ in range(2):
            tap(page, "One less")
        self.phones.look(page, "amending")
        finish(page, "Change it")


class Boss(Gm):
    """Runs a lone Job, and then an encounter of five."""

    def rule(self, page, heading):
        if "comes next" in heading:
            self.phones.look(page, "between")
            if self.deeds == 0:
                return tap(page, "Ann")
            if self.deeds > 1:
                tap(page, "End game")
                return tap(page, "End it")
            tap(page, "New encounter")
            page.get_by_role("combobox").select_option(index=1)
            self.phones.look(page, "encounter")
            tap(page, "Open the encounter")
            return expect(page.locator("dialog")).to_have_count(0)
        if self.deeds == 6:
            return tap(page, "Overcome")
        if self.deeds == 4 and not self.has_amended:
            return self.amend(page)
        self.deeds += 1
        if heading.startswith("What does"):
            page.get_by_role("combobox", name="Training, known or new").fill("Bluffing")
        if self.deeds < 3:
            tap(page, "Passion" if self.deeds == 1 else "Talent")
        self.phones.look(page, f"job of a {'human' if heading.startswith('What') else 'bot'}")
        page.get_by_role("button", name="Roll", exact=True).click()

    def amend(self, page):
        self.has_amended = True
        tap(page, "Change last ruling")
        expect(page.locator("dialog").get_by_label("Training")).not_to_be_empty()
        self.phones.look(page, "amending")
        page.get_by_role("button", name="Change", exact=True).click()
        expect(page.locator("dialog")).to_have_count(0)


def write_sheet(phones, page):
    tap(page, "Suggest one")
    page.get_by_label("Obsession", exact=True).fill("Adopting pigeons")
    tap(page, "3 · absurd")
    phones.look(page, "sheet")
    tap(page, "Save sheet")
    expect(page.locator("dialog")).to_have_count(0)


def check_the_reveal(phones, page, game, seats):
    expect(page.locator(".reveal .card")).to_have_count(seats)
    phones.look(page, "reveal")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the recap").click()
    recap = download.value.path().read_text(encoding="utf-8")
    assert "Marge" in recap
    assert ("Obsession: " if game == "john" else "Passion: ") in recap
    return recap


def test_with_a_gm_and_phones(phones, game):
    host = phones.host(game, "phones", bots=2)
    ann, bo = phones.join("Ann"), phones.join("Bo")
    screen = phones.open(f"/r/{phones.code}/screen", TELEVISION)
    if game == "john":
        phones.look(ann, "player's lobby")
        tap(ann, "Write my sheet")
        write_sheet(phones, ann)
    phones.look(host, "host's lobby")
    phones.look(screen, "shared lobby")
    tap(host, "Start the game")
    ruler = (Gm if game == "john" else Boss)(phones)

    def rule(page, heading):
        if ruler.deeds == 4:
            phones.look(screen, "shared screen")
            phones.look(ann, "idle player")
        ruler(page, heading)

    phones.play([ann, bo, host], rule)
    recap = check_the_reveal(phones, ann, game, seats=4)
    expect(screen.locator(".reveal .card")).to_have_count(4)
    phones.look(screen, "shared reveal")
    if game == "internville":
        assert "Kazoo" in recap
        assert "1 overcome" in recap
        return
    assert "Ann (points: 12)" in recap
    assert "The GM springs a challenge." in recap
    tap(host, "Next game")
    expect(ann.get_by_role("heading", name="Ann is offered the GM's chair")).to_be_visible()
    phones.look(ann, "chair")
    tap(ann, "Take the chair")
    tap(ann, "Take it")
    expect(ann.get_by_role("button", name="Start the game")).to_be_enabled()
    expect(host.get_by_role("button", name="Write my sheet")).to_be_visible()


def test_with_one_screen(phones, game):
    host = phones.host(game, "paper")
    for name in ("Ann", "Bo"):
        host.get_by_label("A player's name").fill(name)
        tap(host, "Add player")
        expect(host.locator(".person").get_by_text(name, exact=True)).to_be_visible()
    if game == "john":
        tap(host, "Ann's sheet")
        write_sheet(phones, host)
    phones.look(host, "lobby")
    tap(host, "Start the game")
    ruler = (Gm if game == "john" else Boss)(phones)

    def rule(page, heading):
        if ruler.deeds == 4:
            uncover(page)
            tap(page, "Sheets")
            expect(page.locator(".sheets .card").nth(1)).to_contain_text(
                "fulfilled \N{MULTIPLICATION SIGN}3" if game == "john" else "Kazoo"
            )
            phones.look(page, "all sheets")
        ruler(page, heading)

    phones.play([host], rule)
    recap = check_the_reveal(phones, host, game, seats=3)
    assert next(ruler.dice) > 0
    assert ("Ann (points: 12)" if game == "john" else "1 overcome") in recap


def test_with_no_gm(phones, game):
    host = phones.host(game, "auto", bots=3)
    tap(host, "Start the game")
    phones.play([host])
    assert "Gil" in check_the_reveal(phones, host, game, seats=4)


def test_refresh_undo_heckle_takeover_speech_and_kick(phones):
    host = phones.host("john", "phones")
    player = phones.join(MARKUP)
    host.get_by_role("combobox", name="Bid timer").select_option("60 seconds")
    tap(host, "Start the game")
    expect(player.get_by_role("timer")).to_contain_text("left to bid")
    player.locator(".numbers button").last.click()
    player.reload()
    player.locator(".numbers button").last.click()
    tap(player, "Seal")
    tap(host, "Scene described")
    expect(player.locator(".cue")).to_contain_text("You are in control")
    phones.look(player, "in control")
    expect(player.locator(".story")).to_contain_text("The GM sets the scene.")
    tap(host, "Undo")
    expect(player.locator(".story")).not_to_contain_text("The GM sets the scene.")
    player.get_by_label("Heckle").fill(MARKUP)
    tap(player, "Say it")
    expect(host.locator(".heckle").last).to_contain_text(MARKUP * 2)
    assert host.locator("img[src=x]").count() == 0

    screen = phones.open(f"/r/{phones.code}/screen", TELEVISION)
    screen.evaluate("window.said = []; speechSynthesis.speak = (x) => said.push(x); 0")
    tap(screen, "Speak bots' lines")
    tap(player, "Room")
    tap(player, "Let a bot play")
    phones.look(player, "people")
    tap(player, "Close")
    tap(host, "Scene described")
    expect(screen.locator(".speech")).to_have_count(1)
    assert screen.evaluate("said.at(-1).text") == screen.locator(".speech p span").inner_text()
    assert screen.evaluate("said.at(-1).pitch") != 1
    tap(player, "Take my seat back")
    expect(host.locator(".story")).to_contain_text("is back.")
    tap(host, "Room")
    phones.look(host, "host's people")
    tap(host, f"Remove {MARKUP}")
    host.get_by_role("button", name="Remove", exact=True).click()
    expect(player.locator(".brand")).to_contain_text("The host has removed you.")
    phones.look(player, "removed")


def test_a_long_story_shows_its_latest_lines_and_the_others_on_request(phones):
    page = phones.open("/")
    page.evaluate("""async () => {
        const story = (await import("/pages/js/story.js")).storyPane();
        document.body.replaceChildren(story);
        window.tell = (kept, end, mark) => story.show({
            room: { play: { names: [] } },
            lines_kept: kept,
            lines: [...Array(end).keys()].slice(kept).map((at) => ({ text: mark + at })),
        });
        tell(0, 200, "old");
        tell(200, 210, "old");
        tell(205, 220, "new");
    }""")
    story = [f"{'old' if at < 205 else 'new'}{at}" for at in range(220)]
    assert page.locator("li").all_text_contents() == story[-150:]
    tap(page, "Show earlier lines")
    assert page.locator("li").all_text_contents() == story
