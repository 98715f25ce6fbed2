"""The team that picks secrets by a convention."""

import numpy as np
import pytest

from johnville import agents
from johnville.agents.internville.adaptive import Trust
from johnville.agents.lineup import play_games
from johnville.engine.internville.state import PASSION, TALENT
from johnville.engine.structs import dtype_of
from johnville.envs.config import Config
from johnville.envs.internville.actions import ADJUST, HANG_BACK, PICK_PASSION, PICK_TALENT


def played(names, games=200, **options):
    """The tables at the end, and whom each seat of `adaptive` then took for strangers."""
    settings = {"players": len(names), "on_illegal": "raise", **options}
    loaded = {name: agents.load(name, "internville", 0) for name in names}
    tables = play_games(Config.of("internville", settings), [*map(loaded.get, names)], games, 0)
    if "adaptive" not in loaded:
        return tables, None
    memory = tables.memories[loaded["adaptive"]].seats
    return tables, memory.view(dtype_of(Trust)).reshape(games, len(names))["strangers"]


@pytest.mark.parametrize("scenarios", [["cyberpunk"], [f"generated:{n}" for n in range(8)]])
def test_a_team_earns_far_more_than_one_with_no_convention(scenarios):
    ours, theirs = (
        np.mean([played([name] * 4, 200, scenario=x)[0].reward for x in scenarios])
        for name in ("adaptive", "champion")
    )
    assert ours > 1.05 * theirs


@pytest.mark.parametrize("players", [2, 3, 4, 8])
@pytest.mark.parametrize(
    "options",
    [
        {"same_letter": True},
        {"mode": "dangerous", "extra_hard_up_to": 5, "replacements": 2},
        {"scenario": "one-letter", "sheets": "chosen"},
    ],
)
def test_each_seat_gets_an_ability_of_its_own_and_nobody_is_doubted(players, options):
    tables, strangers = played(["adaptive"] * players, 30, **options)
    secrets = tables.games["sheets"]["secrets"][:, :players]
    assert (secrets[..., PASSION] == secrets[..., TALENT]).all()
    assert len(set(secrets[0, :, PASSION])) == players
    assert not strangers.any()


@pytest.mark.parametrize(("players", "options"), [(1, {}), (4, {"sheets": "dealt"})])
def test_where_nobody_picks_it_plays_as_champion_does(players, options):
    one, other = (played([x] * players, 2000, **options)[0] for x in ("adaptive", "champion"))
    assert one.reward.mean() == pytest.approx(other.reward.mean(), abs=0.02)


def test_it_notices_a_stranger_and_goes_on_trusting_the_rest():
    _, strangers = played(["adaptive"] * 3 + ["random"])
    assert (strangers[:, :3] == 1 << 3).mean() > 0.9
    assert not (strangers[:, :3] & 0b111).any()


def test_two_of_it_lift_two_heuristics():
    mixed, plain = (
        played([x, x, "heuristic", "heuristic"], 1500)[0] for x in ("adaptive", "heuristic")
    )
    assert mixed.reward.mean() > plain.reward.mean()


def test_any_observation_gets_a_legal_action():
    agent, rng = agents.load("adaptive", "internville", 0), np.random.default_rng(0)
    memory = np.tile(agent.initial_memory, (3000, 1))
    masks = np.zeros((3000, len(agent.game.actions.names)), np.int8)
    masks[::3, HANG_BACK:ADJUST] = 1
    masks[1::3, PICK_PASSION : PICK_PASSION + 3] = masks[2::3, PICK_TALENT : PICK_TALENT + 3] = 1
    for most in 7, 7, 7, 128:
        seen = rng.integers(-1, most, (3000, agent.game.layout("both").size))
        masks = np.roll(masks, 1, axis=0)
        actions, memory = agent.step(seen, masks, memory)
        assert masks[np.arange(3000), actions].all()
