"""Bots play in the scene that a person describes."""

import random

import pytest

from johnville.engine.internville.hosted.moves import CloseEncounter, Encounter, NoRoll
from johnville.engine.john.hosted.moves import Challenge, CloseDeed
from johnville.engine.moves import Answer, NotHere, Scene
from johnville.engine.scenes import Thing
from johnville.envs.config import Config
from johnville.table.bots.rehearsal import Rehearsal
from johnville.table.rooms import commands as do

from support.table.rooms import HOST, Evening, sheet

FERRY = "A sinking ferry, with a furious cook and some goats."
LIBRARY = "A flooded library. The librarian has a canoe and a cake."


def in_control(text=FERRY, seed=1, **more):
    """The bot in seat 1, with a level 2 or 3 obsession under this seed."""
    evening = Evening("john", humans=1, bots=1, seed=seed, **more)
    evening.apply(None, do.BotMove(move=Answer(seat=1, choice=1)))
    evening.answer(0, 0)
    assert not evening.play.due_bots()
    evening.rule(Scene, text=text)
    return evening


def declare(evening, choice):
    move = evening.bots.move_for(evening.play, evening.game.active, choice)
    evening.apply(None, do.BotMove(move=move))
    return move


def uses(move, evening):
    return any(thing.name in move.words for thing in evening.game.notes.things)


def labels(evening):
    return [x["label"] for x in evening.console["controls"] if x["place"] != "footer"]


def test_a_bot_takes_each_step_in_the_scene_and_tells_only_the_gm_what_for():
    evening = in_control()
    obsession = evening.game.sheets[1].obsessions[0]
    for step in obsession.steps:
        move = declare(evening, 1)
        assert move.template in step.deeds
        assert uses(move, evening)
        assert obsession.name in evening.whisper()
        assert ("counts for me" in evening.whisper()) == (step is obsession.steps[-1])
        assert obsession.name not in str(evening.view_of(evening.room.seats[0]))
        evening.tap("No roll")
    assert evening.sheet(1).points == obsession.level > 1


def test_it_answers_again_when_the_scene_or_a_chip_changes():
    evening = in_control()
    declare(evening, 1)
    evening.rule(Scene, text=LIBRARY)
    assert uses(declare(evening, 1), evening)
    evening.rule(Scene, text=LIBRARY, things=[Thing(name="der Bürgermeister", kind="person")])
    assert "der Bürgermeister" in declare(evening, 1).words
    assert evening.play.story(None).count(LIBRARY) == 1


def test_with_no_scene_it_asks_once_and_then_makes_do(game):
    evening = in_control(None) if game == "john" else with_intern(None)
    assert declare(evening, 1).words.count("?")
    assert labels(evening)[:2] == ["Answered aloud", "Answer with the scene"]
    evening.tap("Answered aloud")
    assert declare(evening, 1).aim != "ask"


def test_not_here_costs_nothing_and_brings_another_idea():
    evening = in_control()
    before, ideas = evening.game.view(1), []
    for _ in range(2):
        ideas.append(declare(evening, 1).template)
        evening.tap("Not here")
    assert len(set(ideas)) == 2
    assert evening.game.view(1) == before
    evening.let_bots_move()
    assert evening.game.notes.declared.aim != "step"


def test_the_policy_sees_whether_the_scene_has_an_opening():
    evening = in_control()
    layout, seen = evening.play.config.game.observation, []
    for _ in range(3):
        observation, mask = evening.play.observe(1)
        seen.append((layout.named(observation[None]).own_lead.mine.item(), mask.sum()))
        declare(evening, 1)
        evening.rule(NotHere)
    assert seen == [(1, 2), (1, 2), (0, 1)]


def test_a_bot_that_leaves_is_asked_where_john_ends_up():
    evening = in_control()
    while declare(evening, 0).aim != "leave":
        evening.rule(Scene, text=FERRY)
    assert labels(evening)[2:4] == ["John gets there", "Not here"]
    evening.tap("John gets there")
    assert evening.console["title"] == "Tell them where John ends up"
    assert not evening.play.due_bots()


def test_a_challenge_gets_an_action_and_an_honest_claim():
    evening = in_control()
    evening.rule(Challenge, text="A bull charges.")
    move = declare(evening, 0)
    assert "the bull" in move.words
    assert move.skill in (None, *evening.sheet(1).skills)
    assert (move.skill or "no skill") in evening.whisper()


