"""Checking a checkpoint of format 1, which holds no answers, by playing some of its games again."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice, takewhile

import numpy as np

from johnville.arena.run.entrants import AgentPool
from johnville.arena.run.fingerprints import SURE, Fingerprint
from johnville.arena.run.guard import Failure
from johnville.arena.run.plan import Piece, Plan, Scored
from johnville.arena.run.progress import Progress
from johnville.arena.stats.intervals import Tally

_MOST_DEALS = 4096


def scoring_otherwise(
    plan: Plan, pool: AgentPool, saved: Progress, answers: Mapping[str, Fingerprint]
) -> list[str]:
    """Those of the users' own entrants whose matchups no longer give the saved scores."""
    own = {entrant.name for entrant in plan.entrants if entrant.is_users_own}
    models = [entrant.name for entrant in plan.entrants if entrant.is_language_model]
    sound = plan.sound_pairs([*saved.failed, *models])
    pairs = {pair: number for pair, number in sound.items() if own.intersection(pair)}
    plan, failed = replace(plan, records=None), set[str]()

    def replayed(pieces: Iterable[Piece]) -> Progress:
        progress = Progress()
        for piece in pieces:
            pair = plan.matchups[piece.matchup].pair
            played = plan.play(piece, pool) if pair in pairs and not failed else None
            if isinstance(played, Failure):
                failed.add(played.agent)
            skipped = Scored(np.zeros(piece.deals), {})
            progress.count(plan, piece, played if isinstance(played, Scored) else skipped)
        return progress

    most, begun = min(saved.deals, _MOST_DEALS), saved.block.pieces if saved.block else 0
    whole = takewhile(lambda piece: piece.first_deal < most, plan.pieces(0, 0, saved.failed))
    tally = replayed(whole).tally
    block = replayed(islice(plan.pieces(saved.deals, 0, saved.failed), begun)).block

    def differs(number: int, repeats: bool) -> bool:
        by_deal = [each.by_deal[number] for each in (block, saved.block) if each]
        if repeats and by_deal and not np.allclose(by_deal[0], by_deal[1]):
            return True
        return bool(tally and saved.tally and _are_apart(tally, saved.tally, number, repeats))

    return sorted(failed) or sorted(
        {
            name
            for pair, number in pairs.items()
            if differs(number, all(answers[x].repeat for x in pair if x in answers))
            for name in own.intersection(pair)
        }
    )


def _are_apart(one: Tally, other: Tally, number: int, repeats: bool) -> bool:
    if repeats and one.deals == other.deals:
        now, before = ([x.sums[number], x.products[number, number]] for x in (one, other))
        return not np.allclose(now, before, rtol=1e-9)
    first, second = (x.estimate(x.weights([number])) for x in (one, other))
    # A margin is about two standard errors.
    return abs(first.mean - second.mean) > SURE * math.hypot(first.margin, second.margin) / 2
