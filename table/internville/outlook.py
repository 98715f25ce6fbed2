"""What a bot has to go on under a human Boss, laid out as the encounter that it knows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from johnville.engine.internville import clues, state
from johnville.engine.internville.scenario import Scenario
from johnville.engine.internville.state import Internville
from johnville.engine.rounds import ask
from johnville.engine.seats import members_of


@dataclass
class Notes:
    encounter: str | None = None
    suits: tuple[int, ...] = ()
    successes: int = 0
    failures: int = 0
    hung_back: int = 0
    declared: int | None = None
    said: str = ""
    barred: frozenset[int] = frozenset()
    """What the active bot has tried this turn, only to have it ruled a Weakness."""

    ruled: dict[str, Any] | None = None
    """The Job about to be rolled and the sheet as it stands, for the Boss to amend later."""


def lay_out(
    game: Internville, setting: Scenario, notes: Notes, abilities: Sequence[int], length: int
) -> None:
    """Write the Boss's offer over the first encounter. Nobody knows what it will take, so the
    setting's usual pacing stands in, and there is always one more Job to go."""
    setup, story, public, now = game.setup, game.story, game.public, game.core.now
    encounter, standing = setup.adventure[0], len(members_of(public.standing))
    setup.length = min(max(length, public.encounters), public.encounters + state.MAX_ENCOUNTERS - 1)
    story.successes = min(notes.successes, encounter.needs - 1)
    story.failures = min(notes.failures, encounter.stands - 1)
    story.hung_back = min(notes.hung_back, standing - 1) if notes.encounter else standing - 1
    encounter.jobs, encounter.slots = len(abilities), (1 << len(abilities)) - 1
    encounter.abilities = sum(1 << ability for ability in abilities)
    share_left = min((setup.length - public.encounters) / len(setting.encounters), 1)
    for slot, ability in enumerate(abilities):
        uses = setup.uses[ability] if ability < len(setting.abilities) else 0
        offer = encounter.offers[slot]
        offer.ability, offer.penalty, offer.later = ability, 0, round(uses * share_left)
    for seat in range(setup.players):
        clues.note_readiness(story.clues[seat], public.interns[seat], encounter)
    if now.phase == state.ACTING:
        ask(now, int(public.active), int(encounter.slots) << 1 | 1)
    elif now.phase != state.INITIATIVE:
        story.slot = 0
