"""The table: rooms in which people and bots play together, in a browser or a terminal."""
