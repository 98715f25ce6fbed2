"""What a GM can put right in Everyone is John."""

from collections.abc import Iterator

from johnville.engine.john.hosted.game import HostedJohn
from johnville.engine.john.hosted.moves import (
    MAX_CHANGE,
    CallTest,
    Challenge,
    CloseDeed,
    GiveWillpower,
    Recount,
    Roll,
)
from johnville.engine.john.state import BIDDING
from johnville.engine.moves import Answer, Die, Tally
from johnville.engine.prose import counted, listed
from johnville.engine.rounds import MAX_CHOICE
from johnville.engine.session import Entry
from johnville.table.game.console import Control, pick, scene_field
from johnville.table.game.corrections import Corrections, number, row, with_text
from johnville.table.john.console import FLAGS, closing_fields

_WILLPOWER = number("change", "Give or take", -MAX_CHANGE, MAX_CHANGE)
_FULFILMENTS = number("change", "Add or take back", -MAX_CHANGE, MAX_CHANGE)
_COVER = {True: "Skilled", False: "Unskilled"}


class JohnCorrections(Corrections[HostedJohn]):
    def _chapters(self) -> Iterator[str]:
        deeds = 0
        for entry in self.game.log:
            is_nap_die = isinstance(entry.move, Die) and entry.notes.closing
            yield f"Deed {deeds + (not is_nap_die)}"
            deeds += isinstance(entry.move, CloseDeed)

    def _entry(self, entry: Entry) -> Control:
        name = self.names[entry.situation.active]
        match move := entry.move:
            case Answer(seat=seat, choice=amount):
                what = "bid" if entry.situation.phase == BIDDING else "spend"
                field = number("choice", f"The real {what}", 0, MAX_CHOICE)
                return row(f"{self.names[seat]}'s {what}: {amount}", move, field)
            case Roll(skilled=skilled):
                field, cover = pick("skilled", "It was", _COVER), _COVER[skilled].lower()
                return row(f"A roll for {name}", move, field, secret=cover, is_covered=True)
            case CloseDeed():
                flags = ", ".join(text for key, text in FLAGS.items() if getattr(move, key))
                label = with_text(f"What came of {name}'s deed", flags)
                fields = closing_fields(self.game, self.names)
                return row(label, move, *fields, secret=self._marks(move), is_covered=True)
            case Challenge(text=text):
                field = scene_field("What does John have to deal with?")
                return row(with_text("Challenge", text), move, field)
            case GiveWillpower(seat=seat, change=change):
                return row(f"{self.names[seat]}'s Willpower: {change:+}", move, _WILLPOWER)
            case Recount(seat=seat, slot=slot, change=change):
                about = f"{self._holder(seat, slot)}: {change:+}"
                move = move.model_copy(update={"is_quiet": False})
                return row("A score corrected", move, _FULFILMENTS, secret=about, is_covered=True)
            case _:
                assert isinstance(move, CallTest)
                return row("A test that you called", move)

    def _tallies(self, legal: Tally) -> list[Control]:
        seat, name = legal.seat, self.names[legal.seat]
        if isinstance(legal, Recount):
            step, times = self.game.pursuits(seat)[legal.slot]
            level = f" at level {step.level}" * (len(self.game.slots) > 1)
            found = row(
                f"Fulfilments{level}",
                legal,
                _FULFILMENTS | {"added_to": times},
                secret=f"“{step.obsession}”, {counted(times, 'time')}",
                title=f"{name}'s fulfilments{level}",
                hint="All hear that a score is corrected, but not whose. No test follows.",
            )
        else:
            sheet = self.game.view(seat).sheet
            assert sheet
            found = row(
                "Willpower",
                legal,
                _WILLPOWER | {"added_to": sheet.willpower},
                secret=str(sheet.willpower),
                title=f"{name}'s Willpower",
                hint="All hear the change, but not the total. A sealed bid is asked for again.",
            )
        return [found | {"submit": "Change it"}]

    def _word(self, seat: int, word: str) -> tuple[str, bool]:
        return "skill" if word in self.game.sheets[seat].skills else "obsession", True

    def _marks(self, close: CloseDeed) -> str:
        holders = [self._holder(x, slot) for slot in self.game.slots for x in close.marked(slot)]
        return f"fulfilled for {listed(holders) or 'nobody'}"

    def _holder(self, seat: int, slot: int) -> str:
        return self.names[seat] + f" (level {slot + 1})" * (len(self.game.slots) > 1)
