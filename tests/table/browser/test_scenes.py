"""An evening of each game among bots, in the GM's own scenes."""

from itertools import cycle

from playwright.sync_api import expect

from support.table.phones import tap

SCENES = {
    "a sinking fery, a furious cook and <b>some goats</b>": "the furious cook",
    "A flooded library. The librarian has a canoe.": "the canoe",
}
TURNS = 8


class Improviser:
    """A GM who corrects a chip, refuses one deed, and checks that each deed uses the scene."""

    def __init__(self, phones, game):
        self.phones, self.game, self.scenes = phones, game, cycle(SCENES.items())
        self.things, self.said = [], []

    def __call__(self, page, heading):
        if len(self.said) == TURNS:
            tap(page, "End game")
            return self.send(page, "End it")
        if "comes next" in heading:
            tap(page, "New encounter")
            page.get_by_label("Another, in your own words").fill("Synchronised swimming")
            return self.describe(page, "What do the Interns face?", "Open the encounter")
        if "Tell them where" in heading:
            return self.describe(page, "What is there?", "Scene described")
        if "What does" in heading:
            return tap(page, "Lost")
        self.said.append(page.locator(".speech p span").last.inner_text())
        assert any(thing in self.said[-1] for thing in self.things), self.said[-1]
        self.phones.look(page, "a bot's deed")
        if "question" in heading or len(self.said) == 2:
            return tap(page, "Answered aloud" if "question" in heading else "Not here")
        if self.game == "internville":
            return tap(page, "No roll" if len(self.said) % 4 else "Overcome")
        tap(page, "John gets there" if "elsewhere" in heading else "No roll")
        if len(self.said) == 4:
            tap(page, "Knocked out")
        self.send(page, "Finish the deed")

    def describe(self, page, label, submit):
        text, found = next(self.scenes)
        page.get_by_label(label).fill(text)
        tap(page, found)
        self.phones.look(page, "a chip")
        tap(page, "Not there")
        page.get_by_text("Add things by tapping").click()
        page.get_by_label("A thing, in any language").fill("Dave")
        page.get_by_label("A thing, in any language").press("Enter")
        expect(page.locator(".thing").first).to_contain_text("Dave")
        page.locator(".common button").first.click()
        self.phones.look(page, "tapping")
        self.things = [x.rpartition(" ")[0] for x in page.locator(".thing").all_text_contents()]
        assert found not in self.things
        self.send(page, submit)

    def send(self, page, label):
        tap(page, label)
        expect(page.locator("dialog")).to_have_count(0)


def test_an_evening_in_the_gms_own_scenes(phones, game):
    host, gm = phones.host(game, "phones", bots=3), Improviser(phones, game)
    tap(host, "Start the game")
    phones.play([host], gm)
    assert len(set(gm.said)) == TURNS
    assert host.locator("b", has_text="goats").count() == 0
