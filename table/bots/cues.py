"""What a language model is told when it is to speak: the public story, in no player's words.

Players cannot steer a line with a heckle, a name or a secret of their own writing. So they cannot
use the screening of lines to test a guess at a secret either.
"""

import re
from typing import Any

from johnville.engine.board import Choice
from johnville.engine.schema import name_key
from johnville.table.bots.personalities import personality_of
from johnville.table.game.play import Play

_LINES_TO_SPEAK_OF = 8
# A reveal may be taken back, and a line that repeats it may not.
_UNTOLD = ("heckle", "room", "reveal")
_ALIAS = re.compile(r"\bPlayer (\d)\b", re.IGNORECASE)


def cue_for_choice(play: Play[Any], seat: int, choice: Choice) -> str:
    """With no GM the deed is the narrator's, and the model only announces it."""
    if not choice["value"]:
        return _cue(play, seat, "Tell the table that you try nothing for now.")
    return _cue(play, seat, f"Tell the table what you try: {choice['label']}.")


def cue_for_heckle(play: Play[Any], seat: int) -> str:
    return _cue(play, seat, "Heckle the others, in good humour, about what has just happened.")


def story_lately(play: Play[Any]) -> list[str]:
    written = players_words(play)
    lines = play.story(None, without=_UNTOLD)[-_LINES_TO_SPEAK_OF:]
    told = (line for line in lines if not any(words in name_key(line) for words in written))
    return [_with_aliases(line, play) for line in told]


def players_words(play: Play[Any]) -> set[str]:
    """The keys of revealed secrets that are on no list. They turn up as abilities from then on."""
    revealed = (event["ability"] for event in play.game.events_of("reveal"))
    return {name_key(name) for name in revealed if name not in play.game.scenario.abilities}


def with_names(line: str, play: Play[Any]) -> str:
    names = {str(seat): name for seat, name in enumerate(play.names, start=1)}
    return _ALIAS.sub(lambda alias: names.get(alias[1], alias[0]), line)


def alias_of(seat: int) -> str:
    return f"Player {seat + 1}"


def _with_aliases(line: str, play: Play[Any]) -> str:
    aliases = {name: alias_of(seat) for seat, name in enumerate(play.names)}
    names = "|".join(map(re.escape, sorted(aliases, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{names})(?!\w)", lambda name: aliases[name[0]], line)


def _cue(play: Play[Any], seat: int, task: str) -> str:
    manner = personality_of(play.people[seat]).blurb
    return "\n".join(
        [
            f"You are {alias_of(seat)} in a tabletop game. Your manner: {manner}",
            "Lately, at the table:",
            *story_lately(play),
            f"{task} Reply with one short sentence, in character, and nothing else.",
        ]
    )
