"""Passions and Talents in the keepers' own words: picking them, and who may see them."""

from dataclasses import replace

from johnville.engine.errors import require
from johnville.engine.hosted.game import HostedGame
from johnville.engine.internville import rules, state
from johnville.engine.internville.hosted.notes import InternvilleNotes
from johnville.engine.internville.hosted.sheets import Sheet, spelt_as_in
from johnville.engine.internville.options import InternvilleOptions
from johnville.engine.internville.scenario import Scenario, first_letter, namesakes
from johnville.engine.internville.state import PASSION, TALENT
from johnville.engine.internville.view import (
    InternView,
    SecretView,
    owner_of,
)
from johnville.engine.moves import (
    Answer,
    Move,
)
from johnville.engine.rounds import ask, open_round
from johnville.engine.seats import members_of


class SecretKeeping(HostedGame[InternvilleNotes]):
    options: InternvilleOptions
    scenario: Scenario

    @property
    def is_picking(self) -> bool:
        return self.phase in (state.PASSIONS, state.TALENTS)

    @property
    def secret(self) -> int:
        """Which one is being picked."""
        return self.phase - state.PASSIONS

    def owner(self, keeper: int) -> int:
        """Whose secret a seat is asked for. The Boss answers for a lone Intern, in its place."""
        return max(int(owner_of(keeper, self.secret, self.options.players)), 0)

    def letter_for(self, keeper: int) -> str | None:
        """What the secret that a seat is asked for must start with, if anything."""
        if not rules.shares_passions_letter(self.state, self.secret):
            return None
        return first_letter(self.notes.sheets[self.owner(keeper)].secrets[PASSION])

    def _intern(self, seat: int, intern: InternView, viewer: int | None) -> InternView:
        sheet = self.notes.sheets[seat]

        def secret_view(secret: int) -> SecretView | None:
            if secret >= len(sheet.secrets):
                return None
            name, is_revealed = sheet.secrets[secret], sheet.is_revealed(secret)
            is_known = is_revealed or viewer == rules.keeper_of(seat, secret, self.options.players)
            candidates = [name] if is_known else sheet.candidates(secret, self.scenario.abilities)
            return SecretView(first_letter(name), is_revealed, candidates)

        return replace(
            intern,
            training=dict(sheet.ticks),
            weaknesses=list(sheet.weaknesses),
            passion=secret_view(PASSION),
            talent=secret_view(TALENT),
        )

    def _vet(self, move: Move) -> None:
        if isinstance(move, Answer) and move.text and (letter := self.letter_for(move.seat)):
            require(namesakes(letter, [move.text]), f"this Talent must start with {letter}.")

    def _fill_seats(self) -> None:
        rules.admit_interns(self.state)
        if arriving := members_of(self._public.arriving):
            sheets = (Sheet() if x in arriving else y for x, y in enumerate(self.notes.sheets))
            self._note(sheets=tuple(sheets))
            self._ask_for_secrets(PASSION)
        else:
            rules.seat_interns(self.state, 0)

    def _ask_for_secrets(self, secret: int) -> None:
        open_round(self._now, state.PASSIONS + secret)
        abilities = self.scenario.abilities
        for seat in members_of(self._public.arriving):
            keeper = max(rules.keeper_of(seat, secret, self.options.players), 0)
            letter = self.letter_for(keeper)
            ask(
                self._now,
                keeper,
                namesakes(letter, abilities) if letter else 2 ** len(abilities) - 1,
            )

    def _take_secret(self, answer: Answer) -> None:
        abilities, secret = self.scenario.abilities, self.secret
        name = spelt_as_in(abilities, answer.text or abilities[answer.choice or 0])
        self._note(picks=(*self.notes.picks, (self.owner(answer.seat), name)))
        if not self._seal(answer.seat, [*abilities, name].index(name)):
            return
        sheets = list(self.notes.sheets)
        for owner, picked in self.notes.picks:
            sheets[owner] = Sheet((*sheets[owner].secrets, picked))
        self._note(sheets=tuple(sheets), picks=())
        if secret == PASSION:
            self._ask_for_secrets(TALENT)
        else:
            rules.seat_interns(self.state, 0)
