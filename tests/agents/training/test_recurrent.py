"""Training a network with memory, and playing it without torch."""

import importlib
import itertools
import pickle
import signal
import subprocess
import sys

import numpy as np
import pytest
import torch
from safetensors.numpy import save_file

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.agents.network import POLICY_FILE, read_tensors
from johnville.agents.recipe import Recipe
from johnville.agents.run_folder import TRAINER_FILE, Budget, Run
from johnville.agents.training.self_play import SelfPlayPPO
from johnville.agents.training.sequence_buffer import SequenceBuffer, Sequences
from johnville.agents.training.trainer import train
from johnville.engine.errors import JohnvilleError
from johnville.envs.api.batch import BatchGame
from johnville.envs.config import Config
from johnville.envs.core.decision_buffer import Decisions

from support.games import FACTS
from support.runs import untrained

TINY = {"hidden": (16, 8), "memory": 4, "tables": 8, "rollout": 256, "minibatch": 64}
KINDS = ["features", "history", "both"]


def model_of(game, options=None, **keys):
    config = Config.of(game, {"on_illegal": "raise", **(options or {})})
    return SelfPlayPPO(config, Recipe(format=1, **TINY).model_copy(update=keys), seed=0)


def shaken(model):
    """With weights large enough for every part to show in the logits."""
    with torch.no_grad():
        for parameter in model.policy.parameters():
            parameter.normal_(std=0.2)
    return model


def turns_of(game, observation, steps=30):
    batch = BatchGame(Config.of(game, {"observation": observation}), 1)
    turn, dice = batch.reset(seed=0), np.random.default_rng(0)
    for _ in range(steps):
        yield turn
        turn = batch.step((dice.random(turn.action_mask.shape) * turn.action_mask).argmax(axis=1))


def logits_through_a_game(agent):
    """Seat 0's, from the part of the observation that the agent reads."""
    features, memory, logits = agent.game.observation.size, agent.initial_memory[None], []
    part = {"features": slice(features), "history": slice(features, None), "both": slice(None)}
    for turn in turns_of(agent.game.name, "both"):
        for seen in turn.observation[turn.seat == 0]:
            row, memory = agent.logits(seen[None, part[agent.observes]], memory)
            logits.append(row[0])
    return np.array(logits)


@pytest.mark.parametrize(
    ("observation", "hidden"), [*((x, (16, 8)) for x in KINDS), ("both", (8,))]
)
def test_the_saved_agent_agrees_with_torch_step_by_step(game, observation, hidden, tmp_path):
    model = shaken(model_of(game, observation=observation, hidden=hidden))
    model.agent().save(tmp_path / POLICY_FILE)
    agent = agents.load(tmp_path, game)
    seen = np.concatenate([x.observation[x.seat == 0] for x in turns_of(game, observation)])
    whole = Sequences(torch.tensor(agent.inputs.of(seen)), torch.zeros(1, 4), [1] * len(seen))
    expected = model.policy.logits_and_values(whole)[0].numpy(force=True)
    memory = agent.initial_memory[None]
    for row, wanted in zip(seen, expected, strict=True):
        logits, memory = agent.logits(row[None], memory)
        np.testing.assert_allclose(logits[0], wanted, atol=1e-4)
    forgetful, _ = agent.logits(seen, np.zeros((len(seen), 4), np.float32))
    assert abs(forgetful - expected)[1:].max() > 0.01


@pytest.mark.parametrize("observation", KINDS)
def test_an_update_replays_the_memories_that_acted_even_across_rollouts(game, observation):
    keys = {"observation": observation, "learning_rate": 0.0, "opponents": {"naive": 0.5}}
    model = shaken(model_of(game, **keys)).learn(1500)
    for samples in model.rollout_buffer.get(100):
        values, log_probs, _ = model.policy.evaluate_actions(*samples[:2], samples.action_masks)
        torch.testing.assert_close(log_probs, samples.old_log_prob, atol=1e-4, rtol=0)
        torch.testing.assert_close(values[:, 0], samples.old_values, atol=1e-4, rtol=0)


