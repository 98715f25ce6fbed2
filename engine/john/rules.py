"""The referee: the rules of the book, and nothing of leads or clocks.

A GM, simulated or human, rolls a deed if it needs a roll, writes what it rules into
`game.rulings`, and calls `close_deed`.
"""

from johnville.engine.core import finish
from johnville.engine.dice import d6
from johnville.engine.events import attach, emit
from johnville.engine.john import state
from johnville.engine.john.state import ACTING, BIDDING, NOTHING, SPENDING, John, Sheet, Voice
from johnville.engine.kernel import kernel
from johnville.engine.rounds import (
    MAX_CHOICE,
    NO_CHOICE,
    ask,
    break_tie,
    highest_bidders,
    open_round,
)
from johnville.engine.seats import NOBODY, as_seat, has, lowest, up_to
from johnville.engine.structs import clear

TWO_SKILL_WILLPOWER = 10
THREE_SKILL_WILLPOWER = 7
SKILLED_TARGET = 3
UNSKILLED_TARGET = 6
NAP_TARGET = 4


@kernel
def starting_willpower(sheet: Sheet) -> int:
    return TWO_SKILL_WILLPOWER if sheet.skills[2] == NOTHING else THREE_SKILL_WILLPOWER


@kernel
def seat_voice(game: John, seat: int, level: int) -> None:
    """Start a Voice from its filled-in sheet."""
    voice, purse = game.voices[seat], game.public.purses[seat]
    skills = voice.sheet.skills
    voice.level = level
    voice.points = 0
    voice.willpower = starting_willpower(voice.sheet)
    voice.skill_set = 0
    for skill in skills:
        if skill != NOTHING:
            voice.skill_set |= 1 << skill
    purse.least = voice.willpower if game.setup.open_willpower else THREE_SKILL_WILLPOWER
    purse.most = voice.willpower if game.setup.open_willpower else TWO_SKILL_WILLPOWER
    purse.last_bid = NO_CHOICE
    _change_willpower(game, seat, -game.setup.willpower_cut)
    _emit_sheet(game, state.SHEET, seat, voice.willpower, level)


@kernel
def _emit_sheet(game: John, kind: int, seat: int, a: int, b: int) -> None:
    sheet = game.voices[seat].sheet
    first, second, third = sheet.skills[0], sheet.skills[1], sheet.skills[2]
    emit(game.core.log, kind, seat, a, b, sheet.obsession, first, second, third)


@kernel
def wake(game: John) -> None:
    """Nobody is in control of a sleeper, and the test comes before the scene."""
    game.public.active = NOBODY
    emit(game.core.log, state.WAKE)
    call_test(game)


@kernel
def call_test(game: John) -> None:
    open_round(game.core.now, BIDDING)
    # A Voice with no Willpower is asked too, or skipping it would tell.
    for seat in range(game.setup.players):
        ask(game.core.now, seat, affordable(game.voices[seat]))


@kernel
def affordable(voice: Voice) -> int:
    return up_to(min(voice.willpower, MAX_CHOICE))


@kernel
def settle_control(game: John) -> None:
    give_control(game, break_tie(contenders(game), game.core.dice))


@kernel
def contenders(game: John) -> int:
    """The set of Voices that the bids leave in the running. If there are several, they roll off."""
    now, active = game.core.now, game.public.active
    highest = highest_bidders(now, game.setup.players)
    stays = game.setup.stay_if_unbid and active != NOBODY and now.choice[lowest(highest)] == 0
    return 1 << active if stays else highest


@kernel
def give_control(game: John, winner: int) -> None:
    """Show the bids. The winner takes John, and only that Voice pays."""
    core, public = game.core, game.public
    for seat in range(game.setup.players):
        public.purses[seat].last_bid = core.now.choice[seat]
        _show_willpower(game, seat, core.now.choice[seat])
    public.active = winner
    _change_willpower(game, winner, -core.now.choice[winner])
    emit(core.log, state.CONTROL, winner, game.setup.players)
    attach(core.log, core.now.choice)
    open_round(core.now, ACTING)


@kernel
def call_for_roll(game: John) -> None:
    """Ask the active Voice what it spends."""
    open_round(game.core.now, SPENDING)
    seat = as_seat(game.public.active)
    ask(game.core.now, seat, affordable(game.voices[seat]))


