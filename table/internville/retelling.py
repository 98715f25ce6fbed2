"""Under a human Boss, abilities are words, and the Jobs are those that the bot thinks of."""

from dataclasses import replace

from johnville.engine.internville.events import KINDS
from johnville.engine.internville.view import EncounterView, InternvilleView, JobView
from johnville.engine.structs import struct_at
from johnville.table.game.retelling import Retelling


class InternvilleRetelling(Retelling):
    kinds = KINDS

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
