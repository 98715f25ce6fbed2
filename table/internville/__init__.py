"""Internville at the table."""