@kernel
def target_for(skilled: bool) -> int:
    return SKILLED_TARGET if skilled else UNSKILLED_TARGET


@kernel
def succeeds(die: int, spend: int, skilled: bool) -> bool:
    return die + spend >= target_for(skilled)


@kernel
def roll_challenge(game: John, skill: int, skilled: bool) -> bool:
    """Spend first, then roll: the Willpower is gone whatever the die shows."""
    seat = as_seat(game.public.active)
    spend = game.core.now.choice[seat]
    _show_willpower(game, seat, spend)
    _change_willpower(game, seat, -spend)
    die = d6(game.core.dice)
    success = succeeds(die, spend, skilled)
    game.rulings.failed |= not success
    emit(game.core.log, state.ROLL, seat, skill, skilled, spend, die, success)
    return success


@kernel
def close_deed(game: John) -> None:
    """Give all the rulings effect together: score, the three endings, then at most one test."""
    rulings, log = game.rulings, game.core.log
    completed_own = score(game)
    if rulings.hurt:
        emit(log, state.HURT)
    ending = _ending(game)
    if ending != NOTHING:
        end(game, ending)
    elif rulings.knocked_out:
        emit(log, state.KNOCKED_OUT)
        wake(game)
    elif rulings.dull and _naps(game):
        wake(game)
    elif rulings.failed or rulings.hurt or completed_own:
        call_test(game)
    else:
        open_round(game.core.now, ACTING)
    clear(rulings)


@kernel
def needs_nap_die(game: John) -> bool:
    """Whether closing the deed will roll for a nap."""
    return game.rulings.dull and not game.rulings.knocked_out and _ending(game) == NOTHING


@kernel
def _ending(game: John) -> int:
    if game.rulings.fatal:
        return state.DEATH
    if _all_spent(game):
        return state.SPENT
    return state.TIME if game.rulings.time_called else NOTHING


@kernel
def end(game: John, reason: int) -> None:
    """The most points win, and a tie is shared."""
    players, public = game.setup.players, game.public
    best = 0
    for seat in range(players):
        best = max(best, game.voices[seat].points)
    public.winners = 0
    if not (reason == state.DEATH and game.setup.death_forfeits):
        for seat in range(players):
            public.winners |= (game.voices[seat].points == best) << seat
    emit(game.core.log, state.END, reason, public.winners)
    for seat in range(players):
        points = game.voices[seat].points
        _emit_sheet(game, state.UNMASKED, seat, points // 100, points % 100)
    finish(game.core)


@kernel
def score(game: John) -> bool:
    """Count obsessions for all who hold them. True if the active Voice is among those."""
    fulfilled = game.rulings.fulfilled
    if not fulfilled:
        return False
    unscored = fulfilled
    while unscored:
        obsession, holders = lowest(unscored), 0
        unscored &= unscored - 1
        for seat in range(game.setup.players):
            voice = game.voices[seat]
            holds = voice.sheet.obsession == obsession
            voice.points += voice.level * holds
            holders |= holds << seat
        emit(game.core.log, state.FULFILLED, holders, obsession)
    game.core.reward_pending = True
    return has(fulfilled, game.voices[game.public.active].sheet.obsession)


@kernel
def _all_spent(game: John) -> bool:
    left = 0
    for seat in range(game.setup.players):
        left += game.voices[seat].willpower
    return left == 0


@kernel
def _naps(game: John) -> bool:
    """Roll for a dull stretch. A nap gives every Voice a point."""
    die = d6(game.core.dice)
    naps = die >= NAP_TARGET
    emit(game.core.log, state.LULL, die, naps)
    if naps:
        game.public.naps += 1
        for seat in range(game.setup.players):
            _change_willpower(game, seat, 1)
    return naps


@kernel
def _change_willpower(game: John, seat: int, change: int) -> None:
    game.voices[seat].willpower += change
    game.public.purses[seat].least += change
    game.public.purses[seat].most += change


@kernel
def _show_willpower(game: John, seat: int, amount: int) -> None:
    """Offering more than a start of 7 would allow proves a start of 10."""
    purse = game.public.purses[seat]
    least, most = purse.least, purse.most
    purse.least = most if amount > least else least
