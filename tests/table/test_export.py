"""Games from the table are exported only if every human in them agrees."""

from contextlib import closing

import numpy as np
import pytest

from johnville.engine.errors import JohnvilleError
from johnville.envs.dataset import Dataset
from johnville.envs.game import find_game
from johnville.table.rooms import commands as do
from johnville.table.storage.export import shared_games, transcripts_of
from johnville.table.storage.store import Store

from support.table.rooms import HOST, Evening


def share(evening, seat, agrees=True):
    evening.apply(evening.actor(seat), do.Share(person=evening.room.seats[seat].id, agrees=agrees))


def finished(game, way):
    return Evening(game, way, humans=2, bots=1).play_out()


@pytest.mark.parametrize("way", ["auto", "phones", "paper"])
def test_a_game_is_exported_only_while_all_its_humans_agree(game, way):
    evening, spec = finished(game, way), find_game(game)
    for seat in (0, 1):
        assert not list(transcripts_of(spec, evening.log))
        share(evening, seat)
    data = Dataset.of(spec, transcripts_of(spec, evening.log))
    assert data.action_mask[np.arange(len(data.action)), data.action].all()
    assert set(zip(data.seat, data.player, strict=True)) == {(0, "human"), (1, "human"), (2, "bot")}
    assert [data.returns[rows][0] for rows in data.episodes()] == evening.play.presenter.payoffs()
    if game == "john":
        assert (
            np.flatnonzero(evening.play.presenter.payoffs()).tolist()
            == evening.events("end")[0]["winners"]
        )
    share(evening, 0, agrees=False)
    assert not list(transcripts_of(spec, evening.log))


def test_nobody_agrees_for_another_and_a_running_server_is_left_alone(tmp_path, caplog):
    evening, john = finished("john", "auto"), find_game("john")
    with pytest.raises(JohnvilleError, match="not yours"):
        evening.apply(HOST, do.Share(person=2, agrees=True))
    share(evening, 0)
    share(evening, 1)
    evening.apply(HOST, do.NextGame())
    with closing(Store(tmp_path)) as store:
        evening.save(store, "ROOM")
        store.append("HURT", 1, evening.log[1])
        with pytest.raises(JohnvilleError, match="a running server is using it"):
            list(shared_games(john, tmp_path))
    assert len(list(shared_games(john, tmp_path))) == 1
    assert "room HURT is left out" in caplog.text
