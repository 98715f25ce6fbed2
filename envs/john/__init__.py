"""Everyone is John as numbers: its actions, observations and rewards."""
