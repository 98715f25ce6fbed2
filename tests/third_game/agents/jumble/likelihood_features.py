"""What a rival's bids say of what it collects."""

from collections.abc import Sequence

import numpy as np

from johnville.agents.beliefs import Behaviour
from johnville.engine.events import Event
from johnville.engine.jumble.sampling import sales_of
from johnville.engine.jumble.state import KINDS
from johnville.engine.jumble.view import JumbleView
from johnville.engine.unknowns import Probabilities, Unknown


def _features_in(view: JumbleView, unknowns: Sequence[Unknown]) -> list[Probabilities]:
    offered = np.zeros((view.options.players, KINDS, 1))
    for lot, sale in sales_of(view):
        offered[:, lot, 0] += sale["bids"]
    return [offered[unknown.seat] for unknown in unknowns]


def _case_of(view: JumbleView, unknown: Unknown, sheet: Event) -> int:
    return view.scenario.kinds.index(sheet["collects"])


BEHAVIOUR = Behaviour(("coins_bid",), _features_in, _case_of)
