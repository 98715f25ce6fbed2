"""A user's agent in a process of its own, for the arena and the table."""
