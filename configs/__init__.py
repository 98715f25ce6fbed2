"""The shipped data: scenarios, agents' parameters and training recipes, a folder per game."""

from pathlib import Path

FOLDER = Path(__file__).parent
