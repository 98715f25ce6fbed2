"""Helpers for the tests of the table."""
