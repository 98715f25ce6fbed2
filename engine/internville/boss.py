"""The simulated Boss. It runs the adventure, rules on Jobs, and leaves the rules to the referee."""

from johnville.engine.dice import draw, happens, pick
from johnville.engine.events import emit
from johnville.engine.internville import clues, jobs, rules, state
from johnville.engine.internville.state import ACTING, NOTHING, PASSION, TALENT, Internville, Story
from johnville.engine.kernel import kernel
from johnville.engine.rounds import ask, open_round
from johnville.engine.seats import as_seat, has, size_of
from johnville.engine.structs import clear, unsigned

# The choices of a turn: this one, then the encounter's slots from 1.
HANG_BACK = 0

SURPRISE_PENALTY = 1


@kernel
def begin(game: Internville) -> None:
    clear(game.story)
    game.story.slot = NOTHING
    game.story.first_name = draw(game.core.narrator, game.setup.names)
    rules.clear_table(game)
    _play_on(game)


@kernel
def advance(game: Internville) -> None:
    """Play on from a round that everyone has answered to the next round, or to the end."""
    now = game.core.now
    if now.phase == state.PASSIONS:
        _take_secrets(game, PASSION)
        rules.ask_for_secrets(game, TALENT)
    elif now.phase == state.TALENTS:
        _take_secrets(game, TALENT)
        rules.seat_interns(game, game.story.first_name)
    elif now.phase == state.INITIATIVE:
        rules.settle_initiative(game)
    else:
        if now.phase == state.ADJUSTING:
            jobs.adjust_roll(game)
        elif now.phase == state.SETBACK:
            jobs.take_setback(game)
        elif now.choice[game.public.active] == HANG_BACK:
            rules.hang_back(game)
        else:
            _attempt(game, now.choice[game.public.active] - 1)
        if now.phase == ACTING:
            _close_turn(game)
    _play_on(game)


@kernel
def reopen(game: Internville, phase: int) -> None:
    """Open a round that nobody has answered, in a state that was put together by hand."""
    now, seat = game.core.now, game.public.active
    open_round(now, phase)
    if phase in (state.PASSIONS, state.TALENTS):
        rules.ask_for_secrets(game, phase - state.PASSIONS)
    elif phase == state.INITIATIVE:
        rules.ask_for_eagerness(game)
    elif phase == state.ADJUSTING:
        jobs.ask_for_adjustment(game)
    elif phase == state.SETBACK:
        ask(now, seat, jobs.setbacks_for(game, game.public.interns[seat], game.public.job.training))
    elif phase == ACTING:
        _ask_for_job(game)


@kernel
def _play_on(game: Internville) -> None:
    """Go through what needs nobody's answer, until somebody is asked."""
    now = game.core.now
    if now.phase == state.BETWEEN:
        _fill_seats(game)
    if now.phase == state.READY:
        _open_encounter(game)
    if now.phase == ACTING:
        _ask_for_job(game)


@kernel
def _ask_for_job(game: Internville) -> None:
    encounter, seat = game.setup.adventure[game.story.encounter], as_seat(game.public.active)
    intern, barred = game.public.interns[seat], 0
    if intern.weaknesses:
        for slot in range(state.SLOTS):
            barred |= (not jobs.may_attempt(intern, encounter.offers[slot].ability)) << slot
    ask(game.core.now, seat, (encounter.slots & ~barred) << 1 | 1 << HANG_BACK)


@kernel
def _fill_seats(game: Internville) -> None:
    rules.admit_interns(game)
    public, setup = game.public, game.setup
    given = game.core.sheets_given and public.encounters == 0
    is_chosen = setup.chosen_sheets and setup.players > 1 and not given
    for seat in range(setup.players):
        if has(public.arriving, seat):
            clear(game.story.clues[seat])
            for secret in range(0 if is_chosen else 2):
                dealt = pick(game.core.deal, rules.choices_for(game, seat, secret))
                ability = game.given_sheets[seat].secrets[secret] if given else dealt
                game.sheets[seat].secrets[secret] = ability
                _tell_letter(game, seat, secret)
    if is_chosen and public.arriving:
        rules.ask_for_secrets(game, PASSION)
    else:
        rules.seat_interns(game, game.story.first_name)


