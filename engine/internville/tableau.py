"""What a picture of Internville shows besides the board: Strikes, bids, the die, the results."""

from johnville.engine.board import Tone
from johnville.engine.events import Event
from johnville.engine.internville.jobs import FINAL_STRIKE
from johnville.engine.internville.narration import tally_of
from johnville.engine.internville.view import InternvilleView
from johnville.engine.tableau import Bid, Label, Meter, Roll, Seat, Tableau, latest

_RESULTS: dict[str, Tone] = {"overcome": "good", "avoided": "plain", "lost": "bad"}
_VERDICTS = {
    "success": Label("Success", "good"),
    "fail": Label("Failure", "bad"),
    "learn": Label("Failure, but a tick", "bad"),
    "extra_hard": Label("Extra Hard Failure", "bad"),
}


def illustrate(view: InternvilleView, plain: Tableau) -> Tableau:
    events = view.events
    sheets = {x["seat"]: x for x in events if x["event"] == "sheet"}
    results = {x["encounter"]: x["result"] for x in events if x["event"] == "result"}
    stages = range(len(view.scenario.encounters))
    tableau = plain._replace(
        game="Internville",
        track=tuple(_RESULTS.get(results.get(number, "")) for number in stages),
        seats=tuple(_seat(view, n, seat, sheets.get(n, {})) for n, seat in enumerate(plain.seats)),
        roll=_roll(view),
    )
    if view.phase == "over" and (end := latest(events, "end")):
        return _ended(tableau, end, results)
    declared = latest(events, "declare", "hang_back", "encounter")
    if not (view.encounter and declared and declared["event"] == "declare"):
        return tableau
    offers = (
        offer._replace(taken_by=declared["seat"]) if job.slot == declared["slot"] else offer
        for job, offer in zip(view.encounter.jobs, plain.offers, strict=True)
    )
    return tableau._replace(offers=tuple(offers))


def _seat(view: InternvilleView, number: int, seat: Seat, sheet: Event) -> Seat:
    intern = view.interns[number]
    seat = seat._replace(character=sheet.get("name", ""))
    if view.options.mode != "growth":
        seat = seat._replace(meter=Meter(intern.strikes, intern.strikes, FINAL_STRIKE, "bad"))
    if intern.strikes == FINAL_STRIKE and not intern.standing:
        return seat._replace(standing="out")
    if view.phase == "initiative":
        return seat._replace(bid=Bid(None), standing="waiting")
    auction = latest(view.events, "initiative") if view.encounter else None
    if auction and auction["bids"][number] is not None:
        return seat._replace(bid=Bid(auction["bids"][number], auction["first"] == number))
    return seat


def _roll(view: InternvilleView) -> Roll | None:
    rolled = latest(view.events, "job", "die")
    if not rolled:
        return None
    die, total = rolled["die"], rolled["total"]
    working = (
        "" if total == die else f"{die} {'+' if total > die else '-'} {abs(total - die)} = {total}"
    )
    if rolled["event"] == "die":
        ability = view.roll.ability if view.roll else ""
        return Roll(die, rolled["seat"], ability, working, Label("Passion may move it"), False)
    is_past = latest(view.events, "job", "hang_back", "initiative") is not rolled
    verdict = _VERDICTS[rolled["outcome"]]
    return Roll(die, rolled["seat"], rolled["ability"], working, verdict, is_past)


def _ended(tableau: Tableau, end: Event, results: dict[int, str]) -> Tableau:
    sheets = {sheet["seat"]: sheet for sheet in end["sheets"]}
    seats = (
        seat._replace(caption="Passion {passion} · Talent {talent}".format_map(sheets[number]))
        for number, seat in enumerate(tableau.seats)
    )
    is_saved = tableau.track[-1] == _RESULTS["overcome"]
    result = Label("The Day is Saved", "good") if is_saved else Label("The Day is not Saved", "bad")
    return tableau._replace(seats=tuple(seats), detail=tally_of(end, results), result=result)
