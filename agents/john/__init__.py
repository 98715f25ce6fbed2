"""The scripted players of Everyone is John."""

from johnville.agents.john import heuristic, naive
from johnville.agents.scripted import Scripts

SCRIPTS = Scripts(naive=naive.script, heuristic=heuristic.script, style=heuristic.Style)
