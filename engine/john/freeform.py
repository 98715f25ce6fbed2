"""A stand-in for a human GM, so that agents can be trained and checked for a real table.

It only chooses among a person's rulings. It springs challenges, waives some rolls, has its own
ideas of what a skill covers, and calls time within a quarter of the length that it announced.
With `own_scenes`, a scene may also have no opening for a Voice, and a deed may be refused.
"""

from johnville.engine.dice import draw, happens
from johnville.engine.events import emit
from johnville.engine.john import dealing, gm, rules, rulings, state
from johnville.engine.john.state import ACTING, BIDDING, CHALLENGE, CHOOSING, OWN_STEP, John
from johnville.engine.kernel import entry, kernel, rarely
from johnville.engine.rounds import break_tie
from johnville.engine.seats import has

CHALLENGE_PERCENT = 25
NO_ROLL_PERCENT = 10
DISAGREE_PERCENT = 15
OPENING_PERCENT = 75
NOT_HERE_PERCENT = 20


@kernel
def advance(game: John) -> None:
    """Play on under whichever simulated GM the options name."""
    if rarely(game.setup.freeform) and game.core.now.phase != CHOOSING:
        _advance(game)
    else:
        gm.advance(game)


# Not inlined, so that the usual GM's loop stays small.
@entry
def _advance(game: John) -> None:
    core, story = game.core, game.story
    if core.now.phase == BIDDING:
        rulings.give_control(game, break_tie(rules.contenders(game), core.dice))
    elif core.now.phase == ACTING:
        rulings.declare_deed(game)
        _rule_on_deed(game)
    else:
        rulings.roll(game, story.sprung_skill if story.following == CHALLENGE else _skill(game))
        _close_deed(game)
    if rulings.stage_of(game) == rulings.SCENE:
        _describe(game)
    if rulings.stage_of(game) == rulings.DEED and happens(core.narrator, CHALLENGE_PERCENT):
        rulings.spring_challenge(game)
        story.sprung_skill = draw(core.narrator, game.setup.skills)
        call_for_roll(game)


@kernel
def _describe(game: John) -> None:
    dealing.change_place(game)
    emit(game.core.log, state.PLACE, game.story.place)
    for seat in range(game.setup.players):
        _draw_opening(game, seat)
    rulings.describe(game)


@kernel
def _draw_opening(game: John, seat: int) -> None:
    if game.setup.own_scenes:
        game.voices[seat].lacks_opening = not happens(game.core.narrator, OPENING_PERCENT)


@kernel
def _rule_on_deed(game: John) -> None:
    narrator = game.core.narrator
    if game.story.following != OWN_STEP:
        gm.pass_the_time(game)
        _close_deed(game)
    elif game.setup.own_scenes and happens(narrator, NOT_HERE_PERCENT):
        _draw_opening(game, game.public.active)
        rulings.ask_again(game)
    elif happens(narrator, NO_ROLL_PERCENT):
        _close_deed(game)
    else:
        call_for_roll(game)


@kernel
def call_for_roll(game: John) -> None:
    """The GM knows what its own challenge tests, but may misjudge a Voice's step."""
    skills = game.voices[game.public.active].skill_set
    if game.story.following == CHALLENGE:
        rulings.call_for_roll(game, has(skills, game.story.sprung_skill))
    else:
        misjudges = happens(game.core.narrator, DISAGREE_PERCENT)
        rulings.call_for_roll(game, has(skills, _skill(game)) != misjudges)


@kernel
def _close_deed(game: John) -> None:
    story, seat, naps = game.story, game.public.active, game.public.naps
    danger = game.setup.tiers[game.voices[seat].level - 1].wound_percent
    if game.rulings.failed and happens(game.core.narrator, danger):
        gm.wound(game)
    rule_on_step(game)
    game.rulings.time_called = _is_late(game)
    _draw_opening(game, seat)
    rulings.close_deed(game, game.setup.own_scenes and story.following == state.NOTHING)
    if game.public.naps > naps:
        story.wounds = max(story.wounds - 1, 0)


@kernel
def rule_on_step(game: John) -> None:
    voice, is_step = game.voices[game.public.active], game.story.following == OWN_STEP
    if is_step and not game.rulings.failed and voice.step == voice.level - 1:
        game.rulings.fulfilled = 1 << voice.sheet.obsession


@kernel
def _skill(game: John) -> int:
    """What the active Voice's next step tests."""
    voice = game.voices[game.public.active]
    return game.setup.chains[voice.sheet.obsession].skills[voice.step]


@kernel
def _is_late(game: John) -> bool:
    """Each deed near the expected last one is as likely as any other to be the last."""
    expected, done = game.setup.beats, game.story.deeds + 1
    leeway = expected // 4
    return done >= expected - leeway and draw(game.core.narrator, expected + leeway - done + 1) == 0
