"""How a game of Internville ended, and what each seat's Interns did toward its score."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from johnville.engine.board import Tag, Tone, tag
from johnville.engine.events import Event
from johnville.engine.internville.events import SECRETS
from johnville.engine.internville.view import InternView, InternvilleView
from johnville.engine.prose import listed
from johnville.table.game.screens import Outcome, Score

_TONES: dict[str, Tone] = {"overcome": "good", "avoided": "plain", "lost": "bad"}


@dataclass
class _Career:
    sheet: Event
    successes: Counter[str] = field(default_factory=Counter)

    @property
    def deeds(self) -> str:
        return " + ".join(f"{count} at {x}" for x, count in self.successes.items()) or "no success"


def outcome_of(events: Sequence[Event], view: InternvilleView, names: Sequence[str]) -> Outcome:
    careers = defaultdict[int, list[_Career]](list)
    for event in events:
        if event["event"] == "sheet":
            careers[event["seat"]].append(_Career(event))
        elif event["event"] == "job" and event["outcome"] == "success":
            careers[event["seat"]][-1].successes[event["ability"]] += 1
    scores: list[Score] = [
        {
            "seat": seat,
            "score": intern.successes,
            "won": False,
            "facts": _facts(intern, careers[seat], view.options.mode != "growth"),
            "working": _working(names[seat], careers[seat], intern.successes),
        }
        for seat, intern in enumerate(view.interns)
    ]
    results = [event["result"] for event in events if event["event"] == "result"]
    tally = [f"{count} {result}" for result, count in Counter(results).most_common()]
    [end] = (event for event in events if event["event"] == "end")
    return {
        "title": listed(tally) or "No encounters",
        "ending": _ending(end["reason"], results),
        "tags": _encounters(events, view),
        "unit": "successes",
        "scores": scores,
    }


def _ending(reason: str, results: Sequence[str]) -> str:
    if reason == "all_out":
        return "Every Intern struck out."
    if reason == "called":
        return "The Boss called it a day."
    return "The Interns Saved the Day." if results[-1] == "overcome" else "The Day was not Saved."


def _encounters(events: Sequence[Event], view: InternvilleView) -> list[Tag]:
    tags, name = [], ""
    for event in events:
        if event["event"] == "encounter":
            name = event.get("name") or view.scenario.encounters[event["number"]].name
        elif event["event"] == "result":
            tags.append(tag(f"{name}: {event['result']}", _TONES[event["result"]]))
    return tags


def _facts(
    intern: InternView, careers: Sequence[_Career], has_strikes: bool
) -> list[tuple[str, str]]:
    facts = [(x.capitalize(), career.sheet[x]) for career in careers[-1:] for x in SECRETS.values()]
    strikes = f"{intern.strikes}{'' if intern.standing else ' (out)'}"
    return [*facts, ("Strikes", strikes)] if has_strikes else facts


def _working(name: str, careers: Sequence[_Career], score: int) -> list[str]:
    counts = [career.successes.total() for career in careers]
    terms = [career.deeds for career in careers if career.successes]
    lines = []
    if len(careers) > 1:
        for number, career in enumerate(careers, start=1):
            secrets = ", ".join(f"{x.capitalize()} {career.sheet[x]}" for x in SECRETS.values())
            fate = f" ({secrets}; struck out)" if number < len(careers) else ""
            lines.append(f"{name} no. {number}{fate}: {career.deeds}")
        terms = list(map(str, counts))
    working = " + ".join(terms) or "0"
    if change := score - sum(counts):
        sign = "+" if change > 0 else "\N{MINUS SIGN}"
        working += f" {sign} {abs(change)} by the Boss's count"
    total = f"{score} {'success' if score == 1 else 'successes'}"
    return [*lines, f"{working} = {total}" if terms or change else "No Job succeeded."]
