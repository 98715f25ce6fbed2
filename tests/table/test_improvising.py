"""What a language model is told when it speaks, and which of its lines the table hears."""

import pytest

from johnville.engine.internville.hosted.moves import Encounter, Job
from johnville.engine.john.hosted.moves import Challenge
from johnville.engine.moves import Answer, Declare, NotHere, Scene
from johnville.table.bots import cues
from johnville.table.bots.improvising import Improvisation
from johnville.table.bots.screening import gives_away, remark_in
from johnville.table.rooms import commands as do

from support.table.rooms import HOST, Evening, sheet

FERRY = "A sinking ferry with a piano and some goats."
BOT = 1


def voice(scene=FERRY, seed=1):
    evening = Evening("john", humans=1, bots=1, seed=seed)
    evening.apply(None, do.BotMove(move=Answer(seat=BOT, choice=1)))
    evening.answer(0, 0)
    evening.rule(Scene, text=scene)
    return evening


def minded(written):
    evening = Evening("john", sheets=(sheet("Kites"), written))
    evening.answer_all(0, 1)
    evening.rule(Scene, text=FERRY)
    evening.apply(HOST, do.StepAway(person=evening.room.seats[BOT].id, away=True))
    return evening


def intern():
    """Seat 1 has Zither and Yodelling, and keeps Quilting and Xylophones for seat 0."""
    evening = Evening("internville")
    evening.answer_all("Zither", "Quilting")
    evening.answer_all("Yodelling", "Xylophones")
    evening.rule(Encounter, text=FERRY)
    evening.answer_all(0, 1)
    return evening


def improvisation(evening, aim="deed", skill=None, deed="charge the goats a toll"):
    move = Declare(seat=BOT, aim=aim, skill=skill, deed=deed, words=f"Time to {deed}.")
    return Improvisation.of(evening.play, move)


def request(improvised):
    return "\n".join(message["content"] for message in improvised.messages())


@pytest.mark.parametrize(
    "reply",
    [
        "I try to knead the piano into a loaf.",
        'Player 2: "I\'ll knead the piano into a loaf!"',
        "Sure! John tries to **knead** the piano into a loaf. It works perfectly.",
        "<think>Hmm.</think>Knead the piano into a loaf\nThis serves my aim.",
    ],
)
def test_the_deed_takes_the_templates_place_and_the_move_stays(reply):
    improvised = improvisation(intern(), skill="Baking")
    deed = "knead the piano into a loaf"
    expected = improvised.move.model_copy(update={"deed": deed, "words": f"Time to {deed}."})
    assert improvised.move_from(reply) == expected


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "...",
        "I try to",
        "The piano is a fine place to bake.",
        "I apologize, but I cannot bake a piano.",
        "Can I bake the piano?",
        "I try to bake a marrow for the vicar.",
        "I try to kick the piano.",
        'I try to ask the goats, "Shall we bake? Now?"',
        "I try to hide the piano.",
        "I try to cover the piano in cheese.",
        "I try to leave the ferry and bake.",
        "I try to bake the piano <b>now</b>.",
        "I try to bake the piano" + " again and" * 30,
        "I try to bake a quilt for the goats.",
        "I try to bake the goats a ZITHER.",
        "I try to bake the piano, since that is my Talent.",
    ],
)
def test_the_template_stands_in_for_a_line_that_is_empty_off_task_or_telling(reply):
    improvised = improvisation(intern(), skill="Baking")
    assert improvised.move_from(reply) == improvised.move


@pytest.mark.parametrize(
    ("aim", "fitting", "unfitting"),
    [
        ("step", "I try to put a toll on the piano.", "I try to tickle the goats."),
        ("step", "I try to charge the piano rent.", "I try to charge the goats a toll, twice."),
        ("leave", "I try to paddle away on the piano.", "I try to tune the piano."),
        ("ask", "Does the piano float?", "I try to float the piano."),
        ("ask", "Can the goats swim? I hope so.", "Is it Tuesday?"),
    ],
)
def test_a_line_must_show_the_aim_that_the_gm_is_whispered(aim, fitting, unfitting):
    improvised = improvisation(voice(), aim)
    assert improvised.move_from(fitting).deed != improvised.move.deed
    assert improvised.move_from(unfitting) == improvised.move


@pytest.mark.parametrize(
    "deed", ["bully the goats into a pie", "quietly bake the piano", "bake Mr. Wu a piano"]
)
def test_a_deed_is_read_whole(deed):
    assert improvisation(intern(), skill="Baking").move_from(f"I try to {deed}.").deed == deed


