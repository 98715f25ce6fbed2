"""Passions and Talents under a human Boss: from the setting's list, or in a keeper's own words."""

from typing import cast

from johnville.engine.internville import rules, state
from johnville.engine.internville.scenario import Scenario, first_letter
from johnville.engine.internville.state import PASSION, TALENT
from johnville.engine.rounds import ask, open_round
from johnville.engine.seats import members_of
from johnville.table.hosted import Hosted
from johnville.table.internville import vocabulary
from johnville.table.internville.play import InternvillePlay
from johnville.table.refusals import require
from johnville.table.screens import Prompt


class SecretKeeping(Hosted, InternvillePlay):
    @property
    def setting(self) -> Scenario:
        return cast(Scenario, self.config.scenario)

    def _fill_seats(self) -> None:
        rules.admit_interns(self.game)
        if self.game.public.arriving:
            self._ask_for_secrets(PASSION)
        else:
            rules.seat_interns(self.game, 0)

    def _ask_for_secrets(self, secret: int) -> None:
        if len(self.people) > 1:
            rules.ask_for_secrets(self.game, secret)
        else:
            # The Boss answers this, in the lone Intern's place.
            open_round(self.now, state.PASSIONS + secret)
            ask(self.now, 0, rules.choices_for(self.game, 0, secret))
        for keeper in self.waiting:
            if passion := self._passion_to_match(keeper):
                matching = vocabulary.starting_like(self.setting, passion)
                self.now.offered[keeper] = matching or self.now.offered[keeper]

    def _passion_to_match(self, keeper: int) -> str | None:
        if self.options.same_letter and self._secret == TALENT:
            passion = self.game.sheets[self._owner(keeper)].secrets[PASSION]
            return str(self.scenario.abilities[passion])
        return None

    def _write_in(self, seat: int, text: str) -> None:
        letter = first_letter(self._passion_to_match(seat) or text)
        require(first_letter(text) == letter, f"this Talent must start with {letter}.")
        number = vocabulary.secret_number(self.setting, text, self._owner(seat), self._secret)
        self.scenario = vocabulary.naming(self.scenario, number, text)
        self.now.offered[seat] |= 1 << number
        self.choose(seat, number)

    def _take_secrets(self) -> None:
        secret, game = self._secret, self.game
        if len(self.people) > 1:
            rules.take_secrets(game, secret)
        else:
            game.sheets[0].secrets[secret] = self.now.choice[0]
        for seat in members_of(game.public.arriving):
            name = self.scenario.abilities[game.sheets[seat].secrets[secret]]
            game.story.clues[seat].candidates[secret] = vocabulary.starting_like(self.setting, name)
        if secret == PASSION:
            self._ask_for_secrets(TALENT)
        else:
            rules.seat_interns(game, 0)

    def _is_bosss_pick(self) -> bool:
        return self.is_picking and len(self.people) == 1

    def is_hosts_to_answer(self, seat: int) -> bool:
        return self._is_bosss_pick() or super().is_hosts_to_answer(seat)

    def due_bots(self) -> list[int]:
        return [] if self._is_bosss_pick() else super().due_bots()

    def _question(self, seat: int) -> Prompt | None:
        prompt = super()._question(seat)
        if prompt and self.is_picking:
            # A bot only ever tries what is on the list, so it could find no other secret.
            prompt["writable"] = self.people[self._owner(seat)].kind != "bot"
            if passion := self._passion_to_match(seat):
                prompt["detail"] = f"It starts with {first_letter(passion)}, as the Passion does."
        return prompt
