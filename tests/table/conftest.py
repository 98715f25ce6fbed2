import pytest

from johnville.table.rooms import limits

from support.table.wire import server_thread


@pytest.fixture
def hurried(monkeypatch):
    """Tests tap faster than any thumb."""
    monkeypatch.setattr(limits, "MESSAGES", limits.Rate(10**6, 10**6))


@pytest.fixture
def wire(tmp_path, hurried):
    with server_thread(tmp_path) as running:
        yield running
