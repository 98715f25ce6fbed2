"""A seat's decision in words. It is made from the seat's view alone, so it cannot tell more."""

import importlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, cast

from johnville.engine.board import Board, Tag, facts_of
from johnville.engine.view import SeatView
from johnville.envs.game import GameSpec, game_of


@dataclass(frozen=True)
class Move:
    name: str
    """The action's name."""

    meaning: str = ""
    aliases: tuple[str, ...] = ()
    """Other ways to ask for it."""

    @property
    def spoken(self) -> str:
        return self.name.replace("_", " ")


@dataclass(frozen=True)
class Question:
    rules: str
    story: Sequence[str]
    situation: Sequence[str]
    sheet: Sequence[str]
    task: str
    moves: Sequence[Move]
    """The legal ones, the most passive first. There are none once the game is over."""

    def text(self, story_lines: int | None = None) -> str:
        """What changes least comes first, so that a server can reuse its work on a prefix."""
        left_out = 0 if story_lines is None else max(len(self.story) - story_lines, 0)
        story = ["(Earlier lines are left out.)"] * bool(left_out) + list(self.story[left_out:])
        parts = {
            "Rules": [self.rules],
            "The story so far": story,
            "The table": self.situation,
            "Your sheet": self.sheet,
            "Your move": [self.request],
        }
        return "\n\n".join("\n".join([f"# {title}", *lines]) for title, lines in parts.items())

    @property
    def request(self) -> str:
        if not self.moves:
            return self.task
        if any(move.meaning for move in self.moves):
            menu = "".join(f"\n- {x.spoken}{x.meaning and f': {x.meaning}'}" for x in self.moves)
        else:
            menu = " " + ", ".join(move.spoken for move in self.moves)
        return f"{self.task}\nLegal moves:{menu}\nReply with one legal move and nothing else."


class Wording(Protocol):
    """A game's `wording` module. `Any` stands for its own options or view."""

    def rules(self, options: Any, /) -> str: ...

    def shows_one_board(self, options: Any, /) -> bool:
        """Whether `board_of` gives the same for every seat's view."""

    def sheet(self, view: Any, names: Sequence[str], /) -> list[str]: ...

    def task(self, view: Any, names: Sequence[str], /) -> str: ...

    def move(self, view: Any, name: str, /) -> Move: ...


def wording_of(game: GameSpec) -> Wording:
    return _wording_named(game.name)


@cache
def _wording_named(game: str) -> Wording:
    return cast(Wording, importlib.import_module(f"johnville.envs.{game}.wording"))


def question_of(
    view: SeatView,
    legal: Sequence[str],
    story: Iterable[str] | None = None,
    *,
    names: Sequence[str] = (),
    board: Board | None = None,
    like: Question | None = None,
) -> Question:
    """`legal` names the seat's legal actions. `story` saves telling the view's events again.

    A table of people has `names` of its own, and under a human GM a `board` with their scene.
    `like` is another seat's question at the same moment, which saves describing the table again.
    """
    assert view.seat is not None
    game = game_of(view)
    wording, names = wording_of(game), names or game.seat_names(view.options.players)
    if not legal:
        task, moves = "The game is over.", []
    elif list(legal) == ["wait"]:
        task, moves = "You have nothing to decide just now.", [Move("wait")]
    else:
        task, moves = wording.task(view, names), [wording.move(view, name) for name in legal]
    if story is None:
        story = game.narrate(view.events, view.options, view.scenario, names)
    if like and wording.shows_one_board(view.options):
        situation = like.situation
    else:
        situation = _situation(board or game.board_of(view, names), names)
    return Question(
        rules=f"{wording.rules(view.options)} You are {names[view.seat]}.",
        story=list(filter(None, story)),
        situation=situation,
        sheet=wording.sheet(view, names),
        task=task,
        moves=moves,
    )


def _situation(board: Board, names: Sequence[str]) -> list[str]:
    lines = [board["scene"], board["detail"], f"Now: {_noted(board['status'], board['tags'])}."]
    lines += [f"On offer: {_noted(x['label'], x.get('tags', []))}" for x in board["offers"]]
    for name, card in zip(names, board["cards"], strict=False):
        lines.append(f"{name}: {_noted('; '.join(facts_of(card)), card['tags'])}")
    return list(filter(None, lines))


def _noted(text: str, tags: list[Tag]) -> str:
    return f"{text} ({'; '.join(tag['text'] for tag in tags)})" if tags else text
