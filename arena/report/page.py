"""The web page of a match: one file that needs no other, and no network."""

from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from johnville.arena.report import wording
from johnville.arena.report.profiles import Profile, Story, profile_of, story_of
from johnville.arena.report.sections import SECTIONS, TIMES
from johnville.arena.results import Match
from johnville.arena.run.guard import EntrantError
from johnville.arena.run.plan import Plan
from johnville.arena.stats.intervals import Estimate
from johnville.engine.options import Options

_MOST_PROFILE_GAMES = 6000
_STORIES = 4


@dataclass(frozen=True)
class Axis:
    """Places values along a bar, as percentages of its length."""

    least: float
    most: float

    @classmethod
    def over(cls, estimates: Iterable[Estimate | None], mark: float | None) -> "Axis":
        ends = [0, mark or 0, *(end for x in estimates if x for end in (x.low, x.high))]
        return cls(min(ends), max(ends) + 0.05 * (max(ends) - min(ends) or 1))

    def __call__(self, value: float) -> float:
        return round(100 * (value - self.least) / (self.most - self.least), 2)


class ShownOption(NamedTuple):
    name: str
    value: str
    meaning: str
    is_changed: bool
    """From the game's default."""


def _options(options: Options) -> list[ShownOption]:
    """As the command line would spell them."""
    shown = []
    for name, field in type(options).model_fields.items():
        if (value := getattr(options, name)) is not None:
            text = str(value).lower() if isinstance(value, bool) else str(value)
            shown.append(ShownOption(name, text, field.description or "", value != field.default))
    return shown


def page_of(match: Match, plan: Plan) -> str:
    profiles, stories, notes = _look_closer(match, plan)
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    scores = [each.score.mean for each in match.matchups] or [0]
    middle = match.fair_share or sum(scores) / len(scores)
    reach = max(abs(score - middle) for score in scores) or 1
    bids = [bid for each in profiles for row in each.bids for bid in row if bid]
    return templates.get_template("page.html").render(
        match=match,
        scenario=plan.matchups[0].config.scenario.title,
        options=_options(plan.matchups[0].config.options),
        wording=wording,
        with_margin=partial(wording.with_margin, match),
        scores={(each.agent, each.among): each.score for each in match.matchups},
        warmth=lambda score: round((score - middle) / reach, 3),
        standings_axis=Axis.over((each.score for each in match.standings), match.fair_share),
        builds_axis=Axis.over((x for each in profiles for x in each.builds), match.fair_share),
        highest_bid=max(bids, default=1),
        sections=SECTIONS.get(match.game),
        times=TIMES,
        profiles=profiles,
        stories=stories,
        notes=[*map(str, match.failures), *match.warnings, *notes],
    )


def _look_closer(match: Match, plan: Plan) -> tuple[list[Profile], list[Story], list[str]]:
    """An entrant that fails only now costs the page a part, and the match nothing."""
    by_names = {each.pair: each for each in plan.matchups}
    order = [standing.agent for standing in match.standings]
    sound = [by_names[x, y] for x in order for y in order if (x, y) in by_names]
    profiles, stories, notes = [], [], {}

    @contextmanager
    def noting_failure() -> Iterator[None]:
        try:
            yield
        except EntrantError as error:
            notes[error.failure.agent] = f"In the games played for this page, {error}"

    with closing(plan.agent_pool()) as pool:
        for name in order if match.game in SECTIONS else ():
            own = [matchup for matchup in sound if matchup.agent == name]
            games = min(_MOST_PROFILE_GAMES, match.games // len(order))
            with noting_failure():
                profiles.append(profile_of(own, pool, SECTIONS[match.game], games, plan.seed))
        for number, matchup in enumerate(islice(cycle(sound), _STORIES)):
            with noting_failure():
                stories.append(story_of(matchup, pool, plan.seed, number))
    return profiles, stories, list(notes.values())
