"""What a Voice has to go on under a human GM, who deals no leads and keeps no clock.

That is its own next step, the roll that the GM offers it, and the length that the GM expects.
The real table and its simulation, `freeform`, both keep those up to date through these kernels.
"""

from johnville.engine.core import OVER
from johnville.engine.events import emit
from johnville.engine.john import rules, state
from johnville.engine.john.state import CHALLENGE, MAX_LEVEL, NOTHING, OWN_STEP, John
from johnville.engine.kernel import kernel
from johnville.engine.rounds import ask, open_round
from johnville.engine.seats import NOBODY, has, up_to

# An evening may overrun, so there always seems to be time for a challenge and a whole obsession.
_LEAST_BEATS_LEFT = MAX_LEVEL + 1


@kernel
def expect(game: John, beats: int) -> None:
    """Take `beats` as the number of deeds in the whole evening."""
    game.setup.beats = beats
    game.story.beats_left = min(beats, max(beats - game.story.deeds, _LEAST_BEATS_LEFT))


@kernel
def ask_for_deed(game: John) -> None:
    """The active Voice may move on, or try its own next step."""
    ask(game.core.now, game.public.active, up_to(OWN_STEP + 1))


@kernel
def declare_deed(game: John) -> None:
    seat = game.public.active
    voice = game.voices[seat]
    if game.core.now.choice[seat] == OWN_STEP + 1:
        game.story.following = OWN_STEP
        emit(game.core.log, state.ATTEMPT, seat, voice.sheet.obsession, voice.step)
    else:
        emit(game.core.log, state.DEED, seat, NOTHING)


@kernel
def spring_challenge(game: John) -> None:
    """The GM's own challenge takes the place of whatever the Voice had in mind."""
    game.story.following = CHALLENGE
    open_round(game.core.now, state.ACTING)
    emit(game.core.log, state.SPRUNG, game.public.active)


@kernel
def offer_roll(game: John, skilled: bool) -> None:
    # A roll for anything but its own step only stands in the Voice's way.
    if game.story.following == NOTHING:
        game.story.following = CHALLENGE
    game.voices[game.public.active].covered = skilled
    rules.call_for_roll(game)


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
def close_deed(game: John) -> None:
    story = game.story
    move_steps(game)
    story.following = NOTHING
    story.deeds += 1
    expect(game, game.setup.beats)
    rules.close_deed(game)
    if game.core.now.phase == OVER or game.public.active == NOBODY:
        story.described = False
