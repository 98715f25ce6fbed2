"""Games that were played up to some moment with no server, and are then opened in a browser."""

from contextlib import closing, contextmanager

from johnville.table.live.guards import hash_of
from johnville.table.storage.store import Store

from support.table.phones import Phones
from support.table.wire import server_thread

SMALLEST = {"width": 375, "height": 553}


class Stage(Phones):
    def as_person(self, code, name, viewport=SMALLEST, **device):
        """A name of None opens the shared screen."""
        token = {"name": f"johnville:{code}", "value": "host" if name == "Host" else name}
        origin = {"origin": self._url, "localStorage": [token] if name else []}
        path = f"/r/{code}" if name else f"/r/{code}/screen"
        page = self.open(
            path, viewport, storage_state={"cookies": [], "origins": [origin]}, **device
        )
        page.locator(".lobby, .game").wait_for()
        return page


@contextmanager
def staged(browser, folder, label, **evenings):
    """Each evening is stored under its keyword as a code, and a server is started on them."""
    with closing(Store(folder)) as store:
        for code, evening in evenings.items():
            for number, entry in enumerate(evening.log):
                store.append(code, number, _with_real_token(entry))
    with server_thread(folder) as wire, closing(Stage(browser, wire.url, label)) as stage:
        yield stage
    assert stage.complaints == []


def play_until(evening, is_there):
    while not is_there(evening):
        assert not evening.game.is_over, "the game ended first"
        evening.apply(*evening.any_move())
    return evening


def _with_real_token(entry):
    token = entry.command.get("token_hash")
    return (
        entry._replace(command={**entry.command, "token_hash": hash_of(token)}) if token else entry
    )
