"""A game under a person's rulings, with no screens: what both games share."""
