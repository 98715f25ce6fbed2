import os

# Tests run a process to a core. This must be set before torch is imported.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest
from hypothesis import settings

import johnville

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
pytest.register_assert_rewrite("support")


@pytest.fixture(scope="session", params=johnville.GAMES)
def game(request):
    """Each game's name in turn. The marks in `support.games` pair it with options."""
    return request.param
