"""What the rules and the GM's known odds say of rivals' sheets, whatever their play."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from johnville.engine.dice import PERCENT
from johnville.engine.john.freeform import DISAGREE_PERCENT
from johnville.engine.john.history import Moment, moments_of
from johnville.engine.john.rules import SKILLED_TARGET, THREE_SKILL_WILLPOWER, UNSKILLED_TARGET
from johnville.engine.john.sheets import Sheets, sheets_of
from johnville.engine.john.view import JohnView
from johnville.engine.structs import Flags
from johnville.engine.unknowns import Probabilities, Unknown


def unknowns_of(view: JohnView) -> list[Unknown]:
    """The sheet of each other Voice, once there are sheets."""
    if view.phase == "choosing":
        return []
    sheets, moments = sheets_of(view), list(moments_of(view))
    rivals = [seat for seat in range(view.options.players) if seat != view.seat]
    if view.phase == "over":
        end = view.events[-1]
        shown = [is_sheet(view, end["obsessions"][seat], end["skills"][seat]) for seat in rivals]
        return [
            Unknown(x, sheets, case.astype(np.float64))
            for x, case in zip(rivals, shown, strict=True)
        ]
    by_obsession, must_hold = _read_leads(view, sheets, moments), two_skill_suspects(view, moments)
    unknowns = []
    for seat in rivals:
        likelihood = by_obsession[seat][sheets.obsession] * _fits_rolls(view, sheets, seat, moments)
        purse = view.voices[seat]
        if purse.least_willpower == purse.most_willpower:
            likelihood *= sheets.three_skills == (
                purse.most_willpower == willpower_if_three_skills(sheets, moments[-1])[seat]
            )
        elif must_hold == [seat]:
            likelihood *= ~sheets.three_skills
        unknowns.append(Unknown(seat, sheets, sheets.prior).weighed(likelihood))
    return unknowns


def is_sheet(view: JohnView, obsession: str, skills: Sequence[str]) -> Flags:
    """True for the one case that is this sheet."""
    sheets, scenario = sheets_of(view), view.scenario
    found: Flags = sheets.obsession == scenario.obsession_number(obsession)
    for skill in skills:
        found &= sheets.has_skill(scenario.skill_number(skill)) > 0
    found &= sheets.three_skills == (len(skills) == 3)
    return found


def willpower_if_three_skills(sheets: Sheets, moment: Moment) -> list[int]:
    """The Willpower that each Voice would have, had it three skills."""
    start = THREE_SKILL_WILLPOWER - int(sheets.setup.willpower_cut)
    return [start - spent for spent in moment.spent]


def two_skill_suspects(view: JohnView, moments: list[Moment]) -> list[int]:
    """Rivals of whom at least one has two skills, or all Willpower would have run out."""
    least = [voice.least_willpower for voice in view.voices]
    if view.seat is not None and view.sheet:
        least[view.seat] = view.sheet.willpower
    at_the_start = sum(least) + sum(moments[-1].spent)
    for moment in moments:
        kind = moment.event["event"]
        outlived_deed = kind in ("lead", "lull", "control") or (kind == "scene" and moment.deed)
        if outlived_deed and sum(moment.spent) == at_the_start:
            unsure = (x.least_willpower < x.most_willpower for x in view.voices)
            return [
                seat for seat, is_unsure in enumerate(unsure) if is_unsure and seat != view.seat
            ]
    return []


def _fits_rolls(view: JohnView, sheets: Sheets, seat: int, moments: list[Moment]) -> Probabilities:
    """A total between the two targets succeeds with the skill, and only if the GM sees it."""
    fits = np.ones(len(sheets.prior))
    for event, _, _, deed, _ in moments:
        is_own_roll = event["event"] == "roll" and event["seat"] == seat
        if is_own_roll and SKILLED_TARGET <= event["die"] + event["spend"] < UNSKILLED_TARGET:
            held = sheets.has_skill(view.scenario.skills.index(event["skill"]))
            misjudged = DISAGREE_PERCENT / PERCENT if deed["event"] == "attempt" else 0
            fits *= np.where(held == event["success"], 1 - misjudged, misjudged)
            fits /= fits.max()
    return fits


def _read_leads(view: JohnView, sheets: Sheets, moments: list[Moment]) -> Probabilities:
    """[seats, obsessions]: how likely the leads, steps and tests were, were that the seat's own."""
    likelihood, succeeded = np.ones((view.options.players, len(sheets.chains))), False
    for (event, leads, after, deed, _), following in pairwise(moments):
        kind = event["event"]
        if kind == "roll":
            succeeded = event["success"]
        elif kind == "attempt":
            # Nobody is told what a step is toward, but the scenario is open to all.
            chains = (obsession.steps for obsession in view.scenario.obsessions)
            fits = [any(step.text == event["text"] for step in steps) for steps in chains]
            likelihood[event["seat"]] *= fits if any(fits) else 1
        elif kind == "scene" and after and deed:
            likelihood[deed["seat"]] *= sheets.odds.of_scene([x.obsession for x in after])
        elif kind == "lead" and succeeded:
            scene, new = [x.obsession for x in leads], after[event["slot"]].obsession
            likelihood[deed["seat"]] *= sheets.odds.of_earned_lead(scene, new)
            obsession, step = leads[deed["slot"]]
            if step == len(sheets.chains[obsession]):
                # A completion brings a test when it is the Voice's own, and only then.
                tested = "bids" in following.event or following.event.get("phase") == "bidding"
                likelihood[deed["seat"]] *= (np.arange(len(sheets.chains)) == obsession) == tested
        else:
            continue
        likelihood /= likelihood.max(axis=1, keepdims=True)
    return likelihood
