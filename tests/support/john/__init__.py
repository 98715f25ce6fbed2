"""Helpers that know the rules of Everyone is John."""
