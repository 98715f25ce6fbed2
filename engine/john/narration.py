"""Everyone is John in words. It tells whatever it is given, so redact the events first."""

from collections.abc import Iterable, Iterator, Sequence

from johnville.engine.events import Event
from johnville.engine.john.options import JohnOptions
from johnville.engine.john.scenario import Scenario
from johnville.engine.prose import counted, listed
from johnville.engine.variety import Variety, stock_of


def narrate(
    events: Iterable[Event], options: JohnOptions, scenario: Scenario, names: Sequence[str]
) -> Iterator[str]:
    """The story, a line at a time. An empty line parts one turn of control from the next."""
    lines, stock, variety, just_woke = scenario.lines, stock_of("john"), Variety(), False
    say, pick, visited, tried = variety.say, variety.pick, set[str](), set[str]()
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
                plainly = "John stirs. The Voices fight for him before he opens his eyes."
                yield say(plainly, stock["wake"])
            case {"event": "control"}:
                yield ""
                yield _control(event["bids"], names[event["winner"]], variety)
            case {"event": "scene", "place": place}:
                variety.stir(place)
                if just_woke:
                    yield say("John wakes up {place}.", stock["wakes_up"], place=place)
                else:
                    back = [stock["is_back"]] if place in visited else []
                    yield say("John finds himself {place}.", *back, stock["arrives"], place=place)
                visited.add(place)
                just_woke = False
            case {"event": "move_on", "seat": seat}:
                yield say("{name} has John move on.", stock["move_on"], name=names[seat])
            case {"event": "follow", "step": step}:
                obsession = scenario.obsession_named(event["obsession"])
                deed = obsession.steps[step].text
                again = [stock["follow_again"]] if deed in tried else []
                tried.add(deed)
                deed += f" ({obsession.name}, step {step + 1} of {obsession.level})"
                yield say("John tries to {deed}.", *again, stock["follow"], deed=deed)
            case {"event": "attempt", "seat": seat, "text": deed}:
                plainly = "{name} has John try to {deed}."
                yield say(plainly, stock["attempt"], name=names[seat], deed=deed)
            case {"event": "challenge", "seat": seat}:
                plainly = "The GM springs a challenge on {name}."
                yield say(plainly, stock["challenge"], name=names[seat])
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
                    yield pick((obsession.steps[event["step"]].failure,), stock["failure"])
                elif event["step"] + 1 == obsession.level:
                    yield pick((obsession.fulfilled,), stock["fulfilled"])
            case {"event": "fulfilled", "holders": holders} if holders:
                scorers = listed([names[seat] for seat in holders])
                yield say("That counts for {names}.", stock["counts"], names=scorers)
            case {"event": "scrape"}:
                yield pick(lines.scrape, stock["scrape"])
            case {"event": "wound"}:
                wounds = counted(event["wounds"], "wound")
                yield f"{pick(lines.wound, stock['wound'])} John has {wounds}."
            case {"event": "knocked_out"}:
                yield say("John is knocked out.", stock["knocked_out"])
            case {"event": "lull"}:
                nap = "naps, and each Voice gains 1 Willpower" if event["nap"] else "stays awake"
                yield f"{pick(lines.dull, stock['dull'])} The die shows {event['die']}: John {nap}."
            case {"event": "end"}:
                yield ""
                yield {
                    "spent": "The Voices have no Willpower left, and John falls asleep.",
                    "time": "It is late, and the GM calls time.",
                    "death": pick(lines.death),
                }[event["reason"]]
                yield from _scores(event, names)


def _control(bids: list[int], name: str, variety: Variety) -> str:
    highest, stock, say = max(bids), stock_of("john"), variety.say
    if highest == 0:
        return say("Nobody bids, and John is left with {name}.", stock["no_bids"], name=name)
    if bids.count(highest) > 1:
        won = say("{name} wins the roll-off and takes control.", stock["roll_off"], name=name)
    else:
        won = say("{name} takes control.", stock["control"], name=name)
    return f"The bids are {listed([str(bid) for bid in bids])}. {won}"


def _scores(end: Event, names: Sequence[str]) -> Iterator[str]:
    for name, obsession, points in zip(names, end["obsessions"], end["points"], strict=True):
        yield f'{name} wanted "{obsession}": {counted(points, "point")}.'
    winners = [names[seat] for seat in end["winners"]] or ["Nobody"]
    yield f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}."
