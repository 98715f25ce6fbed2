"""With `NUMBA_DISABLE_JIT=1` the kernels are plain Python, and play the very same games."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from johnville.engine.interpreted import interpreted
from johnville.engine.kernel import entry
from johnville.engine.structs import Int8, Struct, UInt64, blank

from support.plays import digests


def test_the_same_events_observations_and_choices_come_without_a_warning(game):
    result = subprocess.run(
        [sys.executable, "-W", "error", "-m", "support.plays", game],
        cwd=Path(__file__).parent.parent,
        env={**os.environ, "NUMBA_DISABLE_JIT": "1"},
        capture_output=True,
        text=True,
        timeout=300,
        check=False,
    )
    assert result.stderr == ""
    assert json.loads(result.stdout) == digests(game)


class Cells(Struct):
    small: Int8
    bits: UInt64


def widens(records, floats):
    return (records[0].small * records[0].small) << 20


def keeps_the_low_bits(records, floats):
    records[0].small = records[0].small * 2
    records[0].bits = ~records[0].bits * np.uint64(3)
    return records[0].small


def rounds_as_it_goes(records, floats):
    return floats[0] * floats[1], floats[0] * 0.1, 1 - floats[0], floats[0] / floats[2]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("function", [widens, keeps_the_low_bits, rounds_as_it_goes])
def test_arithmetic_is_that_of_compiled_code(function):
    def run(decorator):
        records = blank(Cells)
        records["small"], records["bits"] = 100, 5
        return decorator(function)(records, np.float32([0.1, 0.3, 0])), records.tolist()

    assert run(interpreted) == run(entry)
