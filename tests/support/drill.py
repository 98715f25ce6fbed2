"""A game of Internville played move by move, with scripted dice."""

from pathlib import Path

from johnville.engine.dice import feed_dice
from johnville.engine.structs import struct_at
from johnville.envs import internville_v0

DRILL = Path(__file__).with_name("drill.toml")


class Drill:
    """Secrets are Alms, which no Job uses, unless given. Seat 0 goes first unless set to bid."""

    def __init__(self, players=1, passion="Alms", talent="Alms", given=True, **options):
        settings = {"scenario": DRILL, "initiative": "cycle", "sheets": "dealt", **options}
        self.env = internville_v0.parallel_env(
            players=players, record=True, on_illegal="raise", **settings
        )
        sheets = [{"passion": passion, "talent": talent}] * players if given else None
        self.seen, _ = self.env.reset(seed=0, options={"sheets": sheets})
        self.game = struct_at(self.env.tables.games)
        self.earned = [0.0] * players

    def play(self, *names, dice=()):
        """One action for each seat that is asked, in seat order."""
        feed_dice(self.game.core.dice, dice)
        moves = dict(zip(self.asked(), map(self.env.action_names.index, names), strict=True))
        self.seen, rewards, *_ = self.env.step({f"intern_{seat}": x for seat, x in moves.items()})
        self.earned = [sum(pair) for pair in zip(self.earned, rewards.values(), strict=True)]
        assert self.game.core.dice.scripted == 0, "a scripted die was never rolled"

    def attempt(self, ability, die, *then):
        (job,) = (x for x in self.env.view(None).encounter.jobs if x.ability == ability)
        self.play("avoid" if job.avoids else f"job_{job.slot}", dice=[die])
        for name in then:
            self.play(name)

    def strike_out(self):
        for _ in range(3):
            self.attempt("Bow", 3)

    def legal(self, seat=0):
        mask = self.seen[f"intern_{seat}"]["action_mask"]
        return [self.env.action_names[action] for action in mask.nonzero()[0]]

    def asked(self):
        return [seat for seat in range(len(self.seen)) if self.legal(seat) != ["wait"]]

    def intern(self, seat=0):
        return self.env.view(None).interns[seat]

    def events(self, kind):
        return [event for event in self.env.record() if event["event"] == kind]

    def last(self, kind):
        return self.events(kind)[-1]
