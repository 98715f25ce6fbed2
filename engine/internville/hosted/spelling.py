"""The moves that use a misspelt Training or secret, as they should have been."""

import re

from johnville.engine.internville.hosted.moves import Encounter, Job, SetTraining
from johnville.engine.internville.state import PASSIONS, TALENTS
from johnville.engine.internville.view import owner_of
from johnville.engine.moves import Answer, Declare, Move, Respell
from johnville.engine.schema import name_key
from johnville.engine.session import Entry


def respelt(entry: Entry, change: Respell, players: int) -> Move | None:
    move, situation, new = entry.move, entry.situation, change.new

    def is_it(seat: int, word: str | None) -> bool:
        return seat == change.seat and name_key(word or "") == name_key(change.old)

    match move:
        case Answer(seat=keeper, text=text) if situation.phase in (PASSIONS, TALENTS):
            owner = max(owner_of(keeper, situation.phase - PASSIONS, players), 0)
            return move.model_copy(update={"text": new}) if is_it(owner, text) else None
        case Job(training=name) if is_it(situation.active, name):
            return move.model_copy(update={"training": new})
        case SetTraining(seat=seat, training=name) if is_it(seat, name):
            return move.model_copy(update={"training": new})
        case Declare(seat=seat, skill=name) if is_it(seat, name):
            word = re.compile(rf"(?<!\w){re.escape(change.old)}(?!\w)", re.IGNORECASE)
            words = word.sub(lambda _: new, move.words)
            return move.model_copy(update={"skill": new, "words": words})
        case Encounter(suits=suits):
            suits = tuple(new if is_it(change.seat, name) else name for name in suits)
            return move.model_copy(update={"suits": suits})
        case _:
            return None
