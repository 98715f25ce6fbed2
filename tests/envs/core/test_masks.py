"""Sets of actions, as bits and as masks."""

import numpy as np
import pytest

from johnville.engine.kernel import entry
from johnville.engine.seats import nth
from johnville.envs.core.masks import actions_in, spell_out


@entry
def there_and_back(sets, masks, members):
    for row in range(len(sets)):
        spell_out(sets[row], masks[row], masks.shape[1])
        found = actions_in(masks[row])
        for skipped in range(masks[row].sum()):
            members[row, skipped] = nth(found, skipped)


@pytest.mark.parametrize("width", [8, 9, 48, 52, 63])
def test_a_set_survives_being_a_mask_and_gives_its_members_in_order(width):
    dice = np.random.default_rng(0)
    wanted = dice.random((300, width)) < dice.random((300, 1))
    masks, members = np.full(wanted.shape, 7, np.int8), np.full(wanted.shape, -1)
    there_and_back(wanted @ (1 << np.arange(width)), masks, members)
    np.testing.assert_equal(masks, wanted)
    assert [row[row >= 0].tolist() for row in members] == [x.nonzero()[0].tolist() for x in wanted]
