"""Ending a helper process when the one that it works for is gone, however that one ended."""

import os
import threading
import time
from contextlib import suppress

import psutil

_SECONDS_BETWEEN_LOOKS = 0.5


def end_with(owner: int) -> None:
    """From now on this process, and any that it starts, last only as long as process `owner`."""
    threading.Thread(target=_watch, args=(owner,), name="watchdog", daemon=True).start()


def _watch(owner: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(owner)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            child.kill()
    os._exit(1)
