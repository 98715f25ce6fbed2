"""Teaching a trained Intern to pick useful secrets for its neighbours.

Self-play does not learn that in a time that we can afford: the picker never sees what comes of a
pick, so its critic cannot credit one. What it finds instead are conventions for a few settings.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from johnville.scripts.common import out

if TYPE_CHECKING:
    from johnville.agents.network import NetworkAgent
    from johnville.engine.structs import Floats, Masks

_SETTINGS, _GAMES_EACH = 1200, 3
_SHUFFLES, _PICKS_EACH = 10, 12
_SEATS = (4, 4, 4, 2, 3, 5, 6, 8)
_OPTIONS: tuple[dict[str, Any], ...] = (
    *({}, {}, {}, {"sheets": "dealt"}, {"mode": "dangerous", "replacements": 1}),
    *(
        {"mode": "growth"},
        {"same_letter": True, "initiative": "cycle", "untrained_setback": "choice"},
    ),
)
_STEPS, _MINIBATCH, _LEARNING_RATE = 20_000, 512, 0.003


def distil(
    run: Annotated[Path, typer.Argument(help="An Internville run's folder, or its policy file.")],
    policy: Annotated[Path, typer.Argument(help="The new policy file.")],
    seed: int = 1,
) -> None:
    """Make a network that picks secrets as `heuristic` does, and otherwise plays as a run does."""
    import numpy as np
    import torch

    from johnville import agents
    from johnville.agents.network import NetworkAgent

    torch.set_num_threads(1)
    player, dice = agents.load(run, "internville", seed=seed), torch.Generator().manual_seed(seed)
    assert isinstance(player, NetworkAgent)
    seen, masks, wanted = map(torch.from_numpy, _lessons(player, seed))
    seen, legal = seen[:, : len(player.layers[0][0])], masks.bool()
    layers = [[torch.tensor(each, requires_grad=True) for each in pair] for pair in player.layers]
    optimizer = torch.optim.Adam([each for pair in layers for each in pair], _LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, _STEPS)
    for _ in range(_STEPS):
        rows = torch.randint(len(seen), (_MINIBATCH,), generator=dice)
        signal = seen[rows]
        for depth, (weight, bias) in enumerate(layers):
            signal = (signal.relu() if depth else signal) @ weight + bias
        loss = torch.nn.functional.cross_entropy(
            signal.masked_fill(~legal[rows], -1e4), wanted[rows]
        )
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    weights = [(x.numpy(force=True).astype(np.float32), y.numpy(force=True)) for x, y in layers]
    NetworkAgent(player.game, seed, weights).save(policy)
    out.print(f"Saved {policy}, from {len(seen):,} decisions.")


def _lessons(player: "NetworkAgent", seed: int) -> tuple["Floats", "Masks", "Floats"]:
    """Observations in generated settings, their masks, and the probabilities to be learnt."""
    import numpy as np
    from scipy.special import softmax

    from johnville import agents
    from johnville.envs import internville_v0
    from johnville.envs.internville.actions import PICK_PASSION

    picker, pieces = agents.load("heuristic", "internville", seed=seed), []
    for number in range(_SETTINGS):
        options = {"players": _SEATS[number % len(_SEATS)], **_OPTIONS[number % len(_OPTIONS)]}
        batch = internville_v0.batch_env(
            tables=_GAMES_EACH, scenario=f"generated:{number}", **options
        )
        turn, ended = batch.reset(seed=seed + number), 0
        while ended < _GAMES_EACH:
            seen, masks = turn.observation.copy(), turn.action_mask.copy()
            actions, picks = player.act(seen, masks), masks[:, PICK_PASSION:].any(axis=1)
            wanted = softmax(np.where(masks, player.logits(seen), -np.inf), axis=1)
            actions[picks] = picker.act(seen[picks], masks[picks])
            wanted[picks] = np.eye(masks.shape[1])[actions[picks]]
            pieces.append((seen, masks, wanted))
            turn = batch.step(actions)
            ended += turn.done.sum()
    seen, masks, wanted = map(np.concatenate, zip(*pieces, strict=True))

    # Picks are a twentieth of a game, and turn on small differences. So they are set again and
    # again, with the abilities' uses shuffled.
    rows = np.flatnonzero(masks[:, PICK_PASSION:].any(axis=1)).repeat(_SHUFFLES)
    shuffled, dice = seen[rows], np.random.default_rng(seed)
    uses = player.game.observation.named(shuffled)["uses"]
    order = np.argsort(np.where(uses > 0, dice.random(uses.shape), np.inf), axis=1, kind="stable")
    uses[:] = np.take_along_axis(uses, order, axis=1)
    one_hot = np.eye(masks.shape[1], dtype=np.float32)
    samples = [picker.act(shuffled, masks[rows]) for _ in range(_PICKS_EACH)]
    odds = np.zeros((len(rows), masks.shape[1]), np.float32)
    for actions in samples:
        odds += one_hot[actions] * (1 / _PICKS_EACH)
    return np.vstack([seen, shuffled]), np.vstack([masks, masks[rows]]), np.vstack([wanted, odds])
