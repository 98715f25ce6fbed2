"""A user's agent with Numba code of its own."""

import numba


@numba.njit
def first_legal(masks):
    return masks[0].argmax()


class Compiled:
    def act(self, observation, action_mask):
        action = first_legal(action_mask)
        assert first_legal.signatures
        return [action]