def test_in_training_each_seat_has_its_own_memory_which_a_new_game_clears():
    buffer, recalled, sequels = SequenceBuffer(1, [0], 64, (2, 2), 1, 8, 0), [], {}

    def play(memories, done=(False, False)):
        """`memories` is by (table, seat), and doubles as the input."""
        tables, seats = np.array(list(memories), np.int64).T.copy()
        new = np.array(list(memories.values()), np.float32)[:, None]
        buffer.add(Decisions(None, np.ones((len(new), 8), np.int8), tables, seats))[:] = new
        recalled.append(buffer.recall()[:, 0].tolist())
        buffer.remember(new)
        buffer.credit(np.zeros((2, 2)), np.array(done))

    def sequences():
        buffer.estimate_advantages(1.0)
        [(inputs, memory, counts, following)] = [each.observations for each in buffer.get(64)]
        sequels.update(zip(inputs[:, 0].tolist(), following[:, 0].tolist(), strict=True))
        steps = [step[:, 0].tolist() for step in inputs.split(counts)]
        rows = itertools.zip_longest(memory[:, 0].tolist(), *steps)
        return sorted([each for each in row if each is not None] for row in rows)

    play({(0, 0): 1, (0, 1): 2, (1, 0): 3})
    play({(0, 1): 4, (1, 0): 5}, done=(True, False))
    play({(0, 0): 6, (0, 1): 7, (1, 0): 8})
    assert recalled == [[0, 0, 0], [2, 3], [0, 0, 5]]
    assert sequences() == [[0, 1], [0, 2, 4], [0, 3, 5]]
    buffer.reset()
    play({(1, 0): 9}, done=(False, True))
    assert sequences() == [[5, 8, 9]]
    np.testing.assert_equal(sequels, {1: np.nan, 2: 4, 3: 5, 4: np.nan, 5: 8, 8: 9, 9: np.nan})


def test_the_memory_learns_to_predict_the_features_that_the_recipe_names():
    model = model_of("john", predicts=("evening.time_left",), learning_rate=0.03, value_weight=0.0)
    model.learn(6000)
    [sequences] = [each.observations for each in model.rollout_buffer.get(10_000)]
    forecast, (_, memory) = model.policy.forecast, model.policy.mlp_extractor(sequences)
    shuffled = memory[torch.randperm(len(memory), generator=torch.Generator().manual_seed(0))]
    informed, blind = (forecast.loss(x, sequences.following) for x in (memory, shuffled))
    assert informed < 0.8 * blind


@pytest.mark.parametrize("keys", [{}, {"memory": 4, "observation": "history"}])
def test_predicting_needs_memory_and_features(keys):
    with pytest.raises(JohnvilleError, match="predicts needs memory"):
        Run.plan("john", Budget(decisions=1), changes={"predicts": ["rivals.last_bid"], **keys})


def test_in_play_each_seat_has_its_own_memory_which_a_new_game_clears(game):
    agent = shaken(model_of(game, observation="history")).agent(seed=0)
    env = importlib.import_module(f"johnville.envs.{game}_v0").env(observation="history")
    given, really = [], agent.step

    def noting(observation, action_mask, memory):
        actions, after = really(observation, action_mask, memory)
        given.append((memory.copy(), after))
        return actions, after

    agent.step = noting
    player = agents.Player(agent, env)
    for seed in range(2):
        env.reset(seed=seed)
        left = {}
        for seat in itertools.islice(env.agent_iter(), 30):
            env.step(player.act(seat))
            before, after = given[-1]
            np.testing.assert_array_equal(before, left.get(seat, np.zeros((1, 4))))
            left[seat] = after


def test_the_gradient_reaches_back_through_a_sequence(game):
    model = shaken(model_of(game, observation="history"))
    inputs = torch.rand(3, model.observation_space.shape[0], requires_grad=True)
    logits, _ = model.policy.logits_and_values(Sequences(inputs, torch.zeros(2, 4), [2, 1]))
    logits[2].sum().backward()
    assert inputs.grad.any(dim=1).tolist() == [True, False, True]


@pytest.mark.parametrize("kind", ["features", "history"])
def test_a_run_can_start_from_a_recurrent_network_and_add_inputs_and_seats(game, kind):
    start = shaken(model_of(game, observation=kind)).agent()
    model = model_of(game, {"players": 6}, observation="both")
    model.start_from(start)
    expected = logits_through_a_game(start)
    np.testing.assert_allclose(logits_through_a_game(model.agent()), expected, atol=1e-4)


def test_memory_can_be_added_to_a_plain_network(game):
    start, model = untrained(game), model_of(game, observation="both", hidden=(8,))
    model.start_from(start)
    seen = np.concatenate([x.observation[x.seat == 0] for x in turns_of(game, "both")])
    np.testing.assert_allclose(logits_through_a_game(model.agent()), start.logits(seen), atol=1e-3)


