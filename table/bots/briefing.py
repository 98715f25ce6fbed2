"""What a language model is told at the table, and what becomes of the words that it returns.

It chooses from all that its seat's phone would show. It speaks from the public part alone, so that
no heckle can talk it into reading out a secret.
"""

from dataclasses import replace
from operator import itemgetter
from typing import Any

from johnville.engine.board import Choice
from johnville.engine.moves import MAX_LINE, SeatMove
from johnville.engine.schema import name_key
from johnville.envs.text.prompts import Move, Question, question_of
from johnville.envs.text.replies import without_thoughts
from johnville.table.bots.personalities import personality_of
from johnville.table.game.hosted import HostedPlay
from johnville.table.game.play import Play

_LINES_TO_SPEAK_OF = 12
_HUMAN_GM = "Tonight a person runs the game, not the simulation, and their rulings come first."


def question_for(play: Play[Any], seat: int) -> tuple[Question, dict[str, Choice]]:
    """The seat's open decision, and the choice behind each move's name."""
    prompt = play.prompt(seat)
    offered = sorted(prompt["choices"], key=itemgetter("value")) if prompt else _ideas(play, seat)
    choices = {_name_of(play, choice["value"]): choice for choice in offered}
    view, board = play.game.view(seat), play.presenter.board()
    question = question_of(view, [*choices], play.story(seat), names=play.names, board=board)
    if isinstance(play, HostedPlay):
        question = replace(question, rules=f"{question.rules} {_HUMAN_GM}")
    if not prompt:
        labels = (choice["label"] for choice in offered)
        moves = (
            Move(x.name, y, (*x.aliases, y)) for x, y in zip(question.moves, labels, strict=True)
        )
        question = replace(question, moves=list(moves))
    return question, choices


def cue_for_deed(play: Play[Any], move: SeatMove, choice: Choice) -> str | None:
    """None if the move is not one that is said aloud."""
    if play.game.phase != play.presenter.acting:
        return None
    if move.words:
        task = f"Say this to the table in your own words: {move.words}"
    elif choice["value"]:
        task = f"Tell the table what you try: {choice['label']}."
    else:
        task = "Tell the table that you try nothing for now."
    return _cue(play, move.seat, task)


def cue_for_heckle(play: Play[Any], seat: int) -> str:
    return _cue(play, seat, "Heckle the others, in good humour, about what has just happened.")


def as_speech(reply: str, name: str) -> str:
    """One printable line, no longer than a person may send. It may be empty."""
    line = without_thoughts(reply[:100_000]).strip().partition("\n")[0]
    words = "".join(x for x in " ".join(line.split()) if x.isprintable())
    speaker, colon, rest = words.partition(":")
    words = (rest if colon and name_key(speaker) == name_key(name) else words).strip(' "“”')
    return words if len(words) <= MAX_LINE else f"{words[: MAX_LINE - 1]}…"


def _ideas(play: Play[Any], seat: int) -> list[Choice]:
    """Where a person would just speak up, a model is given the bot's choices."""
    assert isinstance(play, HostedPlay)
    return [{"value": x, "label": label} for x, label in enumerate(play.bot_for(seat).choices())]


def _name_of(play: Play[Any], choice: int) -> str:
    """As the game's actions name it, though a human GM's naps can take a bid past them."""
    actions = play.config.game.actions
    first = actions.first.item(play.game.phase)
    verb, _, number = actions.names[first].partition("_")
    return f"{verb}_{choice}" if number == "0" else actions.names[first + choice]


def _cue(play: Play[Any], seat: int, task: str) -> str:
    manner = personality_of(play.people[seat]).blurb
    return "\n".join(
        [
            f"You are {play.names[seat]}, a player in a tabletop game. Your manner: {manner}",
            "Lately, at the table:",
            # A reveal may be taken back, and a heckle that repeats it may not.
            *play.story(None, without=("reveal",))[-_LINES_TO_SPEAK_OF:],
            f"{task} Reply with one short sentence, in character, and nothing else.",
        ]
    )
