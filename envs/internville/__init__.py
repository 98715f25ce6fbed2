"""Internville as numbers: its actions, observations and rewards."""
