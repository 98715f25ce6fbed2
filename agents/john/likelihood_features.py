"""What a Voice's choices suggest about its sheet. The weights of these features are fitted."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from johnville.agents.beliefs import Behaviour
from johnville.engine.events import Event
from johnville.engine.john.history import Moment, moments_of
from johnville.engine.john.inference import is_sheet, willpower_if_three_skills
from johnville.engine.john.opponent_stats import RESPONSES, response_to
from johnville.engine.john.rules import SKILLED_TARGET
from johnville.engine.john.sheets import Sheets, sheets_of
from johnville.engine.john.state import NOTHING
from johnville.engine.john.view import JohnView
from johnville.engine.kernel import uncompiled
from johnville.engine.unknowns import Probabilities, Unknown

FEATURES = (
    # Of an obsession.
    "followed",
    "followed_to_its_end",
    "passed_over",
    "passed_over_at_its_end",
    "left_behind",
    "spent_on",
    "spent_nothing_on",
    "bid_for",
    "bid_for_its_end",
    "bid_nothing_for",
    # Of a skill.
    "chose_to_test",
    "chose_not_to_test",
    "spent_enough_if_skilled",
    "spent_more_than_enough",
    # Of having three skills, and so the smaller purse.
    "offered_nothing_when_it_would_be_empty",
    "offered_all_it_would_have",
    "offered_less_than_it_would_have",
)

_SURE_IF_SKILLED = SKILLED_TARGET - 1
_THREE_SKILLS = -1
_HIGH_BID = 4
_response_to = uncompiled(response_to)

# A habit repeats itself, so each further choice of one kind says less than the first.
_FADING = 0.7

Evidence = tuple[int, int, str, float]
"""A seat, a trait, the feature's name and its strength."""


def features_in(view: JohnView, unknowns: Sequence[Unknown]) -> list[Probabilities]:
    sheets, totals = sheets_of(view), defaultdict[tuple[int, int, str], float](float)
    for moment in moments_of(view):
        if read := _READERS.get(moment.event["event"]):
            for seat, trait, feature, strength in read(sheets, moment):
                totals[seat, trait, feature] += strength
    features = np.zeros((view.options.players, sheets.traits.shape[1], len(FEATURES)))
    for (seat, trait, feature), total in totals.items():
        features[seat, trait, FEATURES.index(feature)] = total**_FADING
    return [features[unknown.seat] for unknown in unknowns]


def _read_deed(sheets: Sheets, moment: Moment) -> Iterator[Evidence]:
    seat, followed = moment.event["seat"], moment.event.get("slot", NOTHING)
    for slot, (obsession, step) in enumerate(moment.leads):
        chain = sheets.chains[obsession]
        skill, at_its_end = len(sheets.chains) + chain[step], step == len(chain) - 1
        yield seat, obsession, RESPONSES[_response_to(slot, followed)], 1
        if slot == followed:
            yield seat, obsession, "followed_to_its_end", at_its_end
            yield seat, skill, "chose_to_test", 1
        else:
            yield seat, obsession, "passed_over_at_its_end", at_its_end
            yield seat, skill, "chose_not_to_test", 1


def _read_roll(sheets: Sheets, moment: Moment) -> Iterator[Evidence]:
    seat, spend = moment.event["seat"], moment.event["spend"]
    purse = willpower_if_three_skills(sheets, moment)[seat]
    yield from _read_offer(seat, spend, purse)
    if not moment.leads:
        return
    obsession, step = moment.leads[moment.deed["slot"]]
    skill = len(sheets.chains) + sheets.chains[obsession][step]
    yield seat, obsession, "spent_on", spend > 0
    yield seat, obsession, "spent_nothing_on", spend == 0 and purse > 0
    yield seat, skill, "spent_enough_if_skilled", spend == _SURE_IF_SKILLED and purse > spend
    yield seat, skill, "spent_more_than_enough", spend > _SURE_IF_SKILLED


def _read_bids(sheets: Sheets, moment: Moment) -> Iterator[Evidence]:
    for seat, (bid, purse) in enumerate(
        zip(moment.event["bids"], willpower_if_three_skills(sheets, moment), strict=True)
    ):
        for obsession, step in moment.leads:
            if bid:
                strength = min(bid, _HIGH_BID) / _HIGH_BID
                yield seat, obsession, "bid_for", strength
                if step == len(sheets.chains[obsession]) - 1:
                    yield seat, obsession, "bid_for_its_end", strength
            elif purse > 0:
                yield seat, obsession, "bid_nothing_for", 1
        yield from _read_offer(seat, bid, purse)


def _read_offer(seat: int, amount: int, purse: int) -> Iterator[Evidence]:
    if amount == purse:
        feature = (
            "offered_all_it_would_have" if amount else "offered_nothing_when_it_would_be_empty"
        )
        yield seat, _THREE_SKILLS, feature, 1
    elif amount:
        yield seat, _THREE_SKILLS, "offered_less_than_it_would_have", amount / max(purse, amount)


def _case_of(view: JohnView, unknown: Unknown, sheet: Event) -> int:
    return int(is_sheet(view, sheet["obsession"], sheet["skills"]).argmax())


_READERS = {"follow": _read_deed, "move_on": _read_deed, "roll": _read_roll, "control": _read_bids}

BEHAVIOUR = Behaviour(FEATURES, features_in, _case_of)
