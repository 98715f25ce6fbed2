"""What a language model is asked at the table: its decision, as its seat may know it."""

from dataclasses import replace
from operator import itemgetter
from typing import Any

from johnville.engine.board import Choice
from johnville.envs.text.prompts import Move, Question, question_of
from johnville.table.game.hosted import HostedPlay
from johnville.table.game.play import Play

_HUMAN_GM = "Tonight a person runs the game, not the simulation, and their rulings come first."


def question_for(play: Play[Any], seat: int) -> tuple[Question, dict[str, Choice]]:
    """The seat's open decision, and the choice behind each move's name."""
    prompt = play.prompt(seat)
    offered = sorted(prompt["choices"], key=itemgetter("value")) if prompt else _ideas(play, seat)
    choices = {_name_of(play, choice["value"]): choice for choice in offered}
    view = play.bot_for(seat).view() if isinstance(play, HostedPlay) else play.game.view(seat)
    board = play.presenter.board()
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
