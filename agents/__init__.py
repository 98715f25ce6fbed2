"""Players for any seat. `load` finds one by name, run folder or `module:attribute`."""

from johnville.agents.base import Agent
from johnville.agents.catalogue import load, names

__all__ = ["Agent", "load", "names"]
