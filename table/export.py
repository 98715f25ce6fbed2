"""The games in a server's rooms that all their players have agreed to share, as transcripts."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

import numpy as np

from johnville.engine.errors import JohnvilleError
from johnville.engine.structs import Floats, Ints, Masks
from johnville.envs.dataset import Decision, Transcript, rules_of
from johnville.envs.game import GameSpec
from johnville.table import commands as do
from johnville.table.hosted import Hosted
from johnville.table.journal import opened_by
from johnville.table.people import Person
from johnville.table.play import Play
from johnville.table.store import Entry, Store

_log = logging.getLogger(__name__)

_Answer = do.Answer | do.BotAnswer


def shared_games(game: GameSpec, folder: Path) -> Iterator[Transcript]:
    with closing(Store(folder, "Export needs a stopped server's writable folder.")) as store:
        for code in sorted(store.rooms):
            try:
                yield from list(transcripts_of(game, store.entries(code)))
            except JohnvilleError as error:
                _log.warning("%s: room %s is left out: %s", store.path, code, error)


def transcripts_of(game: GameSpec, entries: Iterable[Entry]) -> Iterator[Transcript]:
    """Consent is read when the room leaves a game, or else as it stands now."""
    opening, *log = entries
    if not any(isinstance(entry.command, do.Share) for entry in log):
        return
    room = opened_by(opening)
    decisions: list[Decision] = []
    humans: dict[int, Person] = {}

    def if_shared() -> Iterator[Transcript]:
        play, has_consent = room.play, all(person.shares for person in humans.values())
        if play and play.is_over and play.config.game is game and humans and has_consent:
            yield Transcript(decisions, play.payoffs(), rules_of(play.config))

    for actor, command, changes, _ in log:
        if isinstance(command, do.NextGame):
            yield from if_shared()
            decisions, humans = [], {}
        if room.play and room.game.name == game.name and isinstance(command, _Answer):
            decisions += _decision(room.play, command)
        room.replay(actor, command, changes)
        if room.play:
            humans |= {person.id: person for person in room.seats if person.kind != "bot"}
    yield from if_shared()


class _Onlooker:
    """Stands in for an agent, so as to be shown exactly what one would be."""

    def act(self, observation: Floats, action_mask: Masks) -> Ints:
        self.observation, self.action_mask = observation[0], action_mask[0]
        return np.zeros(1, np.int64)


def _decision(play: Play, answer: _Answer) -> list[Decision]:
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
    player = "human" if isinstance(answer, do.Answer) else "bot"
    arrays, earned = (seen.observation, seen.action_mask), play.payoffs()[answer.seat]
    return [Decision(answer.seat, player, *arrays, first + answer.value, earned)]
