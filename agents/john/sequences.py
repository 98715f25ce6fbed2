"""The tiny tree in sequence form, where values and best responses are a few array operations."""

from functools import cache

import numpy as np

from johnville.agents.john.tree import CHANCE, END, Node, Tree, tiny_tree
from johnville.engine.structs import Rewards


class Sequences:
    """A policy has a row for each situation and a column for each of `actions`.

    A sequence is a cell of that table, by its flat number. An extra row holds each seat's start.
    """

    def __init__(self, tree: Tree) -> None:
        masks = np.array([each.action_mask for each in tree.situations], np.bool_)
        self.actions = np.flatnonzero(masks.any(axis=0))
        self.legal = masks[:, self.actions]
        self.seats = np.array([each.seat for each in tree.situations])
        self._columns = {action: column for column, action in enumerate(self.actions.tolist())}
        self._parents, self._depths = np.zeros((2, len(masks)), np.int64)
        self._starts = self.legal.size, self.legal.size + 1

        ends: list[tuple[float, ...]] = []
        self._walk(tree.root, 1.0, self._starts, 0, ends)
        table = np.array(ends).T
        self._last, self._stakes = table[:2].astype(np.int64), table[2:]
        self._layers = [np.flatnonzero(self._depths == x) for x in np.unique(self._depths)]

    def reach(self, policy: Rewards) -> Rewards:
        """The chance that a seat's own choices follow each sequence."""
        reach = np.ones((len(policy) + 1, len(self.actions)))
        for layer in self._layers:
            reach[layer] = reach.ravel()[self._parents[layer], None] * policy[layer]
        return reach

    def worths(self, policy: Rewards, *, best: bool = False) -> tuple[Rewards, Rewards]:
        """Each action's counterfactual value against `policy`, and each seat's expected payoff.

        The seat itself goes on by the policy, or with `best`, by a best response.
        """
        reach = self.reach(policy)
        weighted = self._stakes * reach.ravel()[self._last[::-1]]
        flat = np.bincount(self._last.ravel(), weighted.ravel(), reach.size).astype(np.float64)
        worths = flat.reshape(reach.shape)[:-1]
        for layer in reversed(self._layers):
            if best:
                values = np.where(self.legal[layer], worths[layer], -np.inf).max(axis=1)
            else:
                values = (worths[layer] * policy[layer]).sum(axis=1)
            np.add.at(flat, self._parents[layer], values)
        return worths, flat[list(self._starts)]

    def gains(self, policy: Rewards) -> Rewards:
        """What each seat would gain by a best response. Their sum is NashConv."""
        return self.worths(policy, best=True)[1] - self.worths(policy)[1]

    def _walk(
        self,
        node: Node,
        chance: float,
        last: tuple[int, int],
        depth: int,
        ends: list[tuple[float, ...]],
    ) -> None:
        if node.actor == END:
            ends.append((*last, *(chance * payoff for payoff in node.payoffs)))
        elif node.actor == CHANCE:
            for outcome, child in node.children.items():
                self._walk(child, chance * node.probabilities[outcome], last, depth, ends)
        else:
            self._parents[node.situation], self._depths[node.situation] = last[node.actor], depth
            for action, child in node.children.items():
                taken = node.situation * len(self.actions) + self._columns[action]
                now = (last[0], taken) if node.actor else (taken, last[1])
                self._walk(child, chance, now, depth + 1, ends)


@cache
def tiny_sequences() -> Sequences:
    return Sequences(tiny_tree())
