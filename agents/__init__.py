"""Players for any seat. `load` finds one by name, run folder or `module:attribute`."""

from johnville.agents.base import Agent
from johnville.agents.catalogue import load, names
from johnville.agents.memory import Recurrent
from johnville.agents.player import Player

__all__ = ["Agent", "Player", "Recurrent", "load", "names"]
