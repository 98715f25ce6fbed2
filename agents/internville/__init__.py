"""The scripted players of Internville, and the exact solver of its small preset."""

from johnville.agents.internville import heuristic, naive
from johnville.agents.internville.adaptive import AdaptiveAgent
from johnville.agents.internville.optimal import OptimalAgent
from johnville.agents.internville.signaller import SignallerAgent
from johnville.agents.scripted import Scripts

SCRIPTS = Scripts(
    naive=naive.script,
    heuristic=heuristic.script,
    style=heuristic.Style,
    solvers={"optimal": OptimalAgent},
    on_heuristic={"signaller": SignallerAgent},
    on_champion={"adaptive": AdaptiveAgent},
)
