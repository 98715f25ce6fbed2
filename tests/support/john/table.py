"""A game of Everyone is John in which the test sets the sheets, the leads and the dice."""

import numpy as np

from johnville.engine.dice import feed_dice
from johnville.engine.john import rules
from johnville.engine.john.scenario import Scenario
from johnville.engine.structs import struct_at
from johnville.envs.api.parallel import ParallelGame
from johnville.envs.config import Config

CHAINS = {
    "pie": ["baking"],
    "song": ["singing"],
    "race": ["running", "driving"],
    "feast": ["baking", "singing"],
    "moon": ["flying", "flying", "digging"],
    "mine": ["digging", "driving", "running"],
}

# A GM who does nothing by chance, unless a test asks.
CALM = {
    "partway_percent": 0,
    "dull_percent": 0,
    "scrape_percent": 0,
    "own_lead_percent": 0,
    "wound_percent": [0, 0, 0],
}


def scenario_data(chains=CHAINS, **pacing):
    return {
        "format": 1,
        "title": "Test",
        "intro": "It begins.",
        "skills": sorted({skill for chain in chains.values() for skill in chain}),
        "places": ["here", "there", "elsewhere"],
        "obsessions": [
            {"name": name, "steps": [{"text": f"do some {x}", "skill": x} for x in chain]}
            for name, chain in chains.items()
        ],
        "pacing": pacing,
    }


def sheet(obsession, *skills):
    return {"obsession": obsession, "skills": list(skills)}


# With 10, 10 and 7 Willpower.
BAKER = sheet("pie", "baking", "running")
RACER = sheet("race", "running", "driving")
PILOT = sheet("moon", "flying", "digging", "singing")


def kinds(events):
    return [event["event"] for event in events]


def only(kind, events):
    [event] = [event for event in events if event["event"] == kind]
    return event


class Table:
    """Each move returns the events that it brought about."""

    def __init__(self, given=(BAKER, RACER, PILOT), pacing=None, seed=0, **options):
        self.scenario = Scenario.checked(scenario_data(**CALM | (pacing or {})), "the test")
        keywords = {"players": len(given) if given else 3, "record": True, "on_illegal": "raise"}
        self.env = ParallelGame(Config.of("john", keywords | options, self.scenario))
        self.seen, _ = self.env.reset(seed=seed, options={"sheets": given})
        self.game = struct_at(self.env.tables.games)
        self.earned = [0.0] * self.env.num_agents
        self._told = len(self.env.record())

    @property
    def view(self):
        return self.env.view(None)

    @property
    def willpower(self):
        return [sheet.willpower for sheet in self._sheets()]

    @property
    def points(self):
        return [sheet.points for sheet in self._sheets()]

    def choices(self, seat):
        mask = self.seen[f"voice_{seat}"]["action_mask"]
        return [self.env.action_names[action] for action in np.flatnonzero(mask)]

    def set_willpower(self, *amounts):
        """This takes effect from the next question."""
        for seat, amount in enumerate(amounts):
            purse = self.game.public.purses[seat]
            self.game.voices[seat].willpower = purse.least = purse.most = amount

    def answer(self, names, dice=()):
        """Play an action for each seat in `names`. All the scripted dice must be rolled."""
        feed_dice(self.game.core.dice, dice)
        actions = {f"voice_{seat}": self.env.action_names.index(x) for seat, x in names.items()}
        self.seen, rewards, self.terminations, self.truncations, _ = self.env.step(actions)
        self.earned = [sum(pair) for pair in zip(self.earned, rewards.values(), strict=True)]
        return self._news()

    def bid(self, *bids, dice=()):
        return self.answer({seat: f"bid_{bid}" for seat, bid in enumerate(bids)}, dice)

    def move_on(self, dice=()):
        return self.answer({self.view.active: "move_on"}, dice)

    def offer(self, *obsessions, step=0):
        for lead, name in zip(self.game.story.leads, obsessions, strict=False):
            lead.obsession, lead.step = self.scenario.obsession_number(name), step

    def follow(self, obsession, step=0):
        self.offer(obsession, step=step)
        return self.answer({self.view.active: "follow_0"})

    def attempt(self, obsession, step=0, *, spend=0, die):
        self.follow(obsession, step)
        return self.answer({self.view.active: f"spend_{spend}"}, [die])

    def rule(self, *fulfilled, dice=(), **rulings):
        """Close a deed as a human GM would, with rulings that the simulated one never makes."""
        feed_dice(self.game.core.dice, dice)
        self.game.rulings.fulfilled = sum(1 << self.scenario.obsession_number(x) for x in fulfilled)
        for name, value in rulings.items():
            self.game.rulings[name] = value
        rules.close_deed(self.game)
        nobody = np.zeros(0, np.int64)
        self.env.tables.play(nobody, nobody, nobody)  # Collects the referee's events.
        return self._news()

    def _sheets(self):
        return [self.env.view(agent).sheet for agent in self.env.possible_agents]

    def _news(self):
        assert self.game.core.dice.scripted == 0, "a scripted die was not rolled"
        events = self.env.record()
        news, self._told = events[self._told :], len(events)
        return [event for event in news if event["event"] != "moves"]


def baker_in_control(*arguments, **keywords):
    """Seat 0 has taken John with a bid of 1, which leaves 9, 10 and 7 Willpower."""
    table = Table(*arguments, **keywords)
    table.bid(1, 0, 0)
    return table
