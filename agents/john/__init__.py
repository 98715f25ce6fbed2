"""The scripted players of Everyone is John, and the solver of its small preset."""

from johnville.agents.john import heuristic, naive
from johnville.agents.john.cfr import CfrAgent
from johnville.agents.scripted import Scripts

SCRIPTS = Scripts(
    naive=naive.script, heuristic=heuristic.script, style=heuristic.Style, solvers={"cfr": CfrAgent}
)