def test_a_start_that_does_not_fit_says_which_keys_to_set(game):
    start = model_of(game, observation="history").agent()
    with pytest.raises(JohnvilleError, match='set memory = 4 and observation = "history"'):
        model_of(game, memory=0).start_from(start)


def test_a_hidden_feature_does_not_reach_the_logits_by_way_of_the_query(game):
    name = {"john": "leads.mine", "internville": "offers.ticks"}[game]
    agent = shaken(model_of(game, blind_to=(name,))).agent()
    seen, memory = np.ones((2, agent.game.observation.size), np.float32), np.zeros((2, 4))
    seen[1, agent.game.observation.columns_of(name)] = 5
    np.testing.assert_allclose(*agent.logits(seen, memory)[0], atol=1e-5)


def test_a_game_with_no_history_inputs_has_memory_on_its_features(monkeypatch, tmp_path):
    monkeypatch.setattr("johnville.agents.inputs._history_inputs", lambda game: None)
    model_of("john").learn(1).agent().save(tmp_path / POLICY_FILE)
    assert np.isfinite(logits_through_a_game(agents.load(tmp_path, "john"))).all()
    with pytest.raises(JohnvilleError, match="can observe only features"):
        model_of("john", observation="both")


@pytest.fixture(scope="module")
def plan(game):
    return Run.plan(game, Budget(decisions=600), "recurrent", seed=0, changes=TINY)


@pytest.fixture(scope="module")
def folder(game, plan, tmp_path_factory):
    """A run that was stopped, and then resumed."""

    def interrupt(run):
        if run.done.decisions:
            signal.raise_signal(signal.SIGINT)

    folder = tmp_path_factory.mktemp("run")
    assert not train(plan, folder, interrupt).finished
    before = read_tensors(folder / TRAINER_FILE)[0]
    train(
        Run.load(folder).continued(game, None), folder, lambda _: signal.raise_signal(signal.SIGINT)
    )
    np.testing.assert_equal(read_tensors(folder / TRAINER_FILE)[0], before)
    assert train(Run.load(folder).continued(game, None), folder).finished
    return folder


def test_the_run_plays_legally_at_any_table_and_is_the_same_agent_afterwards(game, folder):
    bot = agents.load(folder, game, seed=0)
    before = pickle.dumps(bot)
    for games, variant in [(1000, {}), *((10, each) for each in FACTS[game].variants)]:
        config = Config.of(game, {**variant, "on_illegal": "raise"})
        assert play_games(config, [bot] * config.options.players, games, seed=0).done.all()
    bot.reseed(0)
    assert pickle.dumps(bot) == before


def test_the_run_plays_in_the_arena_without_torch(game, folder):
    script = (
        "import sys; from johnville.arena.match import play_match\n"
        f"print(play_match({game!r}, [sys.argv[1]], games=4, workers=1).games > 0)\n"
        "print('torch' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, folder], capture_output=True)
    assert done.stdout.split() == [b"True", b"False"], done.stderr


def test_a_recurrent_run_can_be_the_opponent_of_another(game, folder):
    model = model_of(game, memory=0, opponents={str(folder): 1.0})
    assert model.learn(1).num_timesteps >= 256


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda tensors, header: header.update(format="3"), "reads up to format 2"),
        (lambda tensors, header: header.update(observation="both"), "another layout"),
        (lambda tensors, header: header.update(players="9"), "is not a Johnville policy"),
        (lambda tensors, header: tensors.pop("query.bias"), "damaged"),
        (lambda tensors, header: tensors["gru_memory.weight"].fill(np.nan), "damaged"),
        (lambda tensors, header: tensors.update({"gru_input.bias": np.zeros(5)}), "damaged"),
    ],
)
def test_a_foreign_or_damaged_policy_is_refused(game, folder, tmp_path, change, message):
    tensors, header = read_tensors(folder / POLICY_FILE)
    change(tensors, header)
    save_file(tensors, tmp_path / POLICY_FILE, header)
    with pytest.raises(JohnvilleError, match=message):
        agents.load(tmp_path, game)


def test_rows_of_another_observation_are_refused(game, folder):
    turn = next(turns_of(game, "features"))
    with pytest.raises(JohnvilleError, match='rows of the observation "history"'):
        agents.load(folder, game).step(*turn[:2], np.zeros((len(turn.seat), 4)))


def test_history_without_memory_is_refused(game):
    with pytest.raises(JohnvilleError, match="needs memory"):
        Run.plan(game, Budget(decisions=1), changes={"observation": "history"})
