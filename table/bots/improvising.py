"""A language model invents the deed for a move that is already chosen, under a human GM.

The GM is whispered the move's aim and skill. So a deed is taken only if its words show both.
"""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from johnville.agents.improv.families import root_of, shows_skill, words_of
from johnville.agents.improv.lexicon import lexicon
from johnville.engine.moves import MAX_LINE, Declare
from johnville.engine.schema import name_key
from johnville.table.bots.cues import alias_of, players_words, story_lately, with_names
from johnville.table.bots.screening import (
    as_speech,
    gives_away,
    is_out_of_character,
    may_be_heard,
    telling_words,
)
from johnville.table.game.hosted import HostedPlay

if TYPE_CHECKING:
    from openai.types.chat import ChatCompletionMessageParam as Message

_TASK = (
    "You play in a comic tabletop game. I give you a scene and an aim. Invent one funny line that "
    "serves the aim, and names something in that scene. Never say why you do it, or how it turns "
    "out. Reply with one sentence of under 25 words, and nothing else."
)
_AS_DEED = 'Start with "I try to".'
_ASK = "Ask the GM one question about something in the scene."
_LEAVE = "Leave this place, in an odd way."
_LIKE = "Do much the same as this, in a new way, and keep one of its key words: {}."
_USE = "Make plain use of {}."
_COPE = "Deal with this: {}"
_EXAMPLE_SCENE = "A village fete. A vicar is judging marrows in a tent."
_EXAMPLES = {
    "ask": [
        (_ASK, "Is the vicar the sort of man who can be bribed with a marrow?"),
        (_ASK, "How much of the tent is held up by that one pole?"),
    ],
    "leave": [
        (_LEAVE, "I try to roll away down the hill inside the largest marrow."),
        (_LEAVE, "I try to leave under the vicar's cassock, keeping in step."),
    ],
    "deed": [
        (_USE.format("knitting"), "I try to knit the vicar to his chair, from the ankles up."),
        (
            _LIKE.format("charge a toll on a footbridge"),
            "I try to collect a toll from every marrow that enters the tent.",
        ),
    ],
}

_LEAD_IN = re.compile(
    r".*?\b(?:I|we|John)(?:['\u2019]ll| will)? (?:try|tries|attempts?) to "
    r"|(?:I|we)(?:['\u2019]ll| will| want to)? |let['\u2019]s ",
    re.IGNORECASE,
)
# Not at the stop of "St." or "Mrs.".
_END = re.compile(r"(?<!\b[A-Z][a-z])(?<!\bMrs)[.!?]+[\"”']?(?: |$)")
_NOT_PROSE = re.compile(r"[{}<>\[\]`…]|://")
_MOST_COPIED = 2 / 3
_LEAVES = frozenset(map(root_of, ["leave", "exit", "flee", "escape", "depart", "abandon"]))
_ONWARD = _LEAVES | set(map(root_of, ["away", "off", "out", "outside", "elsewhere", "somewhere"]))


