"""Keeping the events of games in play, and handing exported games to Minari."""
