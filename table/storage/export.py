"""The games in a server's rooms that all their players have agreed to share, as transcripts."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from johnville.engine.errors import JohnvilleError
from johnville.engine.moves import Answer
from johnville.envs.dataset import Decision, Transcript, rules_of
from johnville.envs.game import GameSpec
from johnville.table.game.people import Person
from johnville.table.game.play import Play
from johnville.table.rooms import commands as do
from johnville.table.storage.entries import Entry
from johnville.table.storage.store import Store

_log = logging.getLogger(__name__)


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
    if not any(entry.command["do"] == do.Share.kind for entry in log):
        return
    room = opening.opened()
    decisions: list[Decision] = []
    humans: dict[int, Person] = {}

    def if_shared() -> Iterator[Transcript]:
        play, has_consent = room.play, all(person.shares for person in humans.values())
        # No environment has the table's own house rules.
        is_fit = humans and has_consent and not any(room.table_rules.values())
        if play and play.game.is_over and play.config.game is game and is_fit:
            yield Transcript(decisions, play.presenter.payoffs(), rules_of(play.config))

    for entry in log:
        for command in entry.replayed(room):
            if isinstance(command, do.NextGame):
                yield from if_shared()
                decisions, humans = [], {}
            if room.play and room.game.name == game.name:
                decisions += _decision(room.play, command)
        if room.play:
            humans |= {person.id: person for person in room.seats if person.kind != "bot"}
    yield from if_shared()


def _decision(play: Play[Any], command: do.Command) -> list[Decision]:
    """Nothing for what is no action: a secret written in, or a deed told to a human GM."""
    match command:
        case do.Answer(seat=seat, value=int(choice), text=None):
            player = "human"
        case do.BotMove(move=Answer(seat=seat, choice=int(choice), text=None)):
            player = "bot"
        case _:
            return []
    actions = play.config.game.actions
    first = actions.first.item(play.game.phase)
    end = min((x for x in actions.first.tolist() if x > first), default=len(actions.names))
    # With a human GM's naps, a bid can be larger than any action.
    if first + choice >= end:
        return []
    observation, mask = play.observe(seat)
    mask[end:] = 0
    return [
        Decision(seat, player, observation, mask, first + choice, play.presenter.payoffs()[seat])
    ]