@dataclass(frozen=True)
class Improvisation:
    play: HostedPlay
    move: Declare
    """With the template's deed and words, which stand unless the model's are fit to be heard."""

    scene: str
    things: tuple[str, ...]
    challenge: str | None
    skill: str | None
    likenesses: tuple[str, ...]
    """Deeds that show what a step is about. The obsession's name is never told."""

    @classmethod
    def of(cls, play: HostedPlay, move: Declare) -> Self | None:
        """None if there is no deed, or no scene to put it in."""
        bot = play.bot_for(move.seat)
        things = tuple(thing.name for thing in bot.known_things())
        scene = play.game.notes.scene or play.presenter.board()["detail"]
        skill = None if bot.is_minding and bot.skills_are_secret else move.skill
        if not (move.deed and (scene or things)) or name_key(skill) in players_words(play):
            return None
        likenesses = []
        if move.aim == "step" or (move.aim == "deed" and not skill and bot.challenge is None):
            secrets = play.presenter.secrets_near(move.seat)
            steps = [bot.authored_step] if move.aim == "step" else []
            likenesses = [x for x in steps if x and not gives_away(x, secrets, move.deed)]
            likenesses.append(move.deed)
        return cls(play, move, scene, things, bot.challenge, skill, tuple(likenesses))

    def messages(self) -> "list[Message]":
        """The examples come first, so that a server can reuse its work on them."""
        examples = _EXAMPLES.get(self.move.aim, _EXAMPLES["deed"])
        form, messages = "" if self.move.aim == "ask" else f" {_AS_DEED}", list["Message"]()
        for aim, line in examples:
            task = "" if messages else f"{_TASK}\n\n"
            request = f"{task}Scene: {_EXAMPLE_SCENE}\nAim: {aim}{form}"
            messages.append({"role": "user", "content": request})
            messages.append({"role": "assistant", "content": line})
        lines = ["A new game. The story so far:", *story_lately(self.play), ""]
        lines += [f"Scene: {self.scene}"] * bool(self.scene)
        lines += [f"In it: {', '.join(self.things)}."] * bool(self.things)
        lines += [f"Aim: {self._aim()}{form}"]
        return [*messages, {"role": "user", "content": "\n".join(lines)}]

    def move_from(self, reply: str) -> Declare:
        move, play = self.move, self.play
        line = as_speech(reply.replace("*", ""), alias_of(move.seat))
        aliased = _question_in(line) if move.aim == "ask" else _deed_in(line)
        deed = with_names(aliased, play)
        assert move.deed
        words = move.words.replace(move.deed, deed, 1)
        is_fit = (
            len(words) <= MAX_LINE
            and not is_out_of_character(line)
            and not _NOT_PROSE.search(aliased)
            and not sum(map(aliased.count, '"“”')) % 2
            and self._is_in_scene(aliased)
            and not self._is_copied(aliased)
            and self._shows_aim(aliased)
            and may_be_heard(aliased, play, move.seat, self._said_anyway(), " ".join(self.things))
        )
        return move.model_copy(update={"deed": deed, "words": words}) if is_fit else move

    def _aim(self) -> str:
        if self.move.aim in ("ask", "leave"):
            return _ASK if self.move.aim == "ask" else _LEAVE
        if self.likenesses:
            return _LIKE.format("; or, ".join(self.likenesses))
        use = _USE.format(self.skill) if self.skill else ""
        if self.challenge is None:
            return use
        return f"{_COPE.format(self.challenge or 'sudden trouble.')} {use}".strip()

    def _said_anyway(self) -> str:
        return f"{self.move.deed}; {self.skill or ''}"

    def _is_in_scene(self, deed: str) -> bool:
        there = " ".join([self.scene, *self.things, self.challenge or ""])
        return not telling_words(deed).isdisjoint(telling_words(there))

    def _is_copied(self, deed: str) -> bool:
        """Small models hand an example back with a tail on it, and it was better without."""
        words, examples = telling_words(deed), map(telling_words, self.likenesses)
        return any(len(words & each) > _MOST_COPIED * len(each) for each in examples)

    def _shows_aim(self, deed: str) -> bool:
        roots, own = [root_of(word) for word in words_of(deed)], self.move.deed or ""
        if self.move.aim == "ask":
            return True
        if self.move.aim == "leave":
            return not _ONWARD.isdisjoint(roots)
        if roots[0] in _LEAVES - telling_words(own) and self.challenge is None:
            return False
        # To name the scene's things shows no aim, however well they would suit one.
        action = telling_words(deed) - telling_words(" ".join(self.things))
        if self.likenesses:
            return not action.isdisjoint(telling_words(" ".join(self.likenesses)))
        words = (word for word in words_of(deed) if root_of(word) in action)
        return not self.skill or shows_skill(self.skill, " ".join(words))


def _deed_in(line: str) -> str:
    """The words that follow "John tries to", as a template has them. Empty if there are none."""
    lead_in = _LEAD_IN.match(line)
    rest = _END.split(line[lead_in.end() if lead_in else 0 :])[0].strip()
    entries = filter(None, map(lexicon().find, words_of(rest)[:2]))
    first = next((x for x in entries if "verb" in x.uses or "adverb" not in x.uses), None)
    is_deed = first and "verb" in first.uses and not line.endswith("?")
    return rest[0].lower() + rest[1:] if is_deed else ""


def _question_in(line: str) -> str:
    question, mark, _ = line.partition("?")
    return question + mark if mark else ""
