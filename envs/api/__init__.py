"""The forms in which a game is played: PettingZoo's two APIs, the batch, and a session."""
