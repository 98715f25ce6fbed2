"""A second referee, in plain Python, that checks a finished record against the rules."""

_DEEDS = ("follow", "move_on")
_CLOSERS = (*_DEEDS, "control", "wake", "end")


def audit(events, options, scenario):
    """Returns each seat's Willpower at the end."""
    events = [event for event in events if event["event"] != "moves"]
    sheets, rest = events[: options.players], events[options.players :]
    assert [event["event"] for event in rest[:2]] == ["wake", "control"], "J8"
    assert rest[-1]["event"] == "end"
    auditor = _Auditor(sheets, options, scenario)
    for event in rest:
        if event["event"] in _CLOSERS:
            assert event["event"] in auditor.due(), f"J5, J10, J13, J14: {event}"
        getattr(auditor, f"on_{event['event']}")(event)
    return auditor.willpower


class _Auditor:
    def __init__(self, sheets, options, scenario):
        self.sheets, self.options, self.pacing = sheets, options, scenario.pacing
        self.chains = {x.name: [step.skill for step in x.steps] for x in scenario.obsessions}
        for seat, sheet in enumerate(sheets):
            assert (sheet["event"], sheet["seat"]) == ("sheet", seat)
            assert (
                len(set(sheet["skills"])),
                sheet["willpower"] + scenario.pacing.willpower_cut,
            ) in ((2, 10), (3, 7)), "J1"
            assert sheet["level"] == len(self.chains[sheet["obsession"]])
        self.willpower = [sheet["willpower"] for sheet in sheets]
        self.points = [0] * len(sheets)
        pacing = self.pacing
        self.beats = options.beats or pacing.base_beats + pacing.beats_per_voice * len(sheets)
        self.active = self.leads = self.lead = self.completed = None
        self.asleep, self.test_due, self.in_deed = True, False, False
        self.wounds = self.naps = 0

    def ending(self):
        if self.wounds >= self.pacing.fatal_wounds:
            return "death"
        if self.in_deed and not any(self.willpower):
            return "spent"
        return "time" if self.beats == 0 else None

    def due(self):
        assert self.completed is None, "J11: a finished chain was not counted"
        if self.ending():
            return ("end",)
        return ("wake",) if self.asleep else ("control",) if self.test_due else _DEEDS

    def on_wake(self, event):
        self.asleep, self.test_due, self.active, self.leads = False, True, None, None

    def on_control(self, event):
        bids, winner = event["bids"], event["winner"]
        assert all(0 <= b <= w for b, w in zip(bids, self.willpower, strict=True)), "J6"
        assert bids[winner] == max(bids), "J6"
        if self.options.nobody_bids == "stay" and not any(bids):
            assert self.active in (None, winner), "J7"
        self.willpower[winner] -= bids[winner]
        self.active, self.test_due, self.in_deed = winner, False, False

    def on_scene(self, event):
        assert self.active is not None, "J8: the scene came before the test"
        self.leads = [None] * len(event["leads"])
        for lead in event["leads"]:
            self.on_lead(lead)

    def on_lead(self, event):
        assert event["obsession"] not in [lead[0] for lead in self.leads if lead]
        assert 0 <= event["step"] < len(self.chains[event["obsession"]])
        self.leads[event["slot"]] = [event["obsession"], event["step"]]

    def on_move_on(self, event):
        assert event["seat"] == self.active
        assert self.leads is not None
        self.beats -= 1
        self.in_deed = True

    def on_follow(self, event):
        self.on_move_on(event)
        self.lead = self.leads[event["slot"]]
        assert self.lead == [event["obsession"], event["step"]]

    def on_roll(self, event):
        seat, (obsession, step) = event["seat"], self.lead
        assert (seat, event["skill"]) == (self.active, self.chains[obsession][step])
        skilled = event["skill"] in self.sheets[seat]["skills"]
        assert event["skilled"] == skilled
        assert 1 <= event["die"] <= 6
        assert 0 <= event["spend"] <= self.willpower[seat], "J4"
        assert event["success"] == (event["die"] + event["spend"] >= (3 if skilled else 6)), "J3"
        self.willpower[seat] -= event["spend"]
        self.test_due |= not event["success"]
        self.lead[1] += event["success"]
        self.completed = obsession if self.lead[1] == len(self.chains[obsession]) else None

    def on_step(self, event):
        assert self.lead == [event["obsession"], event["step"] + event["success"]]

    def on_fulfilled(self, event):
        assert event["obsession"] == self.completed
        holders = [x["seat"] for x in self.sheets if x["obsession"] == self.completed]
        assert event["holders"] == holders, "J11"
        for seat in holders:
            self.points[seat] += self.sheets[seat]["level"]
        self.test_due |= self.active in holders
        self.completed = None

    def on_scrape(self, event):
        self.test_due = True

    on_hurt = on_scrape

    def on_wound(self, event):
        self.wounds += 1
        assert event["wounds"] == self.wounds

    def on_lull(self, event):
        assert not self.ending(), "J10: the end comes before any nap die"
        assert self.naps < self.pacing.max_naps
        assert event["nap"] == (event["die"] >= 4), "J9"
        if event["nap"]:
            self.willpower = [amount + 1 for amount in self.willpower]
            self.asleep, self.naps, self.wounds = True, self.naps + 1, max(self.wounds - 1, 0)

    def on_end(self, event):
        assert (event["reason"], event["points"]) == (self.ending(), self.points), "J12"
        best = [seat for seat, points in enumerate(self.points) if points == max(self.points)]
        forfeited = self.options.death_forfeits and event["reason"] == "death"
        assert event["winners"] == ([] if forfeited else best), "J12, J13"
        assert event["obsessions"] == [sheet["obsession"] for sheet in self.sheets]
