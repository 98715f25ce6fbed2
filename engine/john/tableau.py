"""What a picture of Everyone is John shows besides the board: pips, bids, the die, the winners."""

from johnville.engine.board import Tone
from johnville.engine.events import Event
from johnville.engine.john.options import beats_of
from johnville.engine.john.view import JohnView
from johnville.engine.prose import listed
from johnville.engine.tableau import Bid, Label, Meter, Offer, Roll, Seat, Tableau, latest

_USUAL_WILLPOWER = 10
_DONE: Tone = "plain"
_CHOICES = ("control", "follow", "move_on")
_REASONS = {
    "spent": "The Voices have no Willpower left.",
    "time": "The GM has called time.",
    "death": "John has died.",
}


def illustrate(view: JohnView, plain: Tableau) -> Tableau:
    deeds = beats_of(view.options, view.scenario) - view.beats_left
    track = (_DONE,) * deeds + (None,) * view.beats_left
    tableau = plain._replace(game="Everyone is John", track=track, roll=_roll(view.events))
    if view.phase == "over" and (end := latest(view.events, "end")):
        return _ended(tableau, end)
    offers = (_offer(view, slot, offer) for slot, offer in enumerate(plain.offers))
    seats = [_seat(view, number, seat) for number, seat in enumerate(plain.seats)]
    return tableau._replace(offers=tuple(offers), seats=tuple(seats))


def _offer(view: JohnView, slot: int, offer: Offer) -> Offer:
    lead, is_followed = view.leads[slot], view.phase == "spending" and slot == view.following
    words = lead.obsession, f"step {lead.steps_done + 1} of {lead.level}", lead.skill
    return Offer(offer.text, tuple(map(Label, words)), view.active if is_followed else None)


def _seat(view: JohnView, number: int, seat: Seat) -> Seat:
    if not view.voices:
        return seat
    voice, is_bidding = view.voices[number], view.phase == "bidding"
    least, most = voice.least_willpower, voice.most_willpower
    if view.sheet and number == view.seat:
        least = most = view.sheet.willpower
        seat = seat._replace(figure=str(most), caption=view.sheet.obsession)
    is_in_control = number == view.active and not is_bidding
    return seat._replace(
        labels=(),
        standing="active" if is_in_control else "waiting",
        meter=Meter(least, most, max(most, _USUAL_WILLPOWER)),
        bid=Bid(None) if is_bidding else Bid(voice.last_bid, is_in_control),
    )


def _roll(events: list[Event]) -> Roll | None:
    """The die of the latest deed: its roll, or failing that, its dull stretch."""
    is_past, lull = False, None
    for event in reversed(events):
        match event:
            case {"event": "roll", "die": die, "spend": spend}:
                working = f"{die} + {spend} spent = {die + spend}" if spend else "nothing spent"
                verdict = Label("Success", "good") if event["success"] else Label("Failure", "bad")
                return Roll(die, event["seat"], event["skill"], working, verdict, is_past)
            case {"event": "lull", "die": die} if not lull:
                verdict = Label("John naps" if event["nap"] else "John stays awake")
                lull = Roll(die, None, "A dull stretch", "", verdict, is_past)
            case {"event": kind} if kind in _CHOICES:
                if lull:
                    break
                is_past = True
    return lull


def _ended(tableau: Tableau, end: Event) -> Tableau:
    seats = (
        Seat(
            seat.name,
            str(points),
            "point" if points == 1 else "points",
            ", ".join(skills),
            (Label(obsession, "secret"),),
            "winner" if number in end["winners"] else "waiting",
            meter=Meter(points, points, max(end["points"])),
        )
        for number, (seat, points, obsession, skills) in enumerate(
            zip(tableau.seats, end["points"], end["obsessions"], end["skills"], strict=True)
        )
    )
    winners = [tableau.seats[seat].name for seat in end["winners"]]
    result = f"{listed(winners or ['Nobody'])} {'share the win' if winners[1:] else 'wins'}"
    return tableau._replace(
        seats=tuple(seats),
        detail=_REASONS[end["reason"]],
        result=Label(result, "good" if winners else "bad"),
    )
