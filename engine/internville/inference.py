"""What the rules say of the secrets that an Intern does not keep, its own among them."""

from functools import lru_cache

import numpy as np

from johnville.engine.internville.events import SECRETS
from johnville.engine.internville.view import InternvilleView
from johnville.engine.unknowns import Cases, Facet, Unknown


def unknowns_of(view: InternvilleView) -> list[Unknown]:
    """Each secret whose letter has been told, seat by seat. One that is known has a single case.

    A deal makes all candidates equally likely. `same_letter` does too, since it narrows a Talent to
    a letter that is then told anyway.
    """
    abilities, unknowns = view.scenario.abilities, []
    for seat, intern in enumerate(view.interns):
        for name in SECRETS.values():
            if told := getattr(intern, name):
                candidates = told.candidates
                if view.phase == "over":
                    sheets = view.events[-1]["sheets"] if view.events else []
                    shown = [sheet[name] for sheet in sheets if sheet["seat"] == seat]
                    candidates = shown[-1:] or candidates
                probabilities = [(ability in candidates) / len(candidates) for ability in abilities]
                unknowns.append(Unknown(seat, _cases(name, abilities), np.array(probabilities)))
    return unknowns


@lru_cache(maxsize=16)
def _cases(name: str, abilities: tuple[str, ...]) -> Cases:
    """The cases are the abilities, and so are the traits."""
    count = len(abilities)
    facets = {name: Facet(abilities, np.arange(count))}
    return Cases(np.full(count, 1 / count), np.eye(count), facets)
