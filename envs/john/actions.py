"""The actions of Everyone is John."""

from johnville.engine.john.dealing import BUILDS
from johnville.engine.john.rules import TWO_SKILL_WILLPOWER
from johnville.engine.john.state import ACTING, BIDDING, CHOOSING, LEADS, MAX_NAPS, SPENDING
from johnville.envs.core.layout import Actions

MAX_WILLPOWER = TWO_SKILL_WILLPOWER + MAX_NAPS

ACTIONS = Actions(
    {
        BIDDING: [f"bid_{amount}" for amount in range(MAX_WILLPOWER + 1)],
        ACTING: ["move_on", *(f"follow_{slot}" for slot in range(LEADS))],
        SPENDING: [f"spend_{amount}" for amount in range(MAX_WILLPOWER + 1)],
        CHOOSING: [f"skills_{count}_level_{level}" for count, level in BUILDS],
    }
)

BID, MOVE_ON, FOLLOW, SPEND, CHOOSE = map(
    ACTIONS.names.index, ("bid_0", "move_on", "follow_0", "spend_0", "skills_2_level_1")
)
