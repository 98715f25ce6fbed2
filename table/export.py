"""The games in a server's rooms that all their players have agreed to share, as transcripts."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Floats, Ints, Masks
from johnville.envs.dataset import Decision, Transcript
from johnville.envs.game import GameSpec
from johnville.table import commands as do
from johnville.table.hosted import Hosted
from johnville.table.people import Person
from johnville.table.play import Play
from johnville.table.room import Room
from johnville.table.web.store import Entry, Store


def shared_games(game: GameSpec, folder: Path) -> Iterator[Transcript]:
    with closing(Store(folder, if_busy="Stop it first")) as store:
        for code in sorted(store.last_used()):
            try:
                yield from transcripts_of(game, store.entries(code))
            except JohnvilleError as error:
                raise JohnvilleError(f"{folder}: room {code} does not replay: {error}") from None


def transcripts_of(game: GameSpec, entries: Iterable[Entry]) -> Iterator[Transcript]:
    """Consent is read when the room leaves a game, or else as it stands now."""
    opening, *log = entries
    assert isinstance(opening.command, do.Open)
    room = Room(opening.command)
    decisions: list[Decision] = []
    humans: dict[int, Person] = {}

    def if_shared() -> Iterator[Transcript]:
        play, has_consent = room.play, all(person.shares for person in humans.values())
        if play and play.is_over and play.config.game is game and humans and has_consent:
            yield Transcript(decisions, play.payoffs())

    for actor, command, _ in log:
        if isinstance(command, do.NextGame):
            yield from if_shared()
            decisions, humans = [], {}
        if room.play and isinstance(command, do.Answer | do.BotAnswer):
            decisions += _decision(room.play, command)
        room.apply(actor, command)
        if room.play:
            humans |= {person.id: person for person in room.seats if person.kind != "bot"}
    yield from if_shared()


class _Onlooker:
    """Stands in for an agent, so as to be shown exactly what one would be."""

    def act(self, observation: Floats, action_mask: Masks) -> Ints:
        self.observation, self.action_mask = observation[0], action_mask[0]
        return np.zeros(1, np.int64)


def _decision(play: Play, answer: do.Answer | do.BotAnswer) -> list[Decision]:
    """Nothing for what is no action: a secret written in, or a deed told to a human GM."""
    phase, actions = int(play.now.phase), play.config.game.actions
    is_spoken = isinstance(play, Hosted) and phase == play.acting
    if is_spoken or answer.value is None or getattr(answer, "text", None) is not None:
        return []
    first, seen = actions.first.item(phase), _Onlooker()
    end = min((x for x in actions.first.tolist() if x > first), default=len(actions.names))
    play.decide(answer.seat, seen)
    # With a human GM's naps, a bid can be larger than any action.
    if first + answer.value >= end:
        return []
    seen.action_mask[end:] = 0
    player, earned = (
        "human" if isinstance(answer, do.Answer) else "bot",
        play.payoffs()[answer.seat],
    )
    arrays = seen.observation, seen.action_mask
    return [Decision(answer.seat, player, *arrays, first + answer.value, earned)]
