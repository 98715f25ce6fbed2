"""The six builds of a John sheet: two or three skills, and an obsession of level 1, 2 or 3."""

from johnville.engine.john.state import MAX_LEVEL, NOTHING
from johnville.engine.structs import Ints
from johnville.envs.core.batched_state import BatchedState


def builds_at(tables: BatchedState) -> Ints:
    """Each seat's place in `dealing.BUILDS`, shaped [tables, players]."""
    voices = tables.games["voices"][:, : tables.players]
    has_third_skill = voices["sheet"]["skills"][..., 2] != NOTHING
    builds: Ints = has_third_skill * MAX_LEVEL + voices["level"] - 1
    return builds