@kernel
def _take_secrets(game: Internville, secret: int) -> None:
    rules.take_secrets(game, secret)
    for seat in range(game.setup.players):
        if has(game.public.arriving, seat):
            _tell_letter(game, seat, secret)


@kernel
def _tell_letter(game: Internville, seat: int, secret: int) -> None:
    namesakes = game.setup.namesakes[game.sheets[seat].secrets[secret]]
    game.story.clues[seat].candidates[secret] = namesakes


@kernel
def _open_encounter(game: Internville) -> None:
    story = game.story
    story.encounter = game.public.encounters
    encounter = game.setup.adventure[story.encounter]
    for seat in range(game.setup.players):
        clues.note_readiness(story.clues[seat], game.public.interns[seat], encounter)
    rules.open_encounter(game)


@kernel
def _attempt(game: Internville, slot: int) -> None:
    """The Training, the Passion and the Talent all follow from the one declared ability."""
    story, seat = game.story, as_seat(game.public.active)
    offer = game.setup.adventure[story.encounter].offers[unsigned(slot)]
    ability, penalty = offer.ability, offer.penalty
    story.slot = slot
    emit(game.core.log, state.DECLARE, seat, story.encounter, slot)
    if is_opening(story) and happens(game.core.narrator, game.setup.surprise_percent):
        penalty += SURPRISE_PENALTY
        emit(game.core.log, state.SURPRISE, story.encounter)
    passion = game.sheets[seat].secrets[PASSION] == ability
    talent = game.sheets[seat].secrets[TALENT] == ability
    clues.note_attempt(story.clues[seat], PASSION, ability, passion)
    clues.note_attempt(story.clues[seat], TALENT, ability, talent)
    jobs.roll_job(game, ability, passion, talent, penalty)


@kernel
def is_opening(story: Story) -> bool:
    """Whether this is an encounter's first turn. Its success counts extra, so the bid matters."""
    return story.successes + story.failures == 0


@kernel
def _close_turn(game: Internville) -> None:
    story, public, seat = game.story, game.public, as_seat(game.public.active)
    encounter, avoided = game.setup.adventure[story.encounter], False
    if story.slot == NOTHING:
        story.hung_back += 1
        # Dithering uses the encounter up too, or a team would leave every roll to its best.
        story.failures += 1
    else:
        success = public.job.outcome == state.SUCCESS
        avoided = success and story.slot == state.AVOID
        story.successes += success * (game.setup.opening_worth if is_opening(story) else 1)
        story.failures += not success
        story.hung_back = 0
        story.slot = NOTHING
        clues.note_readiness(story.clues[seat], public.interns[seat], encounter)
    # So does an empty chair, or a team would do well to get its weakest struck out.
    story.failures += (rules.next_standing(game, seat) - seat - 1) % game.setup.players
    won = story.successes >= encounter.needs
    # With nobody standing, everyone has hung back.
    lost = story.failures >= encounter.stands or story.hung_back >= size_of(public.standing)
    if avoided or won or lost:
        _close_encounter(game, state.AVOIDED if avoided else state.OVERCOME if won else state.LOST)
    else:
        rules.pass_turn(game)


@kernel
def _close_encounter(game: Internville, result: int) -> None:
    story = game.story
    # The results are numbered by the halves of its weight that an encounter then earns.
    story.earned += result * game.setup.adventure[story.encounter].weight
    story.successes = story.failures = story.hung_back = 0
    game.core.reward_pending = True
    rules.close_encounter(game, result, game.public.encounters == game.setup.length)
