"""An agent is shown the views that the tables give, wherever it runs and whenever it reads them."""

import multiprocessing
import signal
import sys
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import cloudpickle
import pytest

from johnville.agents.catalogue import adopt
from johnville.agents.lineup import play_games
from johnville.agents.process.agent_process import AgentProcess
from johnville.agents.readable import TableAgent, numbered, questions
from johnville.envs.config import Config
from johnville.envs.recording.recorder import EventLog

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and alarms")


def digest(view):
    return zlib.crc32(repr({**vars(view), "scenario": view.scenario.title}).encode())


class Reader:
    """Each move depends on all of a view, the present one or one that it kept."""

    def __init__(self, how):
        self._read, self._kept = getattr(self, how), []

    def choose(self, view, legal):
        seen = self._read(view) + zlib.crc32(view.observation.tobytes())
        return legal[seen % min(len(legal), 3)]

    def at_once(self, view):
        return digest(view)

    def now_and_then(self, view):
        return digest(view) if zlib.crc32(view.observation.tobytes()) % 7 == 0 else 0

    def much_later(self, view):
        self._kept.append(view)
        return digest(self._kept.pop(0)) if len(self._kept) > 50 else 0

    def writing_on_events(self, view):
        for event in view.events:
            event.setdefault("first read by", view.seat)
        return digest(view)

    def in_a_thread(self, view):
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(digest, view).result()

    def in_a_fork(self, view):
        if len(self._kept) >= 5:
            return digest(view)
        fork = multiprocessing.get_context("fork").Process(
            target=lambda: sys.exit(digest(view) % 99)
        )
        fork.start()
        fork.join()
        self._kept.append(fork.exitcode)
        return fork.exitcode


class OneByOne(TableAgent):
    """Asks about `tables.view`, as a loop of a user's own would."""

    reads_views = True

    def __init__(self, reader):
        self._choose = reader.choose

    def act_at(self, tables, rows):
        return numbered(tables, [self._choose(*each) for each in questions(tables, rows)])


def records(agent, game):
    configs = [
        Config.of(game, {"players": 2, "max_cycles": 25}),
        Config.unrendered(
            game, {"players": 2, "max_cycles": 12, "scenario": ["generated:1", "generated:2"]}
        ),
    ]
    played = [play_games(config, [agent] * 2, 3, seed) for config in configs for seed in (0, 1)]
    return [tables.record(table).events for tables in played for table in range(3)]


class ByTurns:
    """Several readers in one process, since each process takes a second to start."""

    def reseed(self, number):
        self._reader = Reader(WAYS[number])

    def choose(self, view, legal):
        return self._reader.choose(view, legal)


WAYS = ["at_once", "now_and_then", "much_later", "writing_on_events", "in_a_thread"]
WAYS += ["in_a_fork"] * (sys.platform != "win32")


def in_a_process(player, game, timeout=30):
    cloudpickle.register_pickle_by_value(sys.modules[__name__])
    return closing(AgentProcess(cloudpickle.dumps(player), game, timeout))


def test_however_it_reads_it_plays_the_same_here_and_in_its_own_process(game):
    with in_a_process(ByTurns, game) as process:
        for number, how in enumerate(WAYS):
            expected = records(OneByOne(Reader(how)), game)
            assert records(adopt(Reader(how), "here"), game) == expected, how
            process.reseed(number)
            assert records(process, game) == expected, how


def test_no_event_is_made_for_an_agent_that_reads_none(game, monkeypatch):
    def choose(view, legal):
        return legal[view.seat % len(legal)]

    monkeypatch.delattr(EventLog, "events")
    with in_a_process(choose, game) as process:
        for agent in (process, adopt(choose, "here")):
            assert play_games(Config.of(game, {}), [agent] * 4, 3, 0).done.all()


def test_the_time_limit_is_for_each_answer_and_not_for_all_that_are_asked_together():
    def choose(view, legal):
        time.sleep(0.05)
        return legal[0]

    config = Config.of("john", {"max_cycles": 1})
    with in_a_process(choose, "john", timeout=1) as process:
        assert play_games(config, [process] * 4, 7, 0).truncated.all()


@posix_only
def test_an_agents_own_alarm_may_ring_while_its_events_are_on_their_way(monkeypatch):
    def choose(view, legal):
        def ring(*_):
            raise TimeoutError

        signal.signal(signal.SIGALRM, ring)
        with suppress(TimeoutError):
            signal.setitimer(signal.ITIMER_REAL, 0.02)
            assert view.events
            signal.setitimer(signal.ITIMER_REAL, 0)
        return legal[len(view.events) % len(legal)]

    config, seen_since = Config.of("john", {"players": 2, "max_cycles": 3}), EventLog.seen_since
    expected = play_games(
        config, [adopt(lambda view, legal: legal[len(view.events) % len(legal)], "")] * 2, 1, 0
    )
    monkeypatch.setattr(EventLog, "seen_since", lambda *x: time.sleep(0.05) or seen_since(*x))
    with in_a_process(choose, "john") as process:
        assert play_games(config, [process] * 2, 1, 0).record(0).events == expected.record(0).events
