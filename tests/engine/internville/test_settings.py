"""I15: the shipped settings, their narration, and users' own."""

from typing import get_args

import pytest

from johnville import agents
from johnville.agents.lineup import play_games
from johnville.engine.errors import JohnvilleError
from johnville.engine.internville.scenario import ToneName, tone_named
from johnville.envs import internville_v0
from johnville.envs.config import Config

from support.drill import DRILL

SETTINGS = [
    "high-fantasy",
    "swords-and-sorcery",
    "cyberpunk",
    "space-opera",
    "supernatural-horror",
    "swashbuckling",
    "spy-thriller",
    "one-letter",
]


def played(**options):
    config = Config.of("internville", {"record": True, "mode": "growth", **options})
    return play_games(config, [agents.load("naive", "internville", 0)] * 4, 1, 0).record(0)


def edited(tmp_path, *changes):
    text = DRILL.read_text()
    for old, new in changes:
        text = text.replace(old, new)
    path = tmp_path / "mine.toml"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("setting", SETTINGS)
def test_a_setting_has_shopkeepers_heroes_and_the_twist(setting):
    record = played(scenario=setting)
    story, lines = list(record.story()), record.config.scenario.lines
    assert set(story) & set(lines.discouragement)
    assert set(story) & set(lines.heroes)
    assert story[story.index(lines.twist) + 1].startswith("8. ")
    assert not any("{" in line for line in story)


@pytest.mark.parametrize("tone", get_args(ToneName))
def test_the_tone_changes_the_words_and_not_the_game(tone):
    record = played(tone=tone)
    story = "\n".join(record.story())
    for other in get_args(ToneName):
        pieces = [max(line.split("{name}"), key=len) for line in tone_named(other).fail]
        assert any(piece in story for piece in pieces) == (other == tone)
    assert record.events == played().events


def test_letters_work_in_any_script_and_case(tmp_path):
    names = {"Axe": "топор", "Alms": "Танец", "Arson": "E\u0301clair", "Bow": "弓術"}
    path = edited(tmp_path, *names.items(), ("Bribe", "épée"), ("Bluff", "'Tis a bluff"))
    env = internville_v0.parallel_env(scenario=path, players=1)
    env.reset(options={"sheets": [{"passion": "ТОПОР", "talent": "Épée"}]})
    intern = env.view(0).interns[0]
    assert intern.passion.candidates == ["топор", "Танец"]
    assert (intern.talent.letter, intern.talent.candidates) == ("É", ["Éclair", "épée"])


def test_a_setting_may_have_sixteen_abilities_and_no_more(tmp_path):
    def with_more(count):
        more = "".join(f', "Zither {number}"' for number in range(count))
        return edited(tmp_path, ('"Bluff"]', f'"Bluff"{more}]'))

    assert played(scenario=with_more(10)).events[-1]["event"] == "end"
    with pytest.raises(JohnvilleError, match="abilities: should have at most 16 entries, not 17"):
        internville_v0.env(scenario=with_more(11))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (('"Alms", ', ""), "at least 6 entries"),
        (('"Alms"', '"axe "'), "the ability 'axe' is there twice"),
        (('ability = "Bribe"', 'ability = "Brieb"'), "encounter 'Gate'.*Did you mean 'Bribe'"),
        (("penalty = 2", "penalty = 9"), r"encounters\[1\].jobs\[4\].penalty.*nearest is 3"),
        (("[pacing]", "[options]\nplayer = 2\n[pacing]"), "Did you mean 'players'"),
    ],
)
def test_a_faulty_setting_is_explained(tmp_path, change, message):
    with pytest.raises(JohnvilleError, match=message):
        internville_v0.env(scenario=edited(tmp_path, change))


def test_a_users_option_outranks_the_settings_own():
    assert internville_v0.env(scenario="probation").max_num_agents == 1
    assert internville_v0.env(scenario="probation", players=3).max_num_agents == 3


def test_one_letters_clue_says_nothing_and_its_secrets_are_dealt():
    env = internville_v0.parallel_env(scenario="one-letter")
    env.reset(seed=0)
    view = env.view(0)
    assert view.phase == "initiative"
    assert len(view.interns[0].passion.candidates) == len(view.interns[0].talent.candidates) == 12
