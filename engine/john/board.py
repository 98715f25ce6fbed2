"""How things stand in Everyone is John."""

from collections.abc import Sequence

from johnville.engine.board import Board, Card, Choice, Tag, tag
from johnville.engine.john.view import JohnView, LeadView, OwnSheet, VoiceView
from johnville.engine.prose import counted

_STATUS = {
    "choosing": "The Voices are choosing their sheets",
    "bidding": "A test for control",
    "acting": "{} is in control",
    "spending": "{} is about to roll",
    "over": "The evening is over",
}


def board_of(view: JohnView, names: Sequence[str]) -> Board:
    wounds = [tag(counted(view.wounds, "wound"), "bad")] if view.wounds else []
    return {
        "scene": f"John is {view.place}." if view.place else asleep(view),
        "detail": "",
        "status": _STATUS[view.phase].format(names[view.active or 0]),
        "tags": [tag(f"{counted(view.beats_left, 'deed')} left"), *wounds, *naps_of(view)],
        "offers": [lead_offer(slot, lead, None) for slot, lead in enumerate(view.leads)],
        "active": None if view.phase == "over" else view.active,
        "cards": [_voice_card(voice, view.phase) for voice in view.voices],
    }


def asleep(view: JohnView) -> str:
    return "Good night, John." if view.phase == "over" else "John is asleep."


def naps_of(view: JohnView) -> list[Tag]:
    return [tag(counted(view.naps, "nap"))] if view.naps else []


def lead_offer(slot: int, lead: LeadView, sheet: OwnSheet | None) -> Choice:
    is_own = sheet is not None and sheet.obsession == lead.obsession
    is_skilled = sheet is not None and lead.skill in sheet.skills
    progress = f"{lead.obsession} · step {lead.steps_done + 1} of {lead.level}"
    tags = [
        tag(f"Yours: {progress}", "secret") if is_own else tag(progress),
        tag(f"{lead.skill} ✓", "good") if is_skilled else tag(lead.skill),
    ]
    return {"value": slot + 1, "label": lead.text[0].upper() + lead.text[1:], "tags": tags}


def _voice_card(voice: VoiceView, phase: str) -> Card:
    # While bids are sealed, the last auction's would pass for them.
    is_news = voice.last_bid is not None and phase != "bidding"
    return {
        "figure": " or ".join(map(str, sorted({voice.least_willpower, voice.most_willpower}))),
        "unit": "Willpower",
        "tags": [tag(f"last bid {voice.last_bid}")] if is_news else [],
        "facts": [],
    }
