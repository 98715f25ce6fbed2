"""Internville under a person's rulings."""
