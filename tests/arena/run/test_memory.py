"""An agent with memory in the arena, where it has a process of its own."""

from contextlib import closing
from functools import partial

import pytest

from johnville.agents.catalogue import adopt
from johnville.agents.lineup import play_games
from johnville.agents.process.agent_process import AgentProcess
from johnville.arena.exploit.nashconv import nash_conv
from johnville.arena.match import play_match
from johnville.arena.run.fingerprints import fingerprint_of
from johnville.arena.run.guard import Guard
from johnville.engine.errors import JohnvilleError
from johnville.envs.config import Config

from support.recurrent import Counter, Faulty, Hasher

HASHER = "support.recurrent:Hasher"


def test_it_plays_the_same_in_its_own_process(game):
    config = Config.of(game, {"on_illegal": "raise"})
    near = play_games(config, [adopt(Hasher(), "it")] * 4, 16, seed=0)
    with closing(AgentProcess(HASHER, game, 60)) as process:
        far = play_games(config, [process] * 4, 16, seed=0)
    assert (near.as_bytes() == far.as_bytes()).all()


def test_workers_a_checkpoint_and_records_change_no_result(tmp_path):
    run = partial(play_match, "john", [HASHER, "heuristic"], 64, 0, {"beats": 8})
    kept = {name: tmp_path / name for name in ("checkpoint", "record")}
    match = run(workers=1, **kept)
    assert match.failures == []
    assert match == run(workers=2)


def test_a_fingerprint_asks_twice_with_one_memory_and_sees_what_only_memory_changes(game):
    def fingerprint(player):
        return fingerprint_of(Guard("it", adopt(player, "it")), [Config.of(game, {})])

    assert fingerprint(Hasher()).repeat
    assert fingerprint(Counter(3)).agree_with(fingerprint(Counter(3)))
    assert not fingerprint(Counter(3)).agree_with(fingerprint(Counter(4)))


def test_one_that_returns_a_bad_memory_is_left_out():
    entrants = {"faulty": Faulty(lambda actions, memory: (actions, [])), "naive": "naive"}
    [failure] = play_match("john", entrants, 8, 0, workers=1).failures
    assert "gave a bad answer: step returns memory like the one" in failure.reason


def test_nash_conv_refuses_it():
    with pytest.raises(JohnvilleError, match="has memory or observes history"):
        nash_conv(HASHER)
