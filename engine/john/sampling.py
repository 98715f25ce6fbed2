"""Whole states of Everyone is John that agree with one view."""

import math
from collections.abc import Sequence

import numpy as np

from johnville.engine.john import freeform, gm, rules, rulings
from johnville.engine.john.history import moments_of, steps_taken
from johnville.engine.john.inference import is_sheet, two_skill_suspects
from johnville.engine.john.sheets import sheets_of
from johnville.engine.john.state import ACTING, CHOOSING, NOTHING, OWN_STEP, SPENDING, John
from johnville.engine.john.view import PHASES, JohnView
from johnville.engine.kernel import entry, kernel
from johnville.engine.seeds import spawn
from johnville.engine.structs import Array, Ints, blank, clear
from johnville.engine.unknowns import States, Unknown, fill_in, open_question, public_state


def sample_states(view: JohnView, unknowns: Sequence[Unknown], count: int, seed: int) -> States:
    sheets, cases = sheets_of(view), _draw_cases(view, unknowns, count, seed)
    secrets = np.concatenate([sheets.skills[cases], sheets.obsession[cases, None]], axis=2)
    if view.sheet:
        # A case lists its skills in the scenario's order, and the seat's own sheet may not.
        own = [view.scenario.skill_number(skill) for skill in view.sheet.skills]
        secrets[:, view.seat, : len(own)] = own
    games, series = blank(John, count), spawn(seed, "sampled streams")[0]
    _fill_in(public_state(John, view), secrets, open_question(view, PHASES), series, games)
    if sheets.setup.freeform:
        _resume_freeform(games, np.array(steps_taken(view), np.int64))
        if view.covered is not None:
            games["voices"]["covered"][:, view.seat] = view.covered
    return games


def _draw_cases(view: JohnView, unknowns: Sequence[Unknown], count: int, seed: int) -> Ints:
    """[count, players]"""
    dice, three_skills = np.random.default_rng(seed), sheets_of(view).three_skills
    cases = np.zeros((count, view.options.players), np.int64)
    if view.sheet:
        cases[:, view.seat] = is_sheet(view, view.sheet.obsession, view.sheet.skills).argmax()
    for unknown in unknowns:
        cases[:, unknown.seat] = unknown.draw(dice, count)
    # Where no suspect so far has two skills, the next may have three only if a later one has two.
    seats = two_skill_suspects(view, list(moments_of(view)))
    suspects = [unknown for unknown in unknowns if unknown.seat in seats]
    unmet = np.arange(count)
    for place, unknown in enumerate(suspects, start=1):
        no_later_one = math.prod(float(x.probabilities @ three_skills) for x in suspects[place:])
        if len(unmet):
            given = unknown.weighed(np.where(three_skills, max(1 - no_later_one, 0), 1))
            cases[unmet, unknown.seat] = given.draw(dice, len(unmet))
        unmet = unmet[three_skills[cases[unmet, unknown.seat]]]
    return cases


@entry
def _fill_in(
    known: Array[John],
    secrets: Ints,
    question: tuple[int, int, int],
    series: np.uint64,
    games: Array[John],
) -> None:
    fill_in(known, secrets, question, series, games, known[0].setup.players, _seat, gm.reopen)


@kernel
def _seat(game: John, secrets: Ints, phase: int) -> None:
    """Seat each Voice as the referee does, then bring its Willpower and points up to date."""
    for seat in range(0 if phase == CHOOSING else game.setup.players):
        voice, purse = game.voices[seat], game.public.purses[seat]
        for index in range(3):
            voice.sheet.skills[index] = secrets[seat, index]
        voice.sheet.obsession = secrets[seat, 3]
        shown = purse.least, purse.most, purse.last_bid
        rules.seat_voice(game, seat, game.setup.chains[voice.sheet.obsession].level)
        purse.least, purse.most, purse.last_bid = shown
        voice.willpower = purse.most if voice.sheet.skills[2] == NOTHING else purse.least
        voice.points = game.story.completions[voice.sheet.obsession] * voice.level


@entry
def _resume_freeform(games: Array[John], steps: Ints) -> None:
    """That GM keeps no public tally, so steps and points come of taking the steps again."""
    for table in range(len(games)):
        game = games[table]
        active, following = game.public.active, game.story.following
        for step in range(len(steps)):
            game.public.active, game.story.following = steps[step], OWN_STEP
            freeform.rule_on_step(game)
            rules.score(game)
            rulings.move_steps(game)
            clear(game.rulings)
        game.public.active, game.story.following = active, following
        if game.core.now.phase == ACTING:
            rulings.ask_for_deed(game)
        elif game.core.now.phase == SPENDING:
            freeform.call_for_roll(game)
