"""Seeded games have the views that they had in the release."""

import json

import pytest

from released.conftest import V1
from released.view_facts import digest_of_views


@pytest.mark.parametrize(
    ("name", "options", "digest"), json.loads((V1 / "views.json").read_bytes())
)
def test_every_field_has_the_same_value_and_type(name, options, digest):
    assert digest_of_views(name, options) == digest
