from typing import Annotated

from johnville.engine.kernel import kernel
from johnville.engine.structs import Array, Int8, Int64, Struct, blank, snapshot


class Padded(Struct):
    small: Int8
    large: Annotated[Array[Int64], 2]


def test_a_snapshot_is_a_copy_that_a_kernel_not_yet_compiled_accepts():
    records = blank(Padded, 2)
    records[1] = 3, (40, 500)
    taken = snapshot(records, 1)
    records["small"] = 0
    assert (taken.small, list(taken.large)) == (3, [40, 500])
    assert kernel(lambda record: record.small + record.large[1])(taken) == 503
