"""The game-night server under load, and the strength of its bots."""
