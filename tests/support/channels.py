"""Every channel through which a seat or a spectator could learn something."""

import dataclasses
import json

import numpy as np

from johnville.engine.seats import NOBODY
from johnville.envs.text.prompts import question_of


def _as_json(view):
    return json.dumps(dataclasses.asdict(view), default=lambda model: model.model_dump(mode="json"))


def _sight(tables, seat):
    return tables.game.viewing.sights(tables.games, np.array([0]), np.array([seat]))


def told_to(env, seat):
    """All that a recording AEC environment tells one seat, in a form that compares."""
    agent, record = env.possible_agents[seat], env.tables.record(0)
    seen, view = env.observe(agent), env.view(seat)
    return {
        "observation": seen["observation"].tolist(),
        "mask": seen["action_mask"].tolist(),
        "info": env.infos[agent],
        "reward": env.rewards[agent],
        "next": env.agent_selection,
        "view": view,
        "json": _as_json(view),
        "sent to its process": _sight(env.tables, seat),
        "text": question_of(view, env.tables.config.game.actions.legal(seen["action_mask"])).text(),
        "story": list(record.story(record.seen_by(seat))),
    }


def told_to_spectator(env):
    """The same for a spectator. The environment needs a render mode."""
    view, picture = env.view(None), env.render()
    return {
        "view": view,
        "json": _as_json(view),
        "sight": _sight(env.tables, NOBODY),
        "render": picture if isinstance(picture, str) else picture.tobytes(),
    }
