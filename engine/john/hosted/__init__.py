"""Everyone is John under a person's rulings."""
