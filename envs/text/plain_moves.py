"""Telling whether some words plainly make one move.

The words around the move must be of the few kinds that are known to leave it standing. So a turn
of phrase that nobody foresaw costs a second question, and not a wrong move.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from johnville.engine.errors import JohnvilleError
from johnville.envs.text.prompts import Move

_NUMBER_WORDS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen twenty"
)
_SAME = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split())}
_SAME |= {"hundred": "100", "thousand": "1000", "half": "0.5", "\n": "¶", ")": ";"}
_SAME |= dict.fromkeys(("-", "\N{EN DASH}", "\N{EM DASH}"), ",")

_TOKEN = re.compile(r"(?<!\w)-?\d+(?:[.,]\d+)*|[^\W_]+(?:'[^\W_]+)?|\n|\S")
_MARKUP = re.compile(
    r"```\w*$|^[ \t]*>|:[\s*_]*|(?<=\w)-(?=\w)|\\(?:text\w*|math\w+|[][()])"
    r"""|(?<!\w)'|'(?!\w)|[][{}*_`#$"“”\\@¶]""",
    re.MULTILINE,
)
_MOST_MENTIONS = 12

# These patterns read words with a space after each. An @ stands for the move, and ¶ for a new line.
_FILLER = r"(?: (?:a|an|the|my|is|of|it|to|be|will|just|only|with|number|at|and|,))* "
_ENDS_CLAUSE = r"(?:it |this |true )?(?:$|(?:[.,;!?(¶]|because|since|so|but|or|and|instead) )"
_LEAD_IN = re.compile(
    r"(?:(?:,|ok|okay|alright|sure|yes|well|fine|so|now|then|therefore|thus|hence|finally"
    r"|this (?:turn|round|time)|i think|as (?:voice|intern) \d) )*"
    r"(?:(?:here is |here's )?(?:my |the )?(?:final |best |chosen )?"
    r"(?:move|action|answer|choice|decision|pick) (?:is |will be )?(?:to )?)?"
    r"(?:(?:i|we|john)(?:'ll|'d|'m|'re)? |let's |let (?:us|me) |my )?"
    r"(?:(?:will|shall|would|should|am|are|just|now|simply|definitely|therefore"
    r"|(?:going|want|like|choose|decide|have decided|opt) to|gonna|have john) )*"
    r"(?:(?:choose|choosing|pick|picking|select|play|take|taking|use|using|try|trying|attempt"
    r"|do|make|place|passion|talent|follow|following|accept|(?:go|going|opt|stick) (?:with|for)"
    r"|(?:move|adjust|nudge) (?:it|(?:the|my) (?:roll|total))) (?:to )?)?"
    r"(?:(?:a|an|the|my) )?"
)
_NEW_START = re.compile(r"(?<= )(?:[.!¶]|so|therefore|thus|hence) ")
_GROUNDS = re.compile(r"(?:since|because|given|with|as) [^@]* , ")
_SUPPOSING = re.compile(
    r"\b(?:if|unless|when|whether|suppos\w+|imagine|assum\w+|pretend|example|options?|maybe"
    r"|perhaps|might|could|probably|likely|said|says?|wrote|thinks|expects?|predict\w*|earlier"
    r"|previous\w*|last|next|later|was|were|had|usually|normally|bad|worst|wrong|reject\w*"
    r"|refuse)\b"
)
_DISOWNING = re.compile(
    r"\b(?:example|bad|worst|wrong|reject\w*|imagine|pretend)\b"
    r"|(?:\bnot|never|n't|could|might|(?:voice|intern) \d.*) (?:do|play|say|answer|choose|reply) $"
)
_COMPLEMENT = re.compile(
    r"(?:(?:,|@|(?:(?:points? )?of my )?willpower|points?|wp|it|true|now|please|then|here|instead"
    r"|this (?:turn|round|time|1)|this(?= $)|for now|for control(?: of john)?|as it is|as is|by 1"
    r"|on (?:it|(?:the|this) roll)|(?:with|using|to|and) (?:my )?@|job|ability"
    r"|(?:for|as) (?:intern \d(?: s)?|their|the|my)(?: passion| talent)?|is my (?:move|choice)) )*"
)
_EFFECT = (
    "(?:keep|leav|sav|conserv|preserv|giv|mak|secur|ensur|guarantee|improv|advanc|hop|aim|us"
    "|match|help|balanc|maximi[sz]|turn|let|get)"
)
_COURTESY = re.compile(
    r"(?:good luck|thanks|i hope (?:it|this|that) (?:is correct|helps)"
    r"|let me know if you need (?:anything else|more help)) "
)
_REASON = re.compile(
    r"(?:because|since|as|to|so (?:that|as|i can|we can)|in order|which|reason|reasoning|rationale"
    r"|explanation|(?:(?:this|that|it) (?:way |bid |move |job |lead )?)?"
    rf"(?:{_EFFECT}(?:es|s|ing)|(?:will|should) {_EFFECT}e?)|(?:this|that) way"
    r"|(?:this|that|it)(?: is|'s) (?:my|our|the best|the safest|enough|worth|safe|a good|a safe)"
    r"|i have|i need|i (?:want|need) (?:control|to win)|my|your|step|penalty|(?:a )?skill"
    r"|\d+ (?:willpower )?(?:left|remain\w*)) "
)
_TAKING_BACK = re.compile(
    r"\?|~|\b(?:or|but|however|though|although|yet|wait|actually|instead|rather|no(?= [.,;!¶]| $)"
    r"|nope|hmm+|oops|sorry|scratch|ignore|disregard|forget|cancel\w*|undo|retract\w*|withdraw\w*"
    r"|mind|kidding|joke|mistake|typo|wrong|bad|worse|worst|too|correction|reconsider\w*|rethink"
    r"|second thoughts?|chang\w+|switch\w*|revis\w+|better|else|other(?= \d| [.,;!¶]| $)|another"
    r"|higher|lower|(?:it|that|them) \d+|(?:1|2|3) (?:more|less|fewer)|double|pass|skip|fold"
    r"|nothing|if|unless|provided|as long as|maybe|perhaps|at (?:least|most)|example|doubts?"
    r"|was|would have|refuse|decline|illegal|(?:make|take) (?:it|that) back)\b"
)
_DENIAL = re.compile(r"\b(?:not|never|cannot|dont|wont|cant)\b|n't")
# Beside one of these words a number is a fact about the game, and not a second choice.
_FACT = re.compile(
    r"\b(?:have|has|my|of|voice|intern|level|step|needs?|keeps?|keeping|sav(?:e|es|ing)"
    r"|leav(?:e|es|ing)(?: me)?(?: with)?|penalty|this|reach|a)(?: only| just)? \d+\b"
    r"|\d+ (?:willpower )?(?:left|remain\w*|in reserve)"
)


class UnclearReplyError(JohnvilleError):
    """The message tells the author what was wrong, and never quotes the reply."""


def plain_move(text: str, moves: Sequence[Move]) -> str:
    """The name of the move that `text` makes. It names no other, and takes nothing back."""
    mentions, words = _mentions(text, moves)
    if not mentions:
        mentions, words = _lone_number(words, moves)
    # Two leads can read alike, so a phrase may only narrow the moves down.
    name = only((mentions and set.intersection(*mentions)) or set().union(*mentions))
    places = [found.start() for found in re.finditer("@", words)][-_MOST_MENTIONS:]
    if not any(_commits(words[:x]) and _leaves_standing(words[x + 2 :]) for x in places):
        raise no_commitment()
    return name


def introduces(text: str) -> bool:
    """Whether an answer that comes straight after `text` is given as the writer's own."""
    lines = text.rstrip(" \t$*`").removesuffix("\\(")
    earlier, _, line = lines.rpartition("\n")
    if words := _words(line):
        clause = _NEW_START.split(f" {words}")[-1].lstrip()
        sentence = re.split("[.!] ", words)[-1]
        return bool(_LEAD_IN.fullmatch(clause)) and not _SUPPOSING.search(sentence)
    heading = re.sub(r"```\w*|[*_]", "", earlier).rstrip().rpartition("\n")[2]
    clause = re.split("[.,;!?] ", _words(heading))[-1]
    return not (heading.endswith(":") and _DISOWNING.search(clause))


def upholds(text: str, name: str, moves: Sequence[Move]) -> bool:
    """Whether the move `name` still stands, with `text` after it."""
    mentions, words = _mentions(text, moves)
    return all(name in each for each in mentions) and _leaves_standing(words)


def only(names: set[str]) -> str:
    if len(names) != 1:
        raise UnclearReplyError(
            f"That reply names {'more than one' if names else 'no legal'} move."
        )
    return next(iter(names))


def no_commitment() -> UnclearReplyError:
    return UnclearReplyError("That reply does not plainly commit to its move.")


def _words(text: str) -> str:
    """Lower-case words, numerals and signs, with a space after each."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    plain = plain.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").replace("\N{MINUS SIGN}", "-")
    plain = re.sub(r"(?<=\d)'s", " s", plain)
    return "".join(f"{_SAME.get(x, x)} " for x in _TOKEN.findall(_MARKUP.sub(" ", plain)))


def _mentions(text: str, moves: Sequence[Move]) -> tuple[list[set[str]], str]:
    """The moves that each phrase found could mean, and the words with an @ for each phrase."""
    owners = defaultdict(set)
    for move in moves:
        for phrase in _phrases(move):
            owners[phrase].add(move.name)
    mentions, words = [], _words(text)
    # Longest first, and each match is blanked, so that "Animal Handling" is not also "Handling".
    for phrase in sorted(owners, key=len, reverse=True):
        words, count = _pattern(phrase).subn("@ ", words)
        if count:
            mentions.append(owners[phrase])
    return mentions, words


def _lone_number(words: str, moves: Sequence[Move]) -> tuple[list[set[str]], str]:
    """`3` is a bid of 3. The number of a list's first item is not."""
    found = re.fullmatch(r"(\D*?)(?<!\S)(\d+) ((?:[.!¶] )*|(?:[(,]|willpower|because) .*)", words)
    if not found:
        return [], words
    before, number, after = found.groups()
    names = {move.name for move in moves if move.name.partition("_")[2] == number}
    # In a menu, "I take one" may be any one.
    if any(move.meaning for move in moves) and before.strip("¶ "):
        return [], words
    return [names], f"{before}@ {after}"


@lru_cache(maxsize=4096)
def _phrases(move: Move) -> tuple[str, ...]:
    texts = (move.name, move.meaning, f"{move.name} {move.meaning}", *move.aliases)
    phrases = (_words(text).strip(" .!;") for text in texts)
    return tuple(filter(None, phrases))


@lru_cache(maxsize=4096)
def _pattern(phrase: str) -> re.Pattern[str]:
    words = phrase.split()
    joined = _FILLER.join(map(re.escape, words))
    if len(words) > 1:
        return re.compile(rf"(?<!\S){joined} ")
    # A lone word counts only where it ends its clause: "to avoid a Strike" is not `avoid`.
    # Nor is "I'm down" a roll down.
    purpose = "to (?:[a-z]|@)|for (?:intern|now)|as |by 1 |this (?:turn|round|time) |job "
    return re.compile(
        rf"(?<!\S)(?<!'m )(?<!'re )(?<! am )(?<! are ){joined} (?={_ENDS_CLAUSE}|{purpose})"
    )


def _commits(before: str) -> bool:
    """Whether the words before a move say that the writer makes it."""
    before = before.lstrip("¶ ")
    if _LEAD_IN.fullmatch(before):
        return True
    starts = [found.end() for found in _NEW_START.finditer(before)][-1:]
    if grounds := _GROUNDS.match(before, *starts):
        starts.append(grounds.end())
    if not starts or _SUPPOSING.search(reasoning := before[: starts[-1]]):
        return False
    # Only a conclusion counts. A move in a sentence of its own may be a quotation, or a memory.
    is_conclusion = not reasoning.endswith((". ", "! ", "¶ "))
    return is_conclusion and bool(_LEAD_IN.fullmatch(before, starts[-1]))


def _leaves_standing(after: str) -> bool:
    """Whether the words after a move only complete it, or give reasons for it."""
    for number, sentence in enumerate(re.split(r"(?<!\S)[.!;(¶] ", after)):
        # Later on, "it" and "this" start a reason, and do not complete the move.
        if number and _REASON.match(sentence):
            rest = sentence
        else:
            complement = _COMPLEMENT.match(sentence)
            rest = sentence[complement.end() if complement else 0 :]
        if not rest or _COURTESY.fullmatch(rest):
            continue
        if not _REASON.match(rest) or _TAKING_BACK.search(rest):
            return False
        if re.search(r"(?<!\S)-?\d", _FACT.sub("", rest)):
            return False
        if _DENIAL.search(rest) and ("@" in rest or not rest.startswith(("because ", "since "))):
            return False
    return True
