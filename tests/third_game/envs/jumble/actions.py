from johnville.engine.jumble.state import BIDDING, COINS
from johnville.envs.core.layout import Actions

ACTIONS = Actions({BIDDING: [f"bid_{amount}" for amount in range(COINS + 1)]})
BID = ACTIONS.names.index("bid_0")
