"""The bots that fill empty seats: how well they play, and how they talk."""
