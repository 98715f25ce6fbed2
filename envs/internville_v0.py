"""Internville: 1 to 8 Interns go through an adventure together, and learn their own secrets.

The seats are `intern_0`, `intern_1` and so on. docs/internville.md has the rules, and lists every
feature.

Observation:
    The phase, the encounter and its Jobs, the roll, and each Intern's sheet as far as the seat
    knows it. It is relative to the observer, and has one shape for every setting and seat count.

Actions:
    `eagerness_N` bids to go first. `job_N`, `avoid` or `hang_back` takes a turn. `keep_roll`,
    `roll_up` or `roll_down` uses a Passion. `erase_tick`, `take_weakness` or `take_strike` pays for
    an Extra Hard Failure. `passion_N` and `talent_N` pick a neighbour's secrets. `wait` is for a
    seat that has nothing to decide.

Reward:
    By default every seat gets the weight of each encounter that is overcome, and half the weight of
    one that is avoided. The weights add up to 1. `reward="glory"` pays half of that, and adds the
    seat's own successes and survival at the end.

Ending:
    A game terminates after the last encounter, or when all the Interns are out. It is truncated
    only by `max_cycles`.
"""

from typing import Unpack

from johnville.envs.api.aec import AecGame
from johnville.envs.api.batch import BatchGame
from johnville.envs.api.parallel import ParallelGame
from johnville.envs.config import Config
from johnville.envs.keywords import InternvilleKeywords
from johnville.envs.text.env import TextGame


class raw_env(AecGame):  # noqa: N801
    # PettingZoo's name for the class inside a game's wrappers. Our `env()` needs no wrappers.
    __doc__ = AecGame.__doc__

    def __init__(self, **options: Unpack[InternvilleKeywords]) -> None:
        super().__init__(Config.of("internville", options))


def env(**options: Unpack[InternvilleKeywords]) -> AecGame:
    """Internville in PettingZoo's AEC API, which asks one seat at a time.

    Observation: a dict of `observation` (float32) and `action_mask` (int8), for each seat.
        The options `observation` and `flat` give other forms.
    Actions: the number of one of `action_names`.
    Reward: by default, the team's progress, which adds up to at most 1.
    Ending: the last encounter is over, or all the Interns are out.

    This module's docstring says more, and `InternvilleKeywords` describes the options.
    """
    return raw_env(**options)


def parallel_env(**options: Unpack[InternvilleKeywords]) -> ParallelGame:
    """Internville in PettingZoo's Parallel API, which asks all seats at once.

    Observation: a dict of `observation` (float32) and `action_mask` (int8), for each seat.
        The options `observation` and `flat` give other forms.
    Actions: for each seat, the number of one of `action_names`. A waiting seat may be left out.
    Reward: by default, the team's progress, which adds up to at most 1.
    Ending: the last encounter is over, or all the Interns are out.

    This module's docstring says more, and `InternvilleKeywords` describes the options.
    """
    return ParallelGame(Config.of("internville", options))


def text_env(
    patience: int = 3, story_lines: int | None = None, **options: Unpack[InternvilleKeywords]
) -> TextGame:
    """Internville in the Parallel API with strings, for language models.

    Observation: for each seat, the rules, the story, its sheet and its legal moves, in words.
    Actions: for each seat, a reply that names one legal move.
    Reward: by default, the team's progress, which adds up to at most 1.
    Ending: the last encounter is over, or all the Interns are out.

    This module's docstring says more, and `InternvilleKeywords` describes the options.

    Args:
        patience: How often a seat is asked again after an unclear reply. Then its move is illegal.
        story_lines: How many of the story's latest lines a seat reads. None gives them all.
    """
    return TextGame.of("internville", options, patience, story_lines)


def batch_env(
    tables: int = 512, threads: int = 1, **options: Unpack[InternvilleKeywords]
) -> BatchGame:
    """Many games of Internville at once: the fastest way to play.

    Observation: a `Turn`, whose arrays have a row for each pending decision.
    Actions: an array with the number of one of `action_names` for each row.
    Reward: by default, the team's progress, which adds up to at most 1.
    Ending: the last encounter is over, or all the Interns are out.

    This module's docstring says more, and `InternvilleKeywords` describes the options.
    A batch takes no `render_mode`.

    Args:
        tables: How many games are in play. A table whose game ends starts its next one.
        threads: How many threads share the tables. The results do not depend on it.
    """
    return BatchGame(Config.unrendered("internville", options), tables, threads)
