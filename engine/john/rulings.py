"""The flow of play under a GM who deals no leads and keeps no clock, and what each ruling does.

A person at the table (`hosted`) and the stand-in for one (`freeform`) both rule through these.
A Voice goes on its own next step, the roll that it is offered, and the length that the GM expects.
"""

from johnville.engine.core import OVER
from johnville.engine.events import emit
from johnville.engine.john import rules, state
from johnville.engine.john.state import (
    ACTING,
    BIDDING,
    CHALLENGE,
    MAX_LEVEL,
    NOTHING,
    OWN_STEP,
    SPENDING,
    John,
)
from johnville.engine.kernel import kernel
from johnville.engine.rounds import NO_CHOICE, ask, open_round
from johnville.engine.seats import NOBODY, has

# What the GM has to rule on: nothing, where John is, a deed, or what came of its roll.
NO_RULING, SCENE, DEED, ROLLED = range(4)

# The active Voice's choices.
MOVE_ON, TRY_STEP = 0, OWN_STEP + 1

# An evening may overrun, so there always seems to be time for a challenge and a whole obsession.
_LEAST_BEATS_LEFT = MAX_LEVEL + 1


@kernel
def stage_of(game: John) -> int:
    if game.core.now.phase != ACTING:
        return NO_RULING
    if not game.story.described:
        return SCENE
    return ROLLED if game.story.rolled else DEED


@kernel
def expect(game: John, beats: int) -> None:
    """Take `beats` as the number of deeds in the whole evening."""
    game.setup.beats = beats
    game.story.beats_left = min(beats, max(beats - game.story.deeds, _LEAST_BEATS_LEFT))


@kernel
def give_control(game: John, winner: int) -> None:
    rules.give_control(game, winner)
    ask_for_deed(game)


@kernel
def describe(game: John) -> None:
    game.story.described = True
    ask_again(game)


@kernel
def ask_for_deed(game: John) -> None:
    """The active Voice may try its own next step, if the scene allows it, or do something else."""
    seat = game.public.active
    if stage_of(game) == DEED:
        is_free = game.story.following != CHALLENGE and not game.voices[seat].lacks_opening
        ask(game.core.now, seat, 1 << MOVE_ON | is_free << TRY_STEP)


@kernel
def ask_again(game: John) -> None:
    """What the Voice had in mind is set aside, at no cost to it. A challenge still stands."""
    if game.story.following == OWN_STEP:
        game.story.following = NOTHING
    open_round(game.core.now, ACTING)
    ask_for_deed(game)


@kernel
def declare_deed(game: John) -> None:
    seat = game.public.active
    voice = game.voices[seat]
    if game.core.now.choice[seat] == TRY_STEP:
        game.story.following = OWN_STEP
        # All hear what John tries, but not what it is a step toward.
        text = game.setup.texts[voice.sheet.obsession * MAX_LEVEL + voice.step]
        emit(game.core.log, state.ATTEMPT, seat, text)
    elif game.story.following != CHALLENGE:
        emit(game.core.log, state.DEED, seat, NOTHING)


@kernel
def spring_challenge(game: John) -> None:
    """The GM's own challenge takes the place of whatever the Voice had in mind."""
    game.story.following = CHALLENGE
    emit(game.core.log, state.SPRUNG, game.public.active)
    ask_again(game)


@kernel
def call_for_roll(game: John, skilled: bool) -> None:
    # A roll for anything but its own step only stands in the Voice's way.
    if game.story.following == NOTHING:
        game.story.following = CHALLENGE
    game.voices[game.public.active].covered = skilled
    rules.call_for_roll(game)


@kernel
def roll(game: John, skill: int) -> None:
    """Once the spend is known. The deed stays open until the GM has ruled on the rest of it."""
    rules.roll_challenge(game, skill, game.voices[game.public.active].covered)
    game.story.rolled = True
    open_round(game.core.now, ACTING)


@kernel
def move_steps(game: John) -> None:
    """A step that did not fail is behind the Voice, and a fulfilled obsession starts afresh."""
    story, active = game.story, game.voices[game.public.active]
    if story.following == OWN_STEP and not game.rulings.failed:
        active.step = min(active.step + 1, active.level - 1)
    for seat in range(game.setup.players):
        if has(game.rulings.fulfilled, game.voices[seat].sheet.obsession):
            game.voices[seat].step = 0


@kernel
def close_deed(game: John, leaves_scene: bool) -> None:
    story = game.story
    move_steps(game)
    story.following, story.rolled = NOTHING, False
    story.deeds += 1
    expect(game, game.setup.beats)
    rules.close_deed(game)
    if leaves_scene or game.core.now.phase == OVER or game.public.active == NOBODY:
        story.described = False
    ask_for_deed(game)


@kernel
def give_willpower(game: John, seat: int, change: int) -> None:
    """Taking stops at none, so that it proves nothing of what a Voice had."""
    voice, purse, now = game.voices[seat], game.public.purses[seat], game.core.now
    voice.willpower = max(voice.willpower + change, 0)
    purse.least = max(purse.least + change, 0)
    purse.most = max(purse.most + change, 0)
    # Any sealed bid is asked for again, since asking only when it is too high would tell.
    if now.phase == BIDDING or (now.phase == SPENDING and seat == game.public.active):
        now.choice[seat] = NO_CHOICE
        ask(now, seat, rules.affordable(voice))


@kernel
def recount(game: John, obsession: int, change: int) -> None:
    """Score that many fulfilments more, or fewer, for all who hold an obsession."""
    for seat in range(game.setup.players):
        voice = game.voices[seat]
        if voice.sheet.obsession == obsession:
            voice.points += change * voice.level
