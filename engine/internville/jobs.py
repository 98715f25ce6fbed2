"""The referee of a Job: the roll, its outcome and its setback.

A Boss, simulated or human, calls `roll_job`. If the phase is then ADJUSTING or SETBACK, the
Intern has a choice, and `adjust_roll` or `take_setback` follows. ACTING means the Job is over.
"""

from johnville.engine.dice import d6
from johnville.engine.events import emit
from johnville.engine.internville import state
from johnville.engine.internville.state import (
    PASSION,
    STRIKE,
    TALENT,
    TICK,
    WEAKNESS,
    Intern,
    Internville,
)
from johnville.engine.kernel import kernel
from johnville.engine.rounds import ask, open_round
from johnville.engine.seats import as_seat, has, is_single, lowest, up_to

SUCCESS_TARGET = 7
LEARN_LIMIT = 2
TALENT_BONUS = 2
FINAL_STRIKE = 3

# By choice: leave the roll, move it up, move it down.
ADJUSTMENTS = (0, 1, -1)


@kernel
def total_of(die: int, ticks: int, talent: bool, penalty: int) -> int:
    return die + ticks + TALENT_BONUS * talent - penalty


@kernel
def outcome_of(total: int, extra_hard_up_to: int) -> int:
    if total >= SUCCESS_TARGET:
        return state.SUCCESS
    if total <= LEARN_LIMIT:
        return state.LEARN
    return state.EXTRA_HARD if total <= extra_hard_up_to else state.FAIL


@kernel
def may_attempt(intern: Intern, training: int) -> bool:
    return not has(intern.weaknesses, training)


@kernel
def roll_job(game: Internville, training: int, passion: bool, talent: bool, penalty: int) -> None:
    """The active Intern rolls. `training` need not be on its sheet yet."""
    seat, job = as_seat(game.public.active), game.public.job
    if passion:
        _reveal(game, PASSION)
    if talent:
        _reveal(game, TALENT)
    job.training = training
    job.penalty = penalty
    job.die = d6(game.core.dice)
    ticks = game.public.interns[seat].ticks[training]
    job.total = total_of(job.die, ticks, talent, penalty)
    if passion:
        emit(game.core.log, state.DIE, seat, job.die, job.total)
        ask_for_adjustment(game)
    else:
        _resolve(game, 0)


@kernel
def ask_for_adjustment(game: Internville) -> None:
    open_round(game.core.now, state.ADJUSTING)
    ask(game.core.now, game.public.active, up_to(len(ADJUSTMENTS) - 1))


@kernel
def adjust_roll(game: Internville) -> None:
    _resolve(game, ADJUSTMENTS[game.core.now.choice[game.public.active]])


@kernel
def take_setback(game: Internville) -> None:
    _suffer(game, game.core.now.choice[game.public.active])


@kernel
def _reveal(game: Internville, secret: int) -> None:
    seat = game.public.active
    if not game.public.interns[seat].revealed[secret]:
        game.public.interns[seat].revealed[secret] = True
        emit(game.core.log, state.REVEAL, seat, secret, game.sheets[seat].secrets[secret])


@kernel
def _resolve(game: Internville, adjust: int) -> None:
    seat, job, now = as_seat(game.public.active), game.public.job, game.core.now
    intern = game.public.interns[seat]
    job.total += adjust
    outcome = job.outcome = outcome_of(job.total, game.setup.extra_hard_up_to)
    log = game.core.log
    emit(log, state.JOB, seat, job.training, job.die, job.penalty, adjust, job.total, outcome)
    open_round(now, state.ACTING)
    game.public.seats[seat].successes += outcome == state.SUCCESS
    intern.trainings |= (outcome == state.LEARN) << job.training
    intern.ticks[job.training] += outcome == state.LEARN
    if outcome == state.EXTRA_HARD:
        setbacks = setbacks_for(game, intern, job.training)
        if is_single(setbacks):
            _suffer(game, lowest(setbacks))
        else:
            open_round(now, state.SETBACK)
            ask(now, seat, setbacks)


@kernel
def setbacks_for(game: Internville, intern: Intern, training: int) -> int:
    """The set of ways in which this Extra Hard Failure may be paid for."""
    erase = 1 << (TICK if intern.ticks[training] else WEAKNESS)
    if game.setup.mode == state.GROWTH:
        return erase
    if game.setup.mode == state.DANGEROUS or intern.strikes == FINAL_STRIKE - 1:
        return 1 << STRIKE
    if has(intern.trainings, training) or game.setup.untrained_choice:
        return erase | 1 << STRIKE
    return 1 << STRIKE


@kernel
def _suffer(game: Internville, setback: int) -> None:
    seat, training = game.public.active, game.public.job.training
    intern = game.public.interns[seat]
    if setback == TICK:
        intern.ticks[training] -= 1
    elif setback == WEAKNESS:
        intern.trainings &= ~(1 << training)
        intern.weaknesses |= 1 << training
    else:
        intern.strikes += 1
    emit(game.core.log, state.SET_BACK, seat, setback, training, intern.strikes)
    if intern.strikes == FINAL_STRIKE:
        game.public.standing &= ~(1 << seat)
        emit(game.core.log, state.OUT, seat)
    open_round(game.core.now, state.ACTING)
