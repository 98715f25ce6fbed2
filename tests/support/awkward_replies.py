"""Replies such as models write, each with the move that it makes. They are model-labelled.

Under `None` are those that must be asked for again.
"""

from johnville.envs.internville import wording as internville
from johnville.envs.john import wording as john
from johnville.envs.text.prompts import Move


def _moves(wording, *names):
    return [Move(name, aliases=wording.aliases(name)) for name in names]


def _lead(slot, text, notes):
    name = f"follow_{slot}"
    return Move(name, f"{text} ({notes})", (*john.aliases(name), text))


def _job(name, text, ability):
    return Move(name, f"{text} ({ability})", (*internville.aliases(name), text, ability))


_ABILITIES = ("Alchemy", "Animal Handling", "Archery", "Baking")

MOVES = {
    "bid": _moves(john, *(f"bid_{x}" for x in range(8))),
    "spend": _moves(john, *(f"spend_{x}" for x in range(5))),
    "build": _moves(john, *(f"skills_{x}_level_{y}" for x in (2, 3) for y in (1, 2, 3))),
    "lead": [
        *_moves(john, "move_on"),
        _lead(0, "put soup on a stick", "your obsession, step 1 of 2; a skill you have"),
        _lead(1, "phone St. Paul", "Annexing St. Paul, step 1 of 3; a skill you lack"),
        _lead(2, "say no to a third helping", "Being polite, step 1 of 1; a skill you lack"),
    ],
    "eagerness": _moves(internville, *(f"eagerness_{x}" for x in range(4))),
    "job": [
        *_moves(internville, "hang_back"),
        _job("job_0", "pin the rat king's cloak to a cheese", "Archery"),
        _job("job_1", "buy off the peasantry with crumpets", "Baking"),
        _job("job_2", "tickle the royal guard", "Animal Handling"),
        _job("avoid", "borrow the scabbard", "Sneaking"),
    ],
    "adjust": _moves(internville, "keep_roll", "roll_up", "roll_down"),
    "setback": _moves(internville, "erase_tick", "take_weakness", "take_strike"),
    "passion": [Move(f"passion_{x}", name) for x, name in enumerate(_ABILITIES)],
    "talent": [Move(f"talent_{x}", name) for x, name in enumerate(_ABILITIES)],
}

_WEIGHING = "I could bid 5, or bid 1. Neither feels right.\n"

