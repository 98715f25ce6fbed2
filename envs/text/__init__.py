"""A game in words: the text environment, its prompts, and the reading of replies."""
