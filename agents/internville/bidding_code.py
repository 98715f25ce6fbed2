"""The code of `signaller`: what each seat's bids mean in one encounter.

It is worked out from common knowledge, so every seat arrives at the same one. An Intern knows no
more of itself than the table does, so nobody needs a bid to say who should go first. If that
matters, the best opener takes the highest bid. Every other bid answers one or two questions of the
form "is the secret among these?"
"""

from johnville.agents.internville.common_knowledge import BIDS, Knowledge, Known
from johnville.engine.internville.jobs import SUCCESS_TARGET, total_of
from johnville.engine.internville.rules import MOST_EAGER
from johnville.engine.internville.state import MAX_PENALTY, PASSION, TALENT
from johnville.engine.internville.view import owner_of
from johnville.engine.kernel import kernel
from johnville.engine.seats import NOBODY, has, is_single, lowest, size_of
from johnville.envs.internville.history import Encounter, History

# The successes that an opener must gain, for each wrong candidate that the average Intern has.
_DOUBT_COST = 0.1


@kernel
def agree_on_meanings(seen: History, known: Knowledge) -> None:
    opener = _opener(seen, known)
    for keeper in range(seen.head.players):
        for bid in range(BIDS):
            _define(seen, known, keeper, bid, opener)
    known.awaits_bids = True


@kernel
def true_bid(seen: History, known: Knowledge) -> int:
    """The one whose meaning fits the secrets that I keep."""
    meanings, kept = known.interns[seen.head.seat].meanings, seen.own.kept
    for bid in range(MOST_EAGER):
        candidates = meanings[bid].candidates
        if has(candidates[PASSION], kept[PASSION]) and has(candidates[TALENT], kept[TALENT]):
            return bid
    return MOST_EAGER


@kernel
def chance_of(ability: int, candidates: int) -> float:
    return 1 / size_of(candidates) if has(candidates, ability) else 0.0


@kernel
def _opener(seen: History, known: Knowledge) -> int:
    """Who should go first, or NOBODY if that is worth less than a fourth bid for everyone."""
    opener, best, total, doubt, standing = NOBODY, -1.0, 0.0, 0, 0
    for seat in range(seen.head.players):
        intern = known.interns[seat]
        if intern.standing:
            chance = _chance_of_success(seen.encounter, intern)
            if chance > best:
                opener, best = seat, chance
            total += chance
            doubt += size_of(intern.candidates[PASSION]) + size_of(intern.candidates[TALENT]) - 2
            standing += 1
    gain = (best - total / standing) * seen.rules.opening_worth
    return opener if gain >= _DOUBT_COST * doubt / standing else NOBODY


@kernel
def _chance_of_success(encounter: Encounter, intern: Known) -> float:
    """In its best Job."""
    best = 0.0
    for slot in range(encounter.jobs):
        ability, penalty = encounter.offers[slot].ability, encounter.offers[slot].penalty
        if not has(intern.weaknesses, ability):
            talent = chance_of(ability, intern.candidates[TALENT])
            passion = chance_of(ability, intern.candidates[PASSION])
            faces = 0.0
            for is_talent in (False, True):
                highest = total_of(6, intern.ticks[ability], is_talent, penalty)
                enough = min(max(highest + 1 - SUCCESS_TARGET + passion, 0.0), 6.0)
                faces += enough * (talent if is_talent else 1 - talent)
            best = max(best, faces / 6)
    return best


@kernel
def _define(seen: History, known: Knowledge, keeper: int, bid: int, opener: int) -> None:
    """Halve the bids that the keeper may make, and the candidates with them, until one is left."""
    players, said = seen.head.players, known.interns[keeper].meanings[bid].candidates
    wanted = 0
    for secret in (PASSION, TALENT):
        owner = known.interns[owner_of(keeper, secret, players)]
        said[secret] = owner.candidates[secret]
        wanted |= owner.standing << secret
    low, high = (MOST_EAGER, BIDS) if keeper == opener else (0, BIDS - (opener != NOBODY))
    # The Passion comes first: it earns ticks at no risk, so it pays to find it early.
    for secret in (PASSION, TALENT):
        while has(wanted, secret) and high - low > 1 and not is_single(said[secret]):
            middle = (low + high) // 2
            lower = _share(seen.encounter, said[secret], middle - low, high - low)
            said[secret] &= lower if bid < middle else ~lower
            low, high = (low, middle) if bid < middle else (middle, high)
    if bid != low:
        said[PASSION] = said[TALENT] = 0


@kernel
def _share(encounter: Encounter, candidates: int, parts: int, whole: int) -> int:
    """`parts` in `whole` of the candidates.

    Those on offer are dealt out first, so each answer leaves the owner few Jobs to try now.
    """
    share = dealt = 0
    for penalty in range(MAX_PENALTY + 1):
        for slot in range(encounter.jobs):
            offer = encounter.offers[slot]
            if offer.penalty == penalty and has(candidates, offer.ability):
                share |= (dealt * parts % whole < parts) << offer.ability
                candidates &= ~(1 << offer.ability)
                dealt += 1
    while candidates:
        share |= (dealt * parts % whole < parts) << lowest(candidates)
        candidates &= candidates - 1
        dealt += 1
    return share
