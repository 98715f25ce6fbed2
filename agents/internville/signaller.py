"""The `signaller` Intern: `heuristic`, in a team whose bids tell each other their secrets."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from johnville.agents.base import ShippedAgent
from johnville.agents.internville.bidding_code import agree_on_meanings, chance_of, true_bid
from johnville.agents.internville.common_knowledge import Knowledge, follow, is_in_range
from johnville.agents.memory import Memory, ShippedMemoryAgent
from johnville.engine.errors import JohnvilleError
from johnville.engine.internville.state import PASSION, SLOTS, TALENT
from johnville.engine.kernel import entry, kernel
from johnville.engine.rounds import NO_CHOICE
from johnville.engine.structs import Bytes, Floats, Ints, Masks, blank, dtype_of
from johnville.envs.internville.actions import EAGERNESS
from johnville.envs.internville.history import History
from johnville.envs.internville.observation import Observation

_FEATURES, _HISTORY, _KNOWLEDGE = map(dtype_of, (Observation, History, Knowledge))


class SignallerAgent(ShippedMemoryAgent):
    """It bids in code. `silent` makes every other choice, and is told what the bids have said.

    Once the code is contradicted, `silent` plays the rest of that game by itself.
    """

    observes = "both"

    def __init__(self, silent: ShippedAgent, seed: int | None) -> None:
        self._silent = silent
        self.initial_memory = blank(Knowledge).view(np.int8)
        super().__init__(silent.game, seed)

    def reseed(self, seed: int | None) -> None:
        self._silent.reseed(seed)

    def step(
        self, observation: NDArray[Any], action_mask: Masks, memory: Memory
    ) -> tuple[Ints, Memory]:
        self._check(observation, action_mask, memory)
        size = self.game.observation.size
        features = observation[:, :size].astype(np.float32, order="C")
        history = observation[:, size:].astype(np.int8, order="C")
        masks, memory = (np.ascontiguousarray(each, np.int8) for each in (action_mask, memory))
        bids = np.full(len(masks), NO_CHOICE, np.int64)
        _listen_and_bid(features, history, masks, memory, bids)
        others = self._silent.act_unchecked(features, masks)
        return np.where(bids == NO_CHOICE, others, EAGERNESS + bids), memory

    def _check(self, observation: NDArray[Any], action_mask: Masks, memory: Memory) -> None:
        game = self.game
        widths = game.layout("both").size, len(game.actions.names), len(self.initial_memory)
        wanted = [(len(observation), width) for width in widths]
        given = [np.shape(each) for each in (observation, action_mask, memory)]
        if given != wanted:
            raise JohnvilleError(
                f'signaller takes observation="both". Its observations, masks and memory are '
                f"shaped {wanted}, not {given}."
            )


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
            bids[row] = true_bid(seen, known)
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
