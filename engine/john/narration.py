"""Everyone is John in words. It tells whatever it is given, so redact the events first."""

from collections.abc import Iterable, Iterator, Sequence

from johnville.engine.events import Event
from johnville.engine.john.options import JohnOptions
from johnville.engine.john.scenario import Scenario
from johnville.engine.john.view import JohnView
from johnville.engine.prose import Variety, counted, listed
from johnville.engine.view import Board


def narrate(
    events: Iterable[Event], options: JohnOptions, scenario: Scenario, names: Sequence[str]
) -> Iterator[str]:
    """The story, a line at a time. An empty line parts one turn of control from the next."""
    lines, variety, just_woke = scenario.lines, Variety(), False
    yield scenario.intro
    for event in events:
        match event:
            case {"event": "sheet", "obsession": _}:
                yield (
                    f"{names[event['seat']]} has {event['willpower']} Willpower, is good at "
                    f"{listed(event['skills'])}, and is obsessed with "
                    f'"{event["obsession"]}" (level {event["level"]}).'
                )
            case {"event": "wake"}:
                just_woke = True
                yield "John stirs. The Voices fight for him before he opens his eyes."
            case {"event": "control"}:
                yield ""
                yield _control(event["bids"], event["winner"], names)
            case {"event": "scene"}:
                variety.stir(event["place"])
                yield f"John {'wakes up' if just_woke else 'finds himself'} {event['place']}."
                just_woke = False
            case {"event": "move_on"}:
                yield f"{names[event['seat']]} has John move on."
            case {"event": "follow"}:
                obsession = scenario.obsession_named(event["obsession"])
                yield (
                    f"John tries to {obsession.steps[event['step']].text} "
                    f"({obsession.name}, step {event['step'] + 1} of {obsession.level})."
                )
            case {"event": "attempt"}:
                yield f"{names[event['seat']]} has John try to {event['text']}."
            case {"event": "challenge"}:
                yield f"The GM springs a challenge on {names[event['seat']]}."
            case {"event": "aside"}:
                yield event["text"]
            case {"event": "roll"}:
                spend = f"spends {event['spend']} and " if event["spend"] else ""
                yield (
                    f"{names[event['seat']]} {spend}rolls a {event['die']} for {event['skill']}: "
                    f"{'success' if event['success'] else 'failure'}."
                )
            case {"event": "step"}:
                obsession = scenario.obsession_named(event["obsession"])
                if not event["success"]:
                    yield obsession.steps[event["step"]].failure
                elif event["step"] + 1 == obsession.level:
                    yield obsession.fulfilled
            case {"event": "fulfilled", "holders": holders} if holders:
                yield f"That counts for {listed([names[seat] for seat in holders])}."
            case {"event": "scrape"}:
                yield variety.pick(lines.scrape)
            case {"event": "wound"}:
                wounds = counted(event["wounds"], "wound")
                yield f"{variety.pick(lines.wound)} John has {wounds}."
            case {"event": "knocked_out"}:
                yield "John is knocked out."
            case {"event": "lull"}:
                nap = "naps, and each Voice gains 1 Willpower" if event["nap"] else "stays awake"
                yield f"{variety.pick(lines.dull)} The die shows {event['die']}: John {nap}."
            case {"event": "end"}:
                yield ""
                yield {
                    "spent": "The Voices have no Willpower left, and John falls asleep.",
                    "time": "It is late, and the GM calls time.",
                    "death": variety.pick(lines.death),
                }[event["reason"]]
                yield from _scores(event, names)


def _control(bids: list[int], winner: int, names: Sequence[str]) -> str:
    highest = max(bids)
    if highest == 0:
        return f"Nobody bids, and John is left with {names[winner]}."
    how = "wins the roll-off and takes" if bids.count(highest) > 1 else "takes"
    return f"The bids are {listed([str(bid) for bid in bids])}. {names[winner]} {how} control."


def _scores(end: Event, names: Sequence[str]) -> Iterator[str]:
    for name, obsession, points in zip(names, end["obsessions"], end["points"], strict=True):
        yield f'{name} wanted "{obsession}": {counted(points, "point")}.'
    winners = [names[seat] for seat in end["winners"]] or ["Nobody"]
    yield f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}."


def board_of(view: JohnView, names: Sequence[str]) -> Board:
    voices = [["Voice", "Willpower", "Last bid"]]
    for name, voice in zip(names, view.voices, strict=False):
        willpower = " or ".join(map(str, sorted({voice.least_willpower, voice.most_willpower})))
        voices.append([name, willpower, "-" if voice.last_bid is None else str(voice.last_bid)])
    leads = [["Lead", "Step", "Tests"]]
    leads += [[x.obsession, f"{x.steps_done + 1} of {x.level}", x.skill] for x in view.leads]
    counts = (counted(view.wounds, "wound"), counted(view.naps, "nap"))
    return Board(
        title=f"Everyone is John: {view.scenario.title}",
        status=", ".join((view.phase, f"{counted(view.beats_left, 'beat')} left", *counts)),
        tables=[voices, leads],
        active_row=view.active,
    )
