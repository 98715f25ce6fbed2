"""The narrator does not repeat itself, and its other words say the same."""

import re
from collections import Counter
from itertools import product
from typing import get_args

import pytest

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.engine.files import shipped
from johnville.engine.internville.scenario import ToneName, tone_named
from johnville.engine.variety import Variety, stock_of
from johnville.envs.config import Config

GAMES = ["john", "internville"]
WITH_NO_LINES = re.compile(
    r"^(failure|fulfilled|surprise|overcome|avoided|lost) = .*?$|^\[lines\]$.*?^$", re.M | re.S
)


def records(game, games=3, **options):
    config = Config.of(game, {"record": True, **options})
    for name, seed in product(("naive", "heuristic"), range(games)):
        seats = [agents.load(name, game, seed)] * config.options.players
        yield play_games(config, seats, 1, seed).record(0)


@pytest.fixture
def repeats(monkeypatch):
    """How many of a story's stock lines are repeats, even with other names, and of how many."""
    picked, pick = [], Variety.pick
    monkeypatch.setattr(Variety, "pick", lambda *given: picked.append(pick(*given)) or picked[-1])

    def count(record):
        picked.clear()
        list(record.story())
        return len(picked) - len(set(picked)), len(picked)

    return count


@pytest.mark.parametrize(("game", "name"), [(x, y) for x in GAMES for y in shipped(x, "scenario")])
def test_no_line_comes_twice_at_four_seats(game, name, repeats):
    for record in records(game, scenario=name, players=4):
        assert repeats(record)[0] == 0
        # A roll's numbers are always put in the same way.
        told = Counter(line for line in record.story() if line and " rolls a " not in line)
        assert max(told.values()) == 1, told.most_common(1)


@pytest.mark.parametrize("tone", get_args(ToneName))
def test_nor_in_any_tone(tone, repeats):
    assert not any(repeats(record)[0] for record in records("internville", tone=tone))


@pytest.mark.parametrize("game", GAMES)
def test_nor_in_a_scenario_with_no_lines_of_its_own(game, tmp_path, repeats):
    text = next(iter(shipped(game, "scenario").values())).read_text(encoding="utf-8")
    path = tmp_path / "bare.toml"
    path.write_text(WITH_NO_LINES.sub("", text), encoding="utf-8")
    for record in records(game, scenario=path):
        assert record.config.scenario.lines == type(record.config.scenario.lines)()
        assert repeats(record)[0] == 0


def test_nor_under_the_stand_in_gm(repeats):
    assert not any(repeats(record)[0] for record in records("john", gm="freeform"))


@pytest.mark.parametrize("game", GAMES)
def test_few_come_twice_at_eight_seats(game, repeats):
    repeated, told = map(sum, zip(*map(repeats, records(game, players=8)), strict=True))
    assert repeated < told / 20


@pytest.mark.parametrize("game", GAMES)
def test_the_lines_for_an_occasion_all_hold_the_same_facts(game):
    tones = [tone_named(name) for name in get_args(ToneName) if game == "internville"]
    for occasion, stock in stock_of(game).items():
        lines = [*stock, *(line for tone in tones for line in getattr(tone, occasion, ()))]
        assert len(set(lines)) == len(lines), occasion
        assert len({frozenset(re.findall(r"\{.*?\}|\d+", line)) for line in lines}) == 1, occasion


@pytest.mark.parametrize("game", GAMES)
def test_other_words_give_as_many_lines_and_the_same_numbers(game, monkeypatch):
    def numbers(record):
        # Scenarios' own lines have numbers too, which tell nothing of the game.
        facts = r"(?:Voice|Seat|Intern|step|of|shows|rolls a|spends|are|and|,|has|makes) \d\b"
        return [sorted(re.findall(facts, line, re.I)) for line in record.story()]

    record = next(records(game))
    varied = numbers(record)
    monkeypatch.setattr(Variety, "pick", lambda _, plainest, *others: plainest[0])
    assert varied == numbers(record)


def test_what_one_seat_alone_is_told_changes_no_other_line():
    for record in records("john"):
        public = list(record.story(record.seen_by(None)))
        for seat in range(4):
            story = iter(record.story(record.seen_by(seat)))
            assert all(line in story for line in public)


def test_a_line_is_picked_from_the_first_list_that_is_not_used_up():
    variety = Variety()
    assert "".join(variety.pick(("a",), ("b", "c")) for _ in range(7)) == "abcabca"


def test_braces_in_the_facts_stay_as_they_are():
    assert Variety().say("{name} waves.", name="{0} {name}") == "{0} {name} waves."
