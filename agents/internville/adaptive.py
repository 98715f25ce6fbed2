"""The `adaptive` Intern: a scripted convention for picking secrets, and the `champion`'s play.

Each seat's number stands for one useful ability, and both its keepers pick that one. So an owner
knows its secrets from the start. It trusts each keeper only while all that keeper's picks may be
those of the convention.
"""

from typing import Annotated

from johnville.agents.internville.common_knowledge import Knowledge, follow, is_in_range, namesakes
from johnville.agents.internville.overlay import OverlayAgent
from johnville.engine.internville.rules import keeper_of
from johnville.engine.internville.state import MAX_ABILITIES, PASSION, SLOTS, TALENT
from johnville.engine.internville.view import owner_of
from johnville.engine.kernel import entry, kernel
from johnville.engine.seats import MAX_SEATS, has, lowest, up_to
from johnville.engine.structs import Bool, Bytes, Floats, Int32, Ints, Masks, Struct, dtype_of
from johnville.envs.core.masks import actions_in
from johnville.envs.internville.actions import PICK_PASSION, PICK_TALENT
from johnville.envs.internville.history import History, Rules
from johnville.envs.internville.observation import Observation, Offer


class Trust(Struct):
    clues: Annotated[Knowledge, "What the letters, Jobs and reveals leave possible"]
    has_picked: Annotated[Bool, "So the sheets are chosen, and not dealt"]
    strangers: Annotated[Int32, "The keepers who have broken the convention"]


_FEATURES, _HISTORY, _TRUST = map(dtype_of, (Observation, History, Trust))


class AdaptiveAgent(OverlayAgent):
    """It picks secrets by the convention. `base` plays, and is told what the picks must be."""

    name = "adaptive"
    remembers = Trust

    def _script(
        self, features: Floats, history: Bytes, masks: Masks, memory: Bytes, actions: Ints
    ) -> None:
        _pick_or_decode(features, history, masks, memory, actions)


@entry
def _pick_or_decode(
    features: Floats, history: Bytes, masks: Masks, memory: Bytes, actions: Ints
) -> None:
    offered, pages, memories = features.view(_FEATURES), history.view(_HISTORY), memory.view(_TRUST)
    for row in range(len(actions)):
        seen, trust, legal = pages[row, 0], memories[row, 0], actions_in(masks[row])
        trust.clues.has_strangers |= not is_in_range(seen) or seen.rules.abilities < 1
        if trust.clues.has_strangers:
            continue
        follow(seen, trust.clues)
        if legal >> PICK_PASSION:
            trust.has_picked = True
            action = _pick(seen, TALENT if legal >> PICK_TALENT else PASSION)
            if has(legal, action):
                actions[row] = action
        elif trust.has_picked:
            _notice_strangers(seen, trust)
            _believe(seen, trust, offered[row, 0])


@kernel
def _pick(seen: History, secret: int) -> int:
    owner = owner_of(seen.head.seat, secret, seen.head.players)
    if secret == PASSION:
        return PICK_PASSION + _passion_for(seen.rules, owner)
    return PICK_TALENT + _talent_for(seen.rules, owner, seen.own.picking_for)


@kernel
def _passion_for(rules: Rules, seat: int) -> int:
    """The most useful ability that no earlier seat has, for as long as the abilities last."""
    left = ability = 0
    for _ in range(seat + 1):
        left = left or up_to(rules.abilities - 1)
        ability = _most_useful(rules, left)
        left &= ~(1 << ability)
    return ability


@kernel
def _talent_for(rules: Rules, seat: int, passions_letter: int) -> int:
    """The Passion again. If a stranger picked that, it is likely to be its letter's most useful."""
    passion = _passion_for(rules, seat)
    if rules.letters[passion] == passions_letter:
        return passion
    return _most_useful(rules, namesakes(rules, passions_letter))


@kernel
def _most_useful(rules: Rules, abilities: int) -> int:
    """Ties go to the first, so that every seat agrees."""
    best, most = 0, -1
    for ability in range(rules.abilities):
        if has(abilities, ability) and rules.uses[ability] > most:
            best, most = ability, rules.uses[ability]
    return best


@kernel
def _expected(seen: History, trust: Trust, seat: int, secret: int) -> int:
    if secret == PASSION:
        return _passion_for(seen.rules, seat)
    passions = trust.clues.interns[seat].candidates[PASSION]
    return _talent_for(seen.rules, seat, seen.rules.letters[lowest(passions) % MAX_ABILITIES])


@kernel
def _notice_strangers(seen: History, trust: Trust) -> None:
    """A keeper gives itself away by either secret that it keeps, whoever owns that."""
    for seat in range(seen.head.players):
        intern = trust.clues.interns[seat]
        for secret in (PASSION, TALENT):
            possible = intern.candidates[secret]
            if intern.standing and not has(possible, _expected(seen, trust, seat, secret)):
                trust.strangers |= 1 << keeper_of(seat, secret, seen.head.players) % MAX_SEATS


@kernel
def _believe(seen: History, trust: Trust, out: Observation) -> None:
    seat = seen.head.seat
    for secret in (PASSION, TALENT):
        if not has(trust.strangers, keeper_of(seat, secret, seen.head.players) % MAX_SEATS):
            believed = _expected(seen, trust, seat, secret)
            for slot in range(SLOTS):
                is_it = seen.encounter.offers[slot].ability == believed
                _settle(out.offers[slot], secret, is_it)
                if slot == seen.table.slot:
                    _settle(out.roll.job, secret, is_it)


@kernel
def _settle(offer: Offer, secret: int, is_it: bool) -> None:
    """A chance of 0 stays, as in the slots that are not in use."""
    if secret == PASSION and offer.passion:
        offer.passion = is_it
    elif secret == TALENT and offer.talent:
        offer.talent = is_it
