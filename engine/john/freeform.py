"""A stand-in for a human GM, so that agents can be trained and checked for a real table.

Each Voice pursues its own steps. The GM springs challenges, waives some rolls, has its own ideas
of what a skill covers, and calls time within a quarter of the length that it announced.
"""

from johnville.engine.dice import draw, happens
from johnville.engine.events import emit
from johnville.engine.john import dealing, gm, outlook, rules, state
from johnville.engine.john.state import ACTING, BIDDING, CHALLENGE, CHOOSING, OWN_STEP, John
from johnville.engine.kernel import entry, kernel
from johnville.engine.seats import has

CHALLENGE_PERCENT = 25
NO_ROLL_PERCENT = 10
DISAGREE_PERCENT = 15


@kernel
def advance(game: John) -> None:
    """Play on under whichever simulated GM the options name."""
    if game.setup.freeform and game.core.now.phase != CHOOSING:
        _advance(game)
    else:
        gm.advance(game)


# Not inlined, so that the usual GM's loop stays small.
@entry
def _advance(game: John) -> None:
    now, story, narrator = game.core.now, game.story, game.core.narrator
    if now.phase == BIDDING:
        rules.settle_control(game)
    elif now.phase == ACTING and _calls_for_roll(game):
        offer_roll(game)
    else:
        _rule_on_deed(game)
    if now.phase != ACTING:
        return
    if not story.described:
        dealing.change_place(game)
        emit(game.core.log, state.PLACE, story.place)
    if happens(narrator, CHALLENGE_PERCENT):
        outlook.spring_challenge(game)
        story.sprung_skill = draw(narrator, game.setup.skills)
        offer_roll(game)
    else:
        outlook.ask_for_deed(game)


@kernel
def offer_roll(game: John) -> None:
    """The GM knows what its own challenge tests, but may misjudge a Voice's step."""
    skills = game.voices[game.public.active].skill_set
    if game.story.following == CHALLENGE:
        outlook.offer_roll(game, has(skills, game.story.sprung_skill))
    else:
        misjudges = happens(game.core.narrator, DISAGREE_PERCENT)
        outlook.offer_roll(game, has(skills, _next_skill(game)) != misjudges)


@kernel
def rule_on_step(game: John) -> None:
    voice, is_step = game.voices[game.public.active], game.story.following == OWN_STEP
    if is_step and not game.rulings.failed and voice.step == voice.level - 1:
        game.rulings.fulfilled = 1 << voice.sheet.obsession


@kernel
def _calls_for_roll(game: John) -> bool:
    outlook.declare_deed(game)
    return game.story.following == OWN_STEP and not happens(game.core.narrator, NO_ROLL_PERCENT)


@kernel
def _next_skill(game: John) -> int:
    voice = game.voices[game.public.active]
    return game.setup.chains[voice.sheet.obsession].skills[voice.step]


@kernel
def _rule_on_deed(game: John) -> None:
    story, voice, naps = game.story, game.voices[game.public.active], game.public.naps
    if game.core.now.phase != ACTING:
        skill = story.sprung_skill if story.following == CHALLENGE else _next_skill(game)
        danger = game.setup.tiers[voice.level - 1].wound_percent
        success = rules.roll_challenge(game, skill, voice.covered)
        if not success and happens(game.core.narrator, danger):
            gm.wound(game)
    elif story.following != OWN_STEP:
        gm.pass_the_time(game)
    rule_on_step(game)
    game.rulings.time_called = _is_late(game)
    outlook.close_deed(game)
    if game.public.naps > naps:
        story.wounds = max(story.wounds - 1, 0)


@kernel
def _is_late(game: John) -> bool:
    """Each deed near the expected last one is as likely as any other to be the last."""
    expected, done = game.setup.beats, game.story.deeds + 1
    leeway = expected // 4
    return done >= expected - leeway and draw(game.core.narrator, expected + leeway - done + 1) == 0
