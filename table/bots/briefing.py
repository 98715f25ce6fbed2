"""What a language model is told at the table, and what becomes of the words that it returns.

It chooses from all that its seat's phone would show. It speaks from the public part alone, so that
no heckle can talk it into reading out a secret.
"""

from typing import Any

from johnville.engine.moves import MAX_LINE, SeatMove
from johnville.engine.schema import name_key
from johnville.envs.text.prompts import Move, Question, rules_of, wording_of
from johnville.envs.text.replies import without_thoughts
from johnville.table.bots.personalities import personality_of
from johnville.table.game.hosted import HostedPlay
from johnville.table.game.play import Play
from johnville.table.game.screens import Card, Choice, Prompt, facts_of

_LINES_TO_SPEAK_OF = 12
_HUMAN_GM = "Tonight a person runs the game, not the simulation, and their rulings come first."


def question_for(play: Play[Any], seat: int) -> tuple[Question, dict[str, Choice]]:
    """The seat's open decision, and the choice behind each move's name."""
    prompt, board, card = _prompt(play, seat), play.presenter.board(), play.presenter.own_card(seat)
    offered = sorted(prompt["choices"], key=lambda choice: choice["value"])
    choices = {_name_of(play, choice["value"]): choice for choice in offered}
    aliases = wording_of(play.config.game).aliases
    moves = [
        Move(name, aliases=aliases(name))
        if prompt["kind"] == "number"
        else Move(name, _described(choice), (*aliases(name), choice["label"]))
        for name, choice in choices.items()
    ]
    situation = [board["scene"], board["detail"], ", ".join(x["text"] for x in board["tags"])]
    situation += [f"On offer: {_described(offer)}" for offer in board["offers"]]
    situation += [f"{x}: {_told(y)}" for x, y in zip(play.names, board["cards"], strict=False)]
    rules = rules_of(play.config.game, play.config.options, play.names[seat])
    question = Question(
        rules=f"{rules} {_HUMAN_GM}" if isinstance(play, HostedPlay) else rules,
        story=play.story(seat),
        situation=list(filter(None, situation)),
        sheet=[_told(card) if card else "It is not written yet."],
        task=f"{prompt['title']}\n{prompt['detail']}".strip(),
        moves=moves,
    )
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


def _prompt(play: Play[Any], seat: int) -> Prompt:
    """Where a person would just speak up, a model is given the bot's choices."""
    if prompt := play.prompt(seat):
        return prompt
    assert isinstance(play, HostedPlay)
    labels = play.bot_for(seat).choices()
    choices: list[Choice] = [{"value": x, "label": label} for x, label in enumerate(labels)]
    return {
        "seat": seat,
        "kind": "list",
        "title": "What do you try?",
        "detail": "",
        "choices": choices,
    }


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


def _described(choice: Choice) -> str:
    notes = "; ".join(tag["text"] for tag in choice.get("tags", ()))
    return f"{choice['label']} ({notes})" if notes else choice["label"]


def _told(card: Card) -> str:
    return "; ".join([*facts_of(card), *(tag["text"] for tag in card["tags"])])
