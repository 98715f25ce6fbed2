"""What neighbours tend to pick. Dealt secrets give no evidence: the rules then say it all."""

from collections.abc import Sequence

import numpy as np

from johnville.agents.beliefs import Behaviour
from johnville.engine.events import Event
from johnville.engine.internville.events import SECRETS
from johnville.engine.internville.state import TALENT, Setup
from johnville.engine.internville.view import InternvilleView
from johnville.engine.unknowns import Probabilities, Unknown, unpacked

FEATURES = ("encounters_it_can_overcome", "most_useful_on_offer")


def features_in(view: InternvilleView, unknowns: Sequence[Unknown]) -> list[Probabilities]:
    setup, count = unpacked(Setup, view.packed["setup"]), len(view.scenario.abilities)
    if not setup.chosen_sheets or setup.players == 1:
        return [np.zeros((count, len(FEATURES))) for _ in unknowns]
    uses = setup.uses[:count].astype(np.float64)
    namesakes = setup.namesakes[:count, None] >> np.arange(count) & 1
    features = []
    for unknown in unknowns:
        # With `same_letter`, a Talent's keeper could pick only among the Passion's namesakes.
        is_narrowed = setup.same_letter and SECRETS[TALENT] in unknown.cases.facets
        most = (namesakes * uses).max(axis=1) if is_narrowed else uses.max()
        features.append(np.column_stack([uses, uses == most]))
    return features


def _case_of(view: InternvilleView, unknown: Unknown, sheet: Event) -> int:
    (secret,) = unknown.cases.facets
    return view.scenario.ability_number(sheet[secret])


BEHAVIOUR = Behaviour(FEATURES, features_in, _case_of)
