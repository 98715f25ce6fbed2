import gc
import os
import sys

# Tests run a process to a core. This must be set before torch is imported.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import absl.logging
import pytest
from hypothesis import settings

import johnville
from johnville.engine.kernel_runner import compile_at_once

# Otherwise the order of the tests would decide which of them check compiled code.
compile_at_once()
# TensorBoard and OpenSpiel log through absl, which closes any other stream when a server starts.
absl.logging.get_absl_handler().python_handler.setStream(sys.__stderr__)
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
pytest.register_assert_rewrite("support")


def pytest_collection_finish():
    """Or the garbage collector spends much of the run on torch's modules and the list of tests."""
    gc.freeze()
    gc.set_threshold(20_000, 20, 20)


@pytest.fixture
def model(monkeypatch):
    """A mock language model, with none of the developer's own settings for a real one."""
    from support.model import mock_model

    for name in [name for name in os.environ if name.startswith("JOHNVILLE_LLM_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("JOHNVILLE_LLM_RETRIES", "0")
    monkeypatch.setattr("johnville.agents.llm.pacing.FIRST_PAUSE", 0.005)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with mock_model() as server:
        yield server


@pytest.fixture(scope="session", params=johnville.GAMES)
def game(request):
    """Each game's name in turn. The marks in `support.games` pair it with options."""
    return request.param
