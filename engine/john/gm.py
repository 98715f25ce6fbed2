"""The simulated GM. It offers leads, rules on deeds, and leaves the rules to the referee."""

from johnville.engine.core import OVER
from johnville.engine.dice import draw, happens
from johnville.engine.events import emit
from johnville.engine.john import dealing, opponent_stats, rules, state
from johnville.engine.john.state import ACTING, BIDDING, CHOOSING, LEADS, NOTHING, John
from johnville.engine.kernel import kernel
from johnville.engine.rounds import ask, open_round
from johnville.engine.seats import NOBODY, as_seat, has, up_to
from johnville.engine.structs import clear, unsigned

# The choices of a deed: this one, then the leads from 1.
MOVE_ON = 0


@kernel
def begin(game: John) -> None:
    if game.setup.miniature:
        clear(game.core.narrator)
    clear(game.public)
    clear(game.story)
    clear(game.rulings)
    game.public.active = NOBODY
    game.story.following = NOTHING
    game.story.beats_left = game.setup.beats
    game.story.place = draw(game.core.narrator, game.setup.places)
    for seat in range(game.setup.players):
        clear(game.voices[seat])
        clear(game.opponent_stats[seat])
    open_round(game.core.now, CHOOSING)
    if game.setup.chosen_sheets and not game.core.sheets_given:
        _ask_for_builds(game)
    else:
        _hand_out_sheets(game)


@kernel
def advance(game: John) -> None:
    """Play on from a round that everyone has answered to the next round, or to the end."""
    now, story = game.core.now, game.story
    choice = now.choice[as_seat(game.public.active)]
    if now.phase == CHOOSING:
        _hand_out_sheets(game)
    elif now.phase == BIDDING:
        _settle_bids(game)
    elif now.phase != ACTING:
        _attempt_step(game)
    elif choice == MOVE_ON:
        _move_on(game)
    else:
        _follow(game, choice - 1)
    if now.phase == ACTING:
        if not story.described:
            dealing.set_scene(game, NOTHING)
        _ask_for_deed(game)


@kernel
def reopen(game: John, phase: int) -> None:
    """Open a round that nobody has answered, in a state that was put together by hand."""
    open_round(game.core.now, phase)
    if phase == CHOOSING:
        _ask_for_builds(game)
    elif phase == BIDDING:
        rules.call_test(game)
    elif phase == ACTING:
        _ask_for_deed(game)
    elif phase != OVER:
        rules.call_for_roll(game)


@kernel
def _ask_for_builds(game: John) -> None:
    for seat in range(game.setup.players):
        ask(game.core.now, seat, up_to(dealing.BUILD_COUNT - 1))


@kernel
def _ask_for_deed(game: John) -> None:
    ask(game.core.now, as_seat(game.public.active), up_to(LEADS))


@kernel
def _hand_out_sheets(game: John) -> None:
    for seat in range(game.setup.players):
        if game.core.sheets_given:
            dealing.hand_over_sheet(game, seat)
        else:
            dealing.deal_sheet(game, seat)
    rules.wake(game)


@kernel
def _settle_bids(game: John) -> None:
    if game.story.described:
        for seat in range(game.setup.players):
            opponent_stats.note_bid(
                game.opponent_stats[seat], game.story, game.core.now.choice[seat]
            )
    rules.settle_control(game)


@kernel
def _follow(game: John, slot: int) -> None:
    seat, lead = as_seat(game.public.active), game.story.leads[unsigned(slot)]
    game.story.following = slot
    emit(game.core.log, state.DEED, seat, slot, lead.obsession, lead.step)
    opponent_stats.note_deed(game.opponent_stats[seat], game.story, slot)
    rules.call_for_roll(game)


@kernel
def _attempt_step(game: John) -> None:
    story, seat, slot = game.story, as_seat(game.public.active), game.story.following
    lead = story.leads[unsigned(slot)]
    obsession, chain = lead.obsession, game.setup.chains[lead.obsession]
    skill, spend = chain.skills[lead.step], game.core.now.choice[seat]
    success = rules.roll_challenge(game, skill, has(game.voices[seat].skill_set, skill))
    opponent_stats.note_spend(game.opponent_stats[seat], obsession, spend)
    emit(game.core.log, state.STEP, obsession, lead.step, success)
    lead.step += success
    completed = lead.step == chain.level
    if completed:
        story.completions[obsession] += 1
        game.rulings.fulfilled = 1 << obsession
    elif not success and happens(
        game.core.narrator, game.setup.tiers[chain.level - 1].wound_percent
    ):
        wound(game)
    story.following = NOTHING
    _close_beat(game)
    if not story.described:
        return
    if completed:
        test_followed = game.core.now.phase == BIDDING
        opponent_stats.note_completion(
            game.opponent_stats[seat], game.setup, obsession, test_followed
        )
    _turn_up_lead(game, seat, slot, success, completed)
    opponent_stats.find_favourite(game.opponent_stats[seat], game.setup)


@kernel
def _turn_up_lead(game: John, seat: int, followed: int, success: bool, completed: bool) -> None:
    """Every roll brings one new lead, and a success may earn the roller its own.

    So a Voice has reason to follow leads that are not its own, and may thus serve a rival.
    """
    slot = followed
    if success and not completed:
        slot = (followed + 1 + draw(game.core.narrator, LEADS - 1)) % LEADS
    dealing.replace_lead(game, seat, slot, success)
    if success:
        opponent_stats.note_earned(game.opponent_stats[seat], game.story.leads[slot].obsession)


@kernel
def wound(game: John) -> None:
    game.story.wounds += 1
    game.rulings.hurt = True
    game.rulings.fatal = game.story.wounds >= game.setup.fatal_wounds
    emit(game.core.log, state.WOUND, game.story.wounds)


@kernel
def _move_on(game: John) -> None:
    story, seat, naps = game.story, as_seat(game.public.active), game.public.naps
    emit(game.core.log, state.DEED, seat, NOTHING)
    opponent_stats.note_deed(game.opponent_stats[seat], story, NOTHING)
    pass_the_time(game)
    _close_beat(game)
    if game.public.naps > naps:
        story.wounds = max(story.wounds - 1, 0)
    elif story.described:
        dealing.move_to_scene(game, seat)
        opponent_stats.note_scene(game.opponent_stats[seat], story)
    opponent_stats.find_favourite(game.opponent_stats[seat], game.setup)


@kernel
def pass_the_time(game: John) -> None:
    setup, narrator = game.setup, game.core.narrator
    # Naps are rationed, or Voices would dawdle to farm Willpower.
    if game.public.naps < setup.max_naps and happens(narrator, setup.dull_percent):
        game.rulings.dull = True
    elif happens(narrator, setup.scrape_percent):
        game.rulings.hurt = True
        emit(game.core.log, state.SCRAPE)


@kernel
def _close_beat(game: John) -> None:
    game.story.beats_left -= 1
    game.rulings.time_called = game.story.beats_left == 0
    rules.close_deed(game)
    if game.core.now.phase == OVER or game.public.active == NOBODY:
        game.story.described = False
