"""Measuring whether a scenario makes a good game."""
