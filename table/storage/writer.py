"""Commits in groups, on a thread, so that the event loop never waits for the disk.

While one group is written, the next gathers. So all rooms share each sync, however slow it is.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Generic, TypeVar

Row = TypeVar("Row")


class Receipt:
    """What became of one group."""

    def __init__(self) -> None:
        self.is_settled = asyncio.Event()
        self.error: BaseException | None = None

    async def failure(self) -> BaseException | None:
        await self.is_settled.wait()
        return self.error


class _Group(Generic[Row]):
    def __init__(self) -> None:
        self.rows: list[Row] = []
        self.on_loss: list[Callable[[], None]] = []
        self.receipt = Receipt()


class Writer(Generic[Row]):
    def __init__(self, commit: Callable[[list[Row]], None]) -> None:
        self._commit = commit
        self._thread = ThreadPoolExecutor(1, "johnville-writer")
        self._gathering, self._writing = _Group[Row](), _Group[Row]()
        self._job: Future[None] | None = None

    def add(self, row: Row, on_loss: Callable[[], None]) -> Receipt:
        """If a row is lost, so are all later ones, and `on_loss` is called for each in order."""
        group = self._gathering
        if not group.rows:
            # With no event loop, the rows wait for `close`.
            with suppress(RuntimeError):
                asyncio.get_running_loop().call_soon(self._write_next)
        group.rows.append(row)
        group.on_loss.append(on_loss)
        return group.receipt

    def close(self) -> None:
        """Waits for all that was added."""
        if self._job:
            self._settle(self._job)
        if self._gathering.rows:
            self._settle(self._start())
        self._thread.shutdown()

    def _write_next(self) -> None:
        if self._job or not self._gathering.rows:
            return
        job = self._start()

        def on_done(written: asyncio.Future[None]) -> None:
            written.exception()
            # `close` may have settled it already.
            if job is self._job:
                self._settle(job)
                self._write_next()

        asyncio.wrap_future(job).add_done_callback(on_done)

    def _start(self) -> Future[None]:
        self._writing, self._gathering = self._gathering, _Group()
        self._job = self._thread.submit(self._commit, self._writing.rows)
        return self._job

    def _settle(self, job: Future[None]) -> None:
        error, groups, self._job = job.exception(), [self._writing], None
        if error:
            # The moves that have gathered since may build on the lost ones.
            groups.append(self._gathering)
            self._gathering = _Group()
        for group in groups:
            group.receipt.error = error
            group.receipt.is_settled.set()
            for call in group.on_loss if error else ():
                call()
