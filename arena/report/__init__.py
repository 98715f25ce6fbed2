"""A match as tables of text, as CSV and as a web page."""
