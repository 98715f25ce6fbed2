"""Everyone is John: 2 to 8 Voices bid for control of one man, to fulfil their secret obsessions.

The seats are `voice_0`, `voice_1` and so on. docs/john.md has the rules, and lists every feature.

Observation:
    The phase and the clock, the Voice's own sheet, the leads on offer, and what each rival has done
    in public. It is relative to the observer, and has one shape for every scenario and seat count.

Actions:
    `bid_N` in a test for control. `move_on` or `follow_N` for the Voice in control, and then
    `spend_N` before its roll. `skills_N_level_N` picks a sheet, with `sheets="chosen"`. `wait` is
    for a seat that has nothing to decide.

Reward:
    By default the winners share 1 at the end. `reward="points"` pays a Voice's points as it scores
    them. `reward="margin"` pays, at the end, its points less those of its best rival.

Ending:
    A game terminates when no Voice has Willpower, when John dies, or when the GM calls time. It is
    truncated only by `max_cycles`.
"""

from typing import Unpack

from johnville.envs.api.aec import AecGame
from johnville.envs.api.batch import BatchGame
from johnville.envs.api.parallel import ParallelGame
from johnville.envs.config import Config
from johnville.envs.keywords import JohnKeywords
from johnville.envs.text.env import TextGame


class raw_env(AecGame):  # noqa: N801
    # PettingZoo's name for the class inside a game's wrappers. Our `env()` needs no wrappers.
    __doc__ = AecGame.__doc__

    def __init__(self, **options: Unpack[JohnKeywords]) -> None:
        super().__init__(Config.of("john", options))


def env(**options: Unpack[JohnKeywords]) -> AecGame:
    """Everyone is John in PettingZoo's AEC API, which asks one seat at a time.

    Observation: a dict of `observation` (float32) and `action_mask` (int8), for each seat.
        The options `observation` and `flat` give other forms.
    Actions: the number of one of `action_names`.
    Reward: by default, the seat's share of the win, paid at the end.
    Ending: no Voice has Willpower, John dies, or the GM calls time.

    This module's docstring says more, and `JohnKeywords` describes the options.
    """
    return raw_env(**options)


def parallel_env(**options: Unpack[JohnKeywords]) -> ParallelGame:
    """Everyone is John in PettingZoo's Parallel API, which asks all seats at once.

    Observation: a dict of `observation` (float32) and `action_mask` (int8), for each seat.
        The options `observation` and `flat` give other forms.
    Actions: for each seat, the number of one of `action_names`. A waiting seat may be left out.
    Reward: by default, the seat's share of the win, paid at the end.
    Ending: no Voice has Willpower, John dies, or the GM calls time.

    This module's docstring says more, and `JohnKeywords` describes the options.
    """
    return ParallelGame(Config.of("john", options))


def text_env(
    patience: int = 3, story_lines: int | None = None, **options: Unpack[JohnKeywords]
) -> TextGame:
    """Everyone is John in the Parallel API with strings, for language models.

    Observation: for each seat, the rules, the story, its sheet and its legal moves, in words.
    Actions: for each seat, a reply that names one legal move.
    Reward: by default, the seat's share of the win, paid at the end.
    Ending: no Voice has Willpower, John dies, or the GM calls time.

    This module's docstring says more, and `JohnKeywords` describes the options.

    Args:
        patience: How often a seat is asked again after an unclear reply. Then its move is illegal.
        story_lines: How many of the story's latest lines a seat reads. None gives them all.
    """
    return TextGame.of("john", options, patience, story_lines)


def batch_env(tables: int = 512, threads: int = 1, **options: Unpack[JohnKeywords]) -> BatchGame:
    """Many games of Everyone is John at once: the fastest way to play.

    Observation: a `Turn`, whose arrays have a row for each pending decision.
    Actions: an array with the number of one of `action_names` for each row.
    Reward: by default, the seat's share of the win, paid at the end.
    Ending: no Voice has Willpower, John dies, or the GM calls time.

    This module's docstring says more, and `JohnKeywords` describes the options.
    A batch takes no `render_mode`.

    Args:
        tables: How many games are in play. A table whose game ends starts its next one.
        threads: How many threads share the tables. The results do not depend on it.
    """
    return BatchGame(Config.unrendered("john", options), tables, threads)
