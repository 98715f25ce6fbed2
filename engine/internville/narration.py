"""Internville in words. It tells whatever it is given, so redact the events first."""

from collections.abc import Iterable, Iterator, Sequence

from johnville.engine.events import Event
from johnville.engine.internville.events import SECRETS
from johnville.engine.internville.options import InternvilleOptions
from johnville.engine.internville.scenario import Scenario, tone_named
from johnville.engine.prose import counted, listed
from johnville.engine.variety import Variety, stock_of

_OUTCOMES = {
    "success": "a success",
    "fail": "a failure",
    "learn": "a failure, but a tick",
    "extra_hard": "an Extra Hard Failure",
}


def narrate(
    events: Iterable[Event], options: InternvilleOptions, scenario: Scenario, names: Sequence[str]
) -> Iterator[str]:
    """The story, a line at a time. An empty line parts one encounter from the next."""
    tone, variety = tone_named(options.tone or scenario.tone), Variety()
    stock, say, pick = stock_of("internville"), variety.say, variety.pick
    interns: dict[int, str] = {}
    slots_tried: list[int] = []
    results: dict[int, str] = {}
    yield scenario.intro
    for event in events:
        name = interns.get(event.get("seat", -1), "")

        def in_tone(kind: str, name: str = name) -> str:
            return pick(getattr(tone, kind), stock[kind]).format(name=name)

        match event:
            case {"event": "sheet", "seat": seat}:
                interns[seat] = event["name"]
                variety.stir(event["name"])
                verb = f"replaces {name} with" if name else "plays"
                yield f"{names[seat]} {verb} {event['name']}, whose {_secrets(event)}."
            case {"event": "encounter", "number": number}:
                slots_tried.clear()
                yield ""
                yield from _opening(number, scenario, variety)
            case {"event": "initiative", "first": first}:
                bids = [str(bid) for bid in event["bids"] if bid is not None]
                eagerness = f"The bids of eagerness are {listed(bids)}. " if len(bids) > 1 else ""
                yield eagerness + say("{name} goes first.", stock["first"], name=interns[first])
            case {"event": "aside"}:
                yield event["text"]
            case {"event": "hang_back"}:
                yield say("{name} hangs back.", stock["hang_back"], name=name)
            case {"event": "declare", "encounter": number, "slot": slot}:
                job = scenario.encounters[number].offers[slot]
                same = [stock["declare_same"]] if slot in slots_tried[-1:] else []
                again = [stock["declare_again"]] if slot in slots_tried else []
                slots_tried.append(slot)
                facts = {"name": name, "deed": job.text, "ability": job.ability}
                plainly = "{name} tries to {deed} ({ability})."
                yield say(plainly, *same, *again, stock["declare"], **facts)
            case {"event": "surprise", "encounter": number}:
                yield pick((scenario.encounters[number].surprise,), stock["surprise"])
            case {"event": "reveal", "secret": secret}:
                facts = {"name": name, "ability": event["ability"], "secret": secret.capitalize()}
                yield say("{ability} turns out to be {name}'s {secret}!", stock["reveal"], **facts)
            case {"event": "job"}:
                yield f"{_roll(event)} {in_tone(event['outcome'])}"
            case {"event": "setback", "choice": "strike"}:
                yield f"{in_tone('strike')} That makes {counted(event['strikes'], 'Strike')}."
            case {"event": "setback", "choice": "tick", "ability": ability}:
                plainly = "{name} erases a tick of {ability}."
                yield say(plainly, stock["tick"], name=name, ability=ability)
            case {"event": "setback", "ability": ability}:
                plainly = "{ability} is now a Weakness of {name}'s."
                yield say(plainly, stock["weakness"], name=name, ability=ability)
            case {"event": "out"}:
                yield in_tone("out")
            case {"event": "result", "encounter": number, "result": result}:
                results[number] = result
                own = getattr(scenario.encounters[number], result)
                yield f"{result.capitalize()}. {pick((own,), stock[result])}"
            case {"event": "end"}:
                yield ""
                yield from _ending(event, results, scenario, variety)


def tally_of(end: Event, results: dict[int, str]) -> str:
    tally = [f"{list(results.values()).count(x)} {x}" for x in ("overcome", "avoided", "lost")]
    standing = counted(len(end["standing"]), "Intern")
    return f"Encounters: {listed(tally)}. Still standing: {standing}."


def _secrets(sheet: Event) -> str:
    return " and whose ".join(
        f"{secret.capitalize()} is {sheet[secret]}"
        if secret in sheet
        else f"{secret.capitalize()} starts with {sheet[f'{secret}_letter']}"
        for secret in SECRETS.values()
    )


def _opening(number: int, scenario: Scenario, variety: Variety) -> Iterator[str]:
    lines, encounter = scenario.lines, scenario.encounters[number]
    if number == len(scenario.encounters) - 1:
        yield lines.twist
    elif number:
        kind = "discouragement" if number % 2 else "heroes"
        yield variety.pick(getattr(lines, kind), stock_of("internville")[kind])
    yield f"{number + 1}. {encounter.name}. {encounter.text}"


def _roll(job: Event) -> str:
    nudge = {0: "", 1: ", moved up by Passion", -1: ", moved down by Passion"}[job["adjust"]]
    total = "" if job["total"] == job["die"] and not nudge else f", for a total of {job['total']}"
    return f"The die shows {job['die']}{nudge}{total}: {_OUTCOMES[job['outcome']]}."


def _ending(
    end: Event, results: dict[int, str], scenario: Scenario, variety: Variety
) -> Iterator[str]:
    if end["reason"] == "all_out":
        yield "There are no Interns left."
    is_saved = results.get(len(scenario.encounters) - 1) == "overcome"
    yield scenario.lines.saved if is_saved else scenario.lines.unsaved
    yield tally_of(end, results)
    for sheet in end["sheets"]:
        plainly = "{name} loved {passion}, and had a gift for {talent}."
        yield variety.say(plainly, stock_of("internville")["farewell"], **sheet)
