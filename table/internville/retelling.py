"""Under a human Boss, abilities are words, and the Jobs are those that the bot thinks of."""

from dataclasses import replace

from johnville.engine.events import Event
from johnville.engine.internville.events import KINDS
from johnville.engine.internville.scenario import first_letter
from johnville.engine.internville.view import EncounterView, InternvilleView, JobView
from johnville.engine.structs import struct_at
from johnville.table.game.retelling import Retelling

_UNLISTED = -1


class InternvilleRetelling(Retelling):
    kinds = KINDS

    def numbers_in(self, event: Event) -> dict[str, int]:
        listed, numbers = list(self.game.scenario.abilities), {}
        letters = [first_letter(name) for name in listed]
        for key in event.keys() & {"ability", "passion", "talent"}:
            if isinstance(name := event[key], str):
                numbers[key] = _place_in(listed, name)
                numbers[f"{key}_letter"] = _place_in(letters, first_letter(name))
        return numbers

    def view(self) -> InternvilleView:
        view, notes = super().view(), self.game.notes
        assert isinstance(view, InternvilleView)
        if self.game.is_picking:
            return view
        known, (_, *offers) = struct_at(self.bot.states()), self.bot.choices()
        pacing, story = known.setup.adventure[0], known.story
        encounter = EncounterView(
            number=max(self.game.encounters - 1, 0),
            name=notes.encounter or "",
            jobs=[JobView(slot, ability, ability, 0, False) for slot, ability in enumerate(offers)],
            successes_needed=int(pacing.needs - story.successes),
            failures_left=int(pacing.stands - story.failures),
        )
        return replace(view, encounter=encounter)


def _place_in(listed: list[str], wanted: str) -> int:
    return listed.index(wanted) if wanted in listed else _UNLISTED
