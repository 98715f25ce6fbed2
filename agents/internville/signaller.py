"""The `signaller` Intern: `heuristic`, in a team whose bids tell each other their secrets."""

from johnville.agents.internville.bidding_code import agree_on_meanings, chance_of, true_bid
from johnville.agents.internville.common_knowledge import Knowledge, follow, is_in_range
from johnville.agents.internville.overlay import OverlayAgent
from johnville.engine.internville.state import PASSION, SLOTS, TALENT
from johnville.engine.kernel import entry, kernel
from johnville.engine.structs import Bytes, Floats, Ints, Masks, dtype_of
from johnville.envs.internville.actions import EAGERNESS
from johnville.envs.internville.history import History
from johnville.envs.internville.observation import Observation

_FEATURES, _HISTORY, _KNOWLEDGE = map(dtype_of, (Observation, History, Knowledge))


class SignallerAgent(OverlayAgent):
    """It bids in code. `base` makes every other choice, and is told what the bids have said.

    Once the code is contradicted, `base` plays the rest of that game by itself.
    """

    name = "signaller"
    remembers = Knowledge

    def _script(
        self, features: Floats, history: Bytes, masks: Masks, memory: Bytes, actions: Ints
    ) -> None:
        _listen_and_bid(features, history, masks, memory, actions)


@entry
def _listen_and_bid(
    features: Floats, history: Bytes, masks: Masks, memory: Bytes, bids: Ints
) -> None:
    """A row that is asked for a bid gets one. Any other gets what the code says in its features."""
    offered, pages = features.view(_FEATURES), history.view(_HISTORY)
    memories = memory.view(_KNOWLEDGE)
    for row in range(len(bids)):
        seen, known = pages[row, 0], memories[row, 0]
        known.has_strangers |= not is_in_range(seen)
        if not known.has_strangers:
            follow(seen, known)
        if known.has_strangers or not known.interns[seen.head.seat].standing:
            continue
        if masks[row, EAGERNESS]:
            agree_on_meanings(seen, known)
            bids[row] = EAGERNESS + true_bid(seen, known)
        else:
            _believe(seen, known, offered[row, 0])


@kernel
def _believe(seen: History, known: Knowledge, out: Observation) -> None:
    candidates = known.interns[seen.head.seat].candidates
    for slot in range(SLOTS):
        offer, ability = out.offers[slot], seen.encounter.offers[slot].ability
        if offer.passion:
            offer.passion = chance_of(ability, candidates[PASSION])
        if offer.talent:
            offer.talent = chance_of(ability, candidates[TALENT])