def test_a_bot_that_minds_a_written_sheet_acts_in_the_scene():
    evening = Evening("john", sheets=[sheet("Collecting spoons")])
    evening.answer_all(1, 0)
    evening.apply(HOST, do.StepAway(person=evening.room.seats[0].id, away=True))
    evening.rule(Scene, text=FERRY)
    assert uses(declare(evening, 1), evening)
    assert "Collecting spoons" in evening.whisper()
    assert "spoons" not in str(evening.view_of(None))


def test_the_gms_words_are_never_taken_for_a_gap():
    evening = in_control()
    evening.rule(Scene, things=[Thing(name="{deed} {person} <b>", kind="person")])
    assert "{deed} {person} <b>" in declare(evening, 1).words


def with_intern(text, secrets=("Baking", "Archery"), **encounter):
    evening = Evening("internville", humans=0, bots=1)
    for secret in secrets:
        evening.answer(0, secret)
    evening.rule(Encounter, text=text, **encounter)
    return evening


def test_an_intern_uses_an_ability_in_the_bosss_own_words_on_something_there():
    evening = with_intern(LIBRARY, suits=["Synchronised swimming"])
    move = declare(evening, 1)
    assert (move.skill, uses(move, evening)) == ("Synchronised swimming", True)
    assert evening.control("Roll")["command"]["move"]["training"] == move.skill


def test_an_intern_guesses_at_a_secret_in_a_persons_words_and_then_uses_it():
    evening = with_intern(LIBRARY, ("Kickboxing", "Cookery"), suits=["Archery"])
    offers = evening.play.bot_for(0).choices()
    assert offers == ["Hang back", "Knitting", "Cooking", "Archery"]
    declare(evening, 2)
    evening.load_dice(4)
    evening.tap("Roll")
    assert [(x["secret"], x["ability"]) for x in evening.events("reveal")] == [
        ("talent", "Cookery")
    ]
    assert "Cookery" in evening.play.bot_for(0).choices()


def test_an_interns_observation_tells_nothing_of_its_secrets_but_their_letters():
    seen = [with_intern(FERRY, (x, "Zither")).play.observe(0)[0] for x in ("Baking", "Bagpipes")]
    assert seen[0].tolist() == seen[1].tolist()


def test_bots_that_can_only_hang_back_wait_for_the_boss():
    evening = with_intern(FERRY)
    declare(evening, 0)
    assert not evening.bots.is_due(evening.play)
    evening.rule(Scene, text=LIBRARY)
    assert evening.bots.is_due(evening.play)


@pytest.mark.parametrize("seed", range(4))
def test_in_an_evening_no_bot_says_a_line_twice(game, seed):
    evening, chance = Evening(game, humans=0, bots=3, seed=seed), random.Random(seed)
    played = evening.game
    while not played.is_over and (played.deeds < 40 if game == "john" else played.encounters < 9):
        evening.let_bots_move()
        legal = {type(x): x for x in played.legal()}
        if played.notes.declared is None:
            kind = next((x for x in (Encounter, Scene) if x in legal), None)
            kind and evening.rule(kind, text=chance.choice([FERRY, LIBRARY]))
        elif played.notes.declared.aim == "ask" or chance.random() < 0.15:
            evening.rule(NotHere)
        elif game == "john":
            evening.rule(
                CloseDeed, fulfilled=legal[CloseDeed].fulfilled, dull=chance.random() < 0.5
            )
        else:
            evening.rule(CloseEncounter, result="lost") if chance.random() < 0.15 else evening.rule(
                NoRoll
            )
    said = [x["text"] for x in evening.play.feed.lines if x["kind"] == "speech"]
    assert len(set(said)) == len(said) > 25


def test_a_level_1_bots_first_turns_hold_a_decoy():
    config = Config.for_table("john", {})
    for seed in range(6):
        rehearsal = Rehearsal(config, seed, obsession="Making things into hotdish")
        assert {turn.aim for turn in rehearsal.turns([LIBRARY], 3)} & {"deed", "leave"}


def test_a_scenario_with_no_templates_plays_from_the_shared_bank():
    turns = list(Rehearsal(Config.of("john", {}), 0).turns([FERRY], 8))
    assert "step" in {turn.aim for turn in turns}
    assert all(any(x["name"] in turn.says for x in turn.things) for turn in turns)
