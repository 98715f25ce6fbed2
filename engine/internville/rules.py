"""The referee of the table: who is in play, their secrets, whose turn it is, and the end.

The Jobs themselves are in `jobs`. Neither knows anything of an adventure.
"""

from johnville.engine.core import finish
from johnville.engine.events import attach, emit
from johnville.engine.internville import state
from johnville.engine.internville.state import MAX_ABILITIES, PASSION, TALENT, Internville
from johnville.engine.kernel import kernel
from johnville.engine.rounds import NO_CHOICE, ask, break_tie, highest_bidders, open_round
from johnville.engine.seats import NOBODY, has, is_single, lowest, to_the_left, up_to
from johnville.engine.structs import clear, copy_bytes
from johnville.engine.tape import VALUES, tell

MOST_EAGER = 3


@kernel
def keeper_of(seat: int, secret: int, players: int) -> int:
    """Passions are kept on the left, Talents on the right. A lone Intern's are the Boss's."""
    if players == 1:
        return NOBODY
    return to_the_left(seat, 1 if secret == PASSION else players - 1, players)


@kernel
def can_be_filled(game: Internville) -> int:
    """The set of empty seats that still have an Intern in the wings."""
    seats = 0
    for seat in range(game.setup.players):
        seats |= (game.public.seats[seat].interns <= game.setup.replacements) << seat
    return seats & ~game.public.standing


@kernel
def admit_interns(game: Internville) -> None:
    """Give a blank sheet to each seat that can be filled. They are `arriving` until seated."""
    public = game.public
    public.arriving = can_be_filled(game)
    for seat in range(game.setup.players):
        if has(public.arriving, seat):
            clear(public.interns[seat])
            public.seats[seat].interns += 1


@kernel
def shares_passions_letter(game: Internville, secret: int) -> bool:
    """Whether a secret must be a namesake of the Passion, which is picked first."""
    return secret == TALENT and game.setup.same_letter


@kernel
def choices_for(game: Internville, seat: int, secret: int) -> int:
    """The abilities that a secret may be."""
    if shares_passions_letter(game, secret):
        return game.setup.namesakes[game.sheets[seat].secrets[PASSION]]
    return up_to(game.setup.abilities - 1)


@kernel
def ask_for_secrets(game: Internville, secret: int) -> None:
    """Ask the keepers of those arriving, even a keeper whose own Intern is out."""
    open_round(game.core.now, state.PASSIONS + secret)
    for seat in range(game.setup.players):
        if has(game.public.arriving, seat):
            keeper = keeper_of(seat, secret, game.setup.players)
            ask(game.core.now, keeper, choices_for(game, seat, secret))


@kernel
def take_secrets(game: Internville, secret: int) -> None:
    for seat in range(game.setup.players):
        if has(game.public.arriving, seat):
            keeper = keeper_of(seat, secret, game.setup.players)
            game.sheets[seat].secrets[secret] = game.core.now.choice[keeper]


@kernel
def seat_interns(game: Internville, first_name: int) -> None:
    """Bring those arriving into play, now that they have both secrets."""
    for seat in range(game.setup.players):
        if has(game.public.arriving, seat):
            _announce(game, seat, first_name)
    game.public.standing |= game.public.arriving
    game.public.arriving = 0
    open_round(game.core.now, state.READY)


@kernel
def _announce(game: Internville, seat: int, first_name: int) -> None:
    passion, talent = game.sheets[seat].secrets[PASSION], game.sheets[seat].secrets[TALENT]
    log, letters = game.core.log, game.setup.letters
    emit(log, state.SHEET, seat, passion, talent, first_name, letters[passion], letters[talent])
    both = MAX_ABILITIES * passion + talent
    game.rosters[seat].secrets[game.public.seats[seat].interns - 1] = both


@kernel
def open_encounter(game: Internville) -> None:
    """Ask who talks first, or else pass the first turn to the left."""
    public, now = game.public, game.core.now
    emit(game.core.log, state.ENCOUNTER, public.encounters)
    public.encounters += 1
    public.active = NOBODY
    open_round(now, state.INITIATIVE)
    if not game.setup.bid_initiative:
        go_first(game, next_standing(game, public.first))
    elif is_single(public.standing):
        now.choice[lowest(public.standing)] = 0
        settle_initiative(game)
    else:
        ask_for_eagerness(game)


@kernel
def ask_for_eagerness(game: Internville) -> None:
    for seat in range(game.setup.players):
        if has(game.public.standing, seat):
            ask(game.core.now, seat, up_to(MOST_EAGER))


@kernel
def settle_initiative(game: Internville) -> None:
    """The most eager goes first, and nobody pays."""
    go_first(game, break_tie(highest_bidders(game.core.now, game.setup.players), game.core.dice))


@kernel
def go_first(game: Internville, first: int) -> None:
    for seat in range(game.setup.players):
        game.public.seats[seat].last_bid = game.core.now.choice[seat]
    game.public.first = first
    game.public.active = first
    emit(game.core.log, state.FIRST, first, game.setup.players)
    attach(game.core.log, game.core.now.choice)
    open_round(game.core.now, state.ACTING)


@kernel
def next_standing(game: Internville, seat: int) -> int:
    """The nearest Intern in play to the left of `seat`, or the first one if that is NOBODY."""
    further = game.public.standing >> (seat + 1) << (seat + 1)
    return lowest(further if further else game.public.standing)


@kernel
def pass_turn(game: Internville) -> None:
    game.public.active = next_standing(game, game.public.active)
    open_round(game.core.now, state.ACTING)


@kernel
def hang_back(game: Internville) -> None:
    emit(game.core.log, state.HANG_BACK, game.public.active)


@kernel
def close_encounter(game: Internville, result: int, was_last: bool) -> None:
    emit(game.core.log, state.RESULT, game.public.encounters - 1, result)
    close_scene(game, was_last)


@kernel
def close_scene(game: Internville, was_last: bool) -> None:
    """After an encounter or a lone Job, play goes on if there is more, and anyone to do it."""
    game.public.active = NOBODY
    if not game.public.standing and (was_last or not can_be_filled(game)):
        end(game, state.ALL_OUT)
    elif was_last:
        end(game, state.FINISHED)
    else:
        open_round(game.core.now, state.BETWEEN)


@kernel
def end(game: Internville, reason: int) -> None:
    emit(game.core.log, state.END, reason, game.public.standing)
    # A record's `end` takes the sheets from its earlier events, but a seat never saw those whole.
    if game.core.log.tape.readers:
        for seat in range(game.setup.players):
            told = tell(game.core.log.tape, state.UNMASKED)
            copy_bytes(game.rosters[seat].secrets, told.values)
            for unused in range(game.public.seats[seat].interns, VALUES):
                told.values[unused] = 0
    finish(game.core)


@kernel
def clear_table(game: Internville) -> None:
    clear(game.public)
    game.public.active = NOBODY
    game.public.first = NOBODY
    for seat in range(game.setup.players):
        game.public.seats[seat].last_bid = NO_CHOICE
    open_round(game.core.now, state.BETWEEN)
