"""Long work on the event loop, a slice at a time, with every room's moves in between.

A thread would be no fairer: Python runs one at a time, and the loop would wait at each system call.
"""

import asyncio
import time

from johnville.engine.steps import Result, Steps

SLICE_SECONDS = 0.002


class Slices:
    """All its jobs take turns, so a pass of the loop has one slice, however many there are."""

    def __init__(self) -> None:
        self._turn = asyncio.Lock()

    async def run(self, steps: Steps[Result]) -> Result:
        while True:
            async with self._turn:
                await asyncio.sleep(0)
                end = time.perf_counter() + SLICE_SECONDS
                try:
                    next(steps)
                    while time.perf_counter() < end:
                        next(steps)
                except StopIteration as done:
                    result: Result = done.value
                    return result
