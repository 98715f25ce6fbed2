"""Rooms while a server runs, with their bots and timers. Nothing here knows of HTTP."""
