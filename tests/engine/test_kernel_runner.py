"""A kernel that is not in the cache is interpreted, until compiling it is worth the wait."""

import asyncio
import io
import sys
from contextlib import closing

import numpy as np
import pytest
from rich.console import Console

from johnville.engine import interpreted, kernel_cache, progress
from johnville.engine.dice import scramble
from johnville.engine.kernel_background import Background
from johnville.engine.kernel_cache import KernelCache, say_once
from johnville.engine.kernel_runner import Runner
from johnville.engine.numba_internals import jit
from johnville.engine.seats import up_to


def first_two(numbers):
    return numbers[0], up_to(3), scramble(np.uint64(1), 2)


@pytest.fixture
def new(tmp_path, monkeypatch):
    """Makes a kernel as a new process would, with a cache that starts empty."""
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(interpreted, "calls", 0)
    say_once.cache_clear()

    def make(runner, function=up_to.__wrapped__):
        folder = kernel_cache._folder.__wrapped__()
        return jit(function, KernelCache(function, folder), runner.choose)

    return make


def test_it_is_compiled_once_the_allowance_is_spent_and_then_comes_from_the_cache(new, capsys):
    kernel = new(Runner(allowance=2))
    assert [kernel(1), kernel(2)] == [3, 7]
    assert (kernel.signatures, capsys.readouterr().err) == ([], "")
    assert kernel(3) == 15
    assert kernel.signatures
    assert capsys.readouterr().err.count("compiling") == 1
    assert new(Runner(allowance=100))(3) == 15
    assert interpreted.calls == 2


def test_a_batch_is_compiled_at_once_and_gives_the_same_types(new):
    kernel = new(Runner(allowance=100), first_two)
    few = kernel(np.full(8, 0.1, np.float32))
    assert not kernel.signatures
    many = kernel(np.full(9, 0.1, np.float32))
    assert kernel.signatures
    assert [(type(x), x) for x in few] == [(type(x), x) for x in many]


def test_a_terminal_is_shown_the_compile_below_another_bar(new, monkeypatch):
    screen = Console(file=io.StringIO(), force_terminal=True, force_interactive=True)
    monkeypatch.setattr(progress, "err", screen)
    with progress.progress_bar() as outer:
        outer.add_task("Playing", note="")
        new(Runner(allowance=0))(1)
    assert "Compiling" in screen.file.getvalue()
    assert "engine.seats.up_to" in screen.file.getvalue()


@pytest.mark.parametrize("is_writable", [True, False])
def test_a_server_interprets_until_its_child_has_compiled(new, tmp_path, monkeypatch, is_writable):
    if not is_writable:
        (tmp_path / "cache").touch()
    with closing(Background()) as background:
        kernel = new(background)
        monkeypatch.setattr(kernel._compiler, "compile", None)
        assert (kernel(2), interpreted.calls) == (7, 1)
        background.wait()
        assert (kernel(3), interpreted.calls) == (15, 1)
    assert bool(list(tmp_path.glob("cache/*/*up_to*"))) == is_writable


def test_an_event_loop_does_not_even_wait_for_the_cache(new):
    async def call():
        return kernel(2)

    new(Runner(allowance=0))(1)
    with closing(Background()) as background:
        kernel = new(background)
        assert (asyncio.run(call()), interpreted.calls) == (7, 1)
        background.wait()
        assert (asyncio.run(call()), interpreted.calls) == (7, 1)


def test_a_server_plays_on_if_its_compiler_cannot_start(new, monkeypatch, caplog):
    monkeypatch.setattr(sys, "executable", "no-such-python")
    with closing(Background()) as background:
        kernel = new(background)
        for _ in range(2):
            assert kernel(2) == 7
            background.wait()
    assert caplog.text.count("up_to could not be compiled") == 1