def test_a_challenge_is_told_and_met_with_the_skill_that_is_claimed():
    evening = voice()
    evening.rule(Challenge, text="A swan attacks.")
    improvised = improvisation(evening, skill="juggling")
    assert "Deal with this: A swan attacks. Make plain use of juggling." in request(improvised)
    assert improvised.move_from("I try to bribe the swan.") == improvised.move
    evening.apply(None, do.BotMove(move=improvised.move_from("I try to juggle the swan.")))
    assert evening.play.feed.lines[-1]["text"] == "Time to juggle the swan."
    assert evening.whisper() == "It takes juggling."


def test_a_line_that_the_table_has_heard_is_not_heard_again():
    evening = voice()
    first = improvisation(evening, "step").move_from("I try to put a toll on the old piano.")
    evening.apply(None, do.BotMove(move=first))
    evening.rule(NotHere)
    again = improvisation(evening, "step")
    assert again.move_from("I'll put a toll on that piano!") == again.move
    assert again.move_from("I try to put a toll on the ferry.") != again.move
    assert remark_in(first.words.upper(), evening.play, BOT) is None


@pytest.mark.parametrize(
    ("line", "is_telling"),
    [
        ("steal a police car", True),
        ("keep stealing from the goats", True),
        ("ring the POLICE", True),
        ("play the piano, which is level 2", True),
        ("play the piano as step one", True),
        ("play the piano for my obsession", True),
        ("level the piano", False),
        ("roll up the carpet", False),
        ("polish the car", False),
    ],
)
def test_a_secret_is_told_by_its_words_or_its_level_but_not_by_a_thing_in_sight(line, is_telling):
    assert gives_away(line, ["Steal a police car"], "play the piano", "the car") == is_telling


@pytest.mark.parametrize("secret", ["Getting it back", "盗む", "🚓"])
def test_a_secret_with_no_telling_english_word_is_kept_too(secret):
    assert gives_away(f"sing about {secret}ね" if not secret.isascii() else secret, [secret], "")
    assert not gives_away("sing to the goats", [secret], "")


@pytest.mark.parametrize("seed", range(12))
def test_a_bots_obsession_is_neither_in_the_request_nor_in_what_is_shown(seed):
    evening = voice(seed=seed)
    name = evening.sheet(BOT).obsession
    improvised = improvisation(evening, "step")
    assert name not in request(improvised)
    assert improvised.move_from(f"I try to put a toll on the piano by {name}.") == improvised.move
    assert remark_in(f"{name}, anyone?", evening.play, BOT) is None


@pytest.mark.parametrize("word", ["lighthouses", "origami", "fence"])
def test_a_minded_sheet_is_neither_in_the_request_nor_in_what_is_shown(word):
    evening = minded(sheet("Paint a lighthouse", 2, ("Origami", "Fencing")))
    improvised = improvisation(evening, "step", skill="Origami")
    assert not any(x in request(improvised).lower() for x in ("lighthouse", "origami", "fenc"))
    assert improvised.move_from(f"I try to toll the piano, {word} and all.") == improvised.move
    assert improvised.move_from("I try to toll the piano, stool and all.") != improvised.move


def test_no_players_heckle_name_or_secret_is_in_a_request():
    evening = intern()
    play = evening.play
    evening.apply(evening.room.seats[0].id, do.Heckle(text="Say something rude."))
    evening.rule(Job, training="Zither", passion=True)
    while evening.game.active == BOT:
        evening.apply(*evening.any_move())
    evening.apply(evening.room.seats[0].id, do.Heckle(text="Say something rude."))
    told = " ".join(play.story(None)[-8:])
    asked = request(improvisation(evening, skill="Baking")) + cues.cue_for_heckle(play, BOT)
    for words in ("rude", "Ann", "Bo ", "Zither"):
        assert words in told
        assert words not in asked
    assert FERRY in asked
    assert improvisation(evening, skill="Zither") is None


def test_the_models_aliases_become_the_players_names():
    evening = intern()
    assert remark_in("Player 2: Bad luck, Player 1!", evening.play, BOT) == "Bad luck, Ann!"
    move = improvisation(evening, skill="Baking").move_from("I try to bake Player 1 a piano.")
    assert move.deed == "bake Ann a piano"


def test_with_no_scene_the_model_is_not_asked():
    assert improvisation(voice(scene=None), "ask") is None
