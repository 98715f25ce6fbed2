"""The tiny John preset as an OpenSpiel game. Importing this module registers it as `NAME`.

The tree is the one that the engine's kernels listed. A sealed round is played in turn, with the
first bid hidden from the second bidder, so CFR needs no conversion.
"""

from functools import cache
from typing import Any

from johnville.agents.john.tree import CHANCE, END, Node, tiny_tree
from johnville.arena.exploit.nashconv import DEFAULT_SAMPLES, policy_of
from johnville.engine.errors import JohnvilleError, missing_extra
from johnville.envs.john.actions import ACTIONS

try:
    import pyspiel
    from open_spiel.python import policy
except ImportError as error:
    raise missing_extra("openspiel", error) from None

NAME = "johnville_tiny_john"

_PLAYERS = {CHANCE: pyspiel.PlayerId.CHANCE, END: pyspiel.PlayerId.TERMINAL, 0: 0, 1: 1}

_TYPE = pyspiel.GameType(
    short_name=NAME,
    long_name="Everyone is John, tiny preset",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.CONSTANT_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=False,
    provides_observation_tensor=False,
)


def _most_decisions(node: Node) -> int:
    return (node.actor >= 0) + max(map(_most_decisions, node.children.values()), default=0)


class TinyJohn(pyspiel.Game):  # type: ignore[misc]
    """The tiny John preset as an OpenSpiel game. `pyspiel.load_game(NAME)` makes it."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        tree = tiny_tree()
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTIONS.names),
            max_chance_outcomes=len(tree.deals),
            num_players=2,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=_most_decisions(tree.root),
        )
        super().__init__(_TYPE, info, params or {})

    def new_initial_state(self) -> "TinyJohnState":
        return TinyJohnState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer":
        return _Observer()


@cache
def _node_at(path: tuple[int, ...]) -> Node:
    return _node_at(path[:-1]).children[path[-1]] if path else tiny_tree().root


class TinyJohnState(pyspiel.State):  # type: ignore[misc]
    """It holds a path and not a node, since OpenSpiel clones a state by deep copy."""

    def __init__(self, game: TinyJohn) -> None:
        super().__init__(game)
        self.path: tuple[int, ...] = ()

    def current_player(self) -> Any:
        return _PLAYERS[_node_at(self.path).actor]

    def is_terminal(self) -> bool:
        return _node_at(self.path).actor == END

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(_node_at(self.path).probabilities.items())

    def returns(self) -> list[float]:
        return list(_node_at(self.path).payoffs or (0.0, 0.0))

    def _legal_actions(self, player: int) -> list[int]:
        return list(_node_at(self.path).children)

    def _apply_action(self, action: int) -> None:
        if action not in _node_at(self.path).children:
            raise JohnvilleError(f"action {action} is not legal in this state.")
        self.path = (*self.path, action)

    def _action_to_string(self, player: int, action: int) -> str:
        return f"luck_{action}" if player == pyspiel.PlayerId.CHANCE else ACTIONS.names[action]

    def __str__(self) -> str:
        return " ".join(map(str, self.path))


class _Observer:
    """A seat that is not to move is told what it knew at its last decision, and what it did."""

    tensor = None

    def __init__(self) -> None:
        self.dict: dict[str, Any] = {}

    def set_from(self, state: TinyJohnState, player: int) -> None:
        """There is no tensor to fill."""

    def string_from(self, state: TinyJohnState, player: int) -> str:
        for length in range(len(state.path), -1, -1):
            node = _node_at(state.path[:length])
            if node.actor == player:
                since = (f" then {ACTIONS.names[x]}" for x in state.path[length : length + 1])
                return tiny_tree().situations[node.situation].text + "".join(since)
        return f"voice_{player}"


class AgentPolicy(policy.Policy):  # type: ignore[misc]
    """A Johnville agent as an OpenSpiel policy, which gives each legal action's probability.

    Args:
        game: What `pyspiel.load_game(NAME)` returns.
        agent: An agent, or a name for `agents.load`.
        samples: How often it is asked at each decision, if it has no `probabilities` method.
    """

    def __init__(self, game: TinyJohn, agent: Any, samples: int = DEFAULT_SAMPLES) -> None:
        super().__init__(game, [0, 1])
        self._probabilities = policy_of(agent, samples).probabilities

    def action_probabilities(
        self, state: TinyJohnState, player_id: int | None = None
    ) -> dict[int, float]:
        node = _node_at(state.path)
        return {
            action: self._probabilities.item(node.situation, action) for action in node.children
        }


pyspiel.register_game(_TYPE, TinyJohn)
