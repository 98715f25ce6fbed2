"""A kernel is compiled again when anything that it uses changes, and only then."""

import sys
from types import ModuleType

import numpy as np
import pytest

from johnville.engine import kernel_cache
from johnville.engine.kernel_digest import digest_of

RULES = """
from typing import NamedTuple
import numpy as np
from johnville.engine.kernel import kernel, template
from johnville.engine.structs import Int8, Int16, Struct, dtype_of

BONUS, PASSED_ON, UNUSED = 2, 3, 4
STEPS = (1, (2, 3))
TABLE = np.zeros(5000, np.int64)
TABLE[2500] = 7

class Pair(NamedTuple):
    low: int
    high: int

class Inner(Struct):
    count: Int8

class Outer(Struct):
    inner: Inner

LAYOUT = dtype_of(Outer)

@kernel
def deep(number, extra=5):
    return number * 11 + extra + STEPS[1][0] + TABLE[2500] + Pair(0, 1).low

@template
def pasted(number, module):
    return deep(number) + module.PASSED_ON

def narrate():
    return "a story"
"""

LOOPS = """
import sys
from johnville.engine.kernel import entry
rules = sys.modules["johnville.made_up_rules"]

@entry
def total(cells):
    return rules.pasted(cells.view(rules.LAYOUT)[0].inner.count, rules) + rules.BONUS

@entry
def count(records):
    return records[0].inner.count
"""


@pytest.fixture
def load(monkeypatch, tmp_path):
    """Imports the two modules as a new process would, with an edit to the first."""
    monkeypatch.setattr(kernel_cache, "_folder", lambda: tmp_path)

    def run(old="", new=""):
        assert old in RULES
        for name, source in ("rules", RULES.replace(old, new)), ("loops", LOOPS):
            module = ModuleType(f"johnville.made_up_{name}")
            monkeypatch.setitem(sys.modules, module.__name__, module)
            exec(source, vars(module))
        return module

    return run


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("number * 11", "number * 12"),
        ("number * 11", "number + 11"),
        ("extra=5", "extra=6"),
        ("= 2, 3, 4", "= 9, 3, 4"),
        ("= 2, 3, 4", "= 2.0, 3, 4"),
        ("= 2, 3, 4", "= 2, 9, 4"),
        ("(2, 3))", "(9, 3))"),
        ("[2500] = 7", "[2500] = 8"),
        ("low: int\n    high: int", "high: int\n    low: int"),
        ("count: Int8", "count: Int16"),
        ("@kernel", "@template"),
    ],
)
def test_a_change_to_what_a_kernel_uses_changes_its_digest(load, old, new):
    assert digest_of(load().total) != digest_of(load(old, new).total)


@pytest.mark.parametrize(
    ("old", "new"),
    [("a story", "a tale"), ("= 2, 3, 4", "= 2, 3, 9"), ("@kernel", "# A comment.\n\n@kernel")],
)
def test_other_changes_do_not(load, old, new):
    assert digest_of(load().total) == digest_of(load(old, new).total)


def test_a_kernel_on_disk_is_used_again_until_a_constant_changes(load, tmp_path):
    cells = np.ones(2, np.int8)
    assert load().total(cells) == 30
    files = set(tmp_path.iterdir())
    assert load("a story", "a tale").total(cells) == 30
    assert set(tmp_path.iterdir()) == files
    assert load("[2500] = 7", "[2500] = 8").total(cells) == 31


def test_a_kernel_on_disk_is_not_used_for_a_struct_that_has_changed(load):
    cells = np.ones(2, np.int8)
    for loops, expected in (load(), 1), (load("count: Int8", "count: Int16"), 257):
        assert loops.count(cells.view(loops.rules.LAYOUT)) == expected
