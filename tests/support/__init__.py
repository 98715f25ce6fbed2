"""What the tests share. All that knows a game by name is in `games` or that game's folder."""