REPLIES = {
    ("bid", "bid_3"): [
        _WEIGHING + r"\boxed{3}",
        _WEIGHING + r"The final answer is $\boxed{\text{bid 3}}$.",
        _WEIGHING + "\\[\n\\boxed{bid\\_3}\n\\]",
        _WEIGHING + "<answer>bid 3</answer>",
        _WEIGHING + "<answer>\nbid 3\n</answer>",
        _WEIGHING + "[bid 3]",
        _WEIGHING + "So I choose [bid 3].",
        _WEIGHING + "**Final Answer:**\nbid 3",
        _WEIGHING + "### Final Answer\n\n**bid 3**",
        _WEIGHING + "**Final Answer:**\n```\nbid 3\n```",
        _WEIGHING + "**Final Answer**\n\\boxed{3}",
        _WEIGHING + "Move: bid 3",
        _WEIGHING + "I can't afford more, so here goes:\nMove: bid 3",
        _WEIGHING + '```json\n{"move": "bid 3"}\n```',
        "[Reasoning]\nI expect a bid of \\boxed{2}, so let me weigh my options:\nMove: bid 3",
        "Bid 5 is steep. Final answer: bid 3",
        "[bid 5] is tempting, and so is [bid 1].\r\nMove: bid 3\r\n",
        "Move: bid 5\nWait, that is too much.\nFinal answer: bid 3",
        "Move: bid 3 (keeps 4 in reserve)",
        "Move: 3 (4 left)",
        "Move: bid 3\n\nThis keeps enough Willpower for later.",
        "Move: bid 3\nReason: I have the skill for the next step.",
        '{"move": "bid 3", "alternative": "bid 5"}',
        '{"rejected": {"move": "bid 5"}, "move": "bid 3", "rival_bid": 2}',
        '{"bid": 3, "expected_rival_bid": 2}',
        '{"move": {"type": "bid", "amount": 3}}',
        '{"name": "bid", "arguments": {"amount": 3}}',
        '{"response": {"Move": "Bid 3"}}',
        '{"move": 3}',
        "{'move': 'bid 3'}",
        "[THINK]I could bid 5.[/THINK]bid 3",
        "<thinking>Move: bid 5</thinking>\nbid 3",
        "I could bid 5.\n</think>\n\nbid 3",
        "<|channel|>analysis<|message|>Bid 5?<|end|><|channel|>final<|message|>bid 3<|return|>",
        "bid 3<|im_end|>",
        "<move>bid_3</move>\n<reason>Bid 5 is too much.</reason>",
        "I bid 3 Willpower for control of John.",
        "Okay, I'm bidding 3.",
        "Since the soup is mine, I will bid 3.",
        "The soup is on offer. So I bid 3 because I don't want to lose it.",
        'Sure! Here it is:\n{"move": "bid 3"}\nLet me know if you need anything else.',
        "Final answer: bid 3. I hope it is correct.",
        "\N{FULLWIDTH DIGIT THREE}",
    ],
    ("bid", "bid_0"): [
        "[THINK]I could bid 5.[/THINK]I pass.",
        "I bid nothing.",
        "Pass",
    ],
    ("bid", None): [
        "I could bid 5. That is too expensive, so I pass.",
        "voice_1 will probably bid 3, so I'll pass.",
        "I refuse to bid 5.",
        "Move: bid 5\nWait, that is too much. I will bid 3 instead.",
        "Move: bid 5\nOn second thought, that is reckless.",
        "Move: bid 5\nThat is more than I can spare.",
        "Move: bid 5\nNein, lieber drei.",
        "Move: bid 5 (just kidding)",
        "Move: bid 5. Make it 3.",
        "<answer>bid 5</answer> No, less.",
        r"\boxed{5} would be too much.",
        r"I would never play \boxed{5}",
        "voice_1 will probably [bid 5].",
        "An example of a bad reply:\nMove: bid 5",
        '{"move": "bid 5"}\nActually, I would sooner sit this out.',
        '{"move": "bid 5", "note": "Wait, make that three."}',
        '{"move": "bid 5", "amount": 3}',
        '{"move": null, "considered": "bid 5"}',
        '{"rival": {"move": "bid 5"}}',
        "voice_1 bids 3.",
        "Last round I bid 4.",
        "Last round I had plenty, so I bid 4.",
        "If voice_1 is broke, I bid 1.",
        "I bid 2 unless John is asleep.",
        "The highest bid is 4.",
        "I could bid 5.",
        "It would be foolish to bid 7.",
        "I'd bid 5, but I am saving up.",
        "I will bid 5 next round.",
        "Here is what I won't do: bid 5",
        'voice_1 said "I am rich. I bid 6."',
        "~~bid 5~~",
        "\N{CROSS MARK} bid 5",
        "bid 3+",
        "1. I have some Willpower to think about",
        "[THINK]I will bid 5.",
        "Legal moves: bid 0, bid 1, bid 2",
        "Move: bid 9",
        'voice_2 mutters something. "I will bid 6."',
        "Tomorrow is another day. I will bid 7 then.",
        "Move: bid 5\nLet me think about that again.",
        "Here is how the first auction went.\nI bid 4.",
    ],
    ("spend", "spend_2"): [
        "I spend 2 Willpower on the roll.",
        "The roll needs 3, so I spend two.",
        "Spend 1 is a gamble.\nAnswer: 2",
        '{"action": "spend", "amount": 2, "otherwise": "spend 0"}',
    ],
    ("spend", "spend_0"): ["I spend nothing.", "I'll spend no Willpower."],
    ("spend", None): [
        "There is little reason to spend 2.",
        "To be sure I would have to spend 4. I'll trust the die.",
        "I need a 3.",
        "bid 2",
    ],
    ("build", "skills_3_level_2"): [
        "skills 3 level 2",
        "I'll take three skills and level 2.",
        "3 skills, level 2",
        '{"skills": 3, "level": 2}',
        "Skills 2 level 1 is dull.\n<answer>skills_3_level_2</answer>",
    ],
    ("build", None): ["3", "level 2", "Only a fool takes 3 skills level 3."],
    ("lead", "follow_0"): [
        "Put soup on a stick!",
        "John will put soup on a stick.",
        "follow 0: put soup on a stick (your obsession, step 1 of 2; a skill you have)",
        "I follow lead 0 because it is my obsession.",
        "Lead 1 helps a rival.\n**Move:** follow 0",
    ],
    ("lead", "follow_1"): ["Phone St. Paul.", r"\boxed{follow 1}"],
    ("lead", "follow_2"): ["say no to a third helping", "Move: Say no to a third helping."],
    ("lead", "move_on"): ["John moves on.", "None of these is mine, so I move on."],
    ("lead", None): [
        "Lead 1 belongs to a rival.",
        "I hate to move on.",
        "Somebody else can phone St. Paul.",
        "follow 1: put soup on a stick",
        "Move: follow 1\nHmm, that helps voice_2.",
        "Answer: None",
        "I take one.",
        "My rival's plan is obvious.\nPhone St. Paul.",
    ],
    ("eagerness", "eagerness_3"): [
        "My eagerness is 3.",
        "Eagerness: 3",
        "I bid 3 to go first.",
        "Eagerness 0 wastes my Training.\n[eagerness 3]",
    ],
    ("eagerness", None): ["intern_2 should bid 3.", "Eagerness 3 would be rude."],
    ("job", "job_0"): [
        "job 0 (Archery)",
        "I try Archery.",
        "I'll use Archery to pin the rat king's cloak to a cheese.",
        "I will pin the rat king\N{RIGHT SINGLE QUOTATION MARK}s cloak to a cheese.",
        '{"move": "job 0", "backup": "hang back"}',
        "Baking is risky.\n\n**Final Answer:**\n\nArchery",
    ],
    ("job", "avoid"): ["I avoid the encounter.", "Sneaking"],
    ("job", "hang_back"): ["I'll hang back this turn.", "I pass."],
    ("job", None): [
        "I am terrible at Archery.",
        "My Weakness is Baking.",
        "Anything but Baking.",
        "I'll leave job 1 for intern_2.",
        "I pass on Archery.",
        "It is a bad time to hang back.",
        "Action: job 2\nOops, that one is barred.",
        "None",
    ],
    ("adjust", "roll_up"): ["I move it up.", "Roll up, to succeed.", "Up by 1", "[roll up]"],
    ("adjust", "keep_roll"): ["I'll keep the roll.", "Keep it."],
    ("adjust", None): ["I give up.", "It is pointless to roll down.", "What's up", "I'm down"],
    ("setback", "take_weakness"): [
        "I take a Weakness.",
        "A Strike is dangerous.\nDecision: take weakness",
    ],
    ("setback", "erase_tick"): ["I'll erase a tick.", '{"choice": "erase_tick"}'],
    ("setback", None): [
        "I must avoid a Strike.",
        "Anything except a Weakness.",
        "I would hate to lose my tick.",
    ],
    ("passion", "passion_1"): [
        "I pick Animal Handling for intern_3.",
        "I choose Animal Handling as their Passion.",
        "passion 1: Animal Handling",
    ],
    ("passion", None): ["My own Passion is Baking.", "Something that starts with A"],
    ("talent", "talent_3"): [
        "Baking",
        "Talent: Baking",
        "Archery is too plain.\n<answer>Baking</answer>",
    ],
    ("talent", None): ["Their Passion is already Archery.", "talent 1: Baking"],
}
