"""Digests of the views of seeded games. The release ran this file to write `v1/views.json`."""

import dataclasses
import hashlib
import importlib
import json
import random

# Settings and the engine's layout are free to grow, and the release had no `is_opening`.
_LEFT_OUT = ("options", "scenario", "packed", "is_opening")


def described(value):
    """As `repr` would give it, with every type, and with dicts in their order."""
    if dataclasses.is_dataclass(value):
        names = (x.name for x in dataclasses.fields(value) if x.name not in _LEFT_OUT)
        return type(value).__name__, [(name, described(getattr(value, name))) for name in names]
    return list(map(described, value)) if type(value) is list else value


def digest_of_views(game, options):
    """Every seat's, and a spectator's. None is read until its game has ended."""
    env = importlib.import_module(f"johnville.envs.{game}_v0").env(record=True, **options)
    dice, views = random.Random(0), []
    viewers = [None, *range(len(env.possible_agents))]
    env.reset(seed=3)
    for step, _ in enumerate(env.agent_iter()):
        views.append(env.unwrapped.view(viewers[step % len(viewers)]))
        seen, _, terminated, truncated, _ = env.last()
        legal = seen["action_mask"].nonzero()[0]
        env.step(None if terminated or truncated else legal[int(dice.random() ** 3 * len(legal))])
    return hashlib.sha256(repr(described(views)).encode()).hexdigest()[:16]


if __name__ == "__main__":
    from support.games import FACTS

    cases = [(game, options) for game in FACTS for options in FACTS[game].variants]
    print(json.dumps([[*case, digest_of_views(*case)] for case in cases], indent=1))
