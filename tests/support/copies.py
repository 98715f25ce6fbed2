"""The two ways in which users copy things."""

import copy
import pickle

import pytest

each_way_to_copy = pytest.mark.parametrize(
    "clone",
    [copy.deepcopy, lambda original: pickle.loads(pickle.dumps(original))],
    ids=["deepcopy", "pickle"],
)
