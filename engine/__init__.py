"""The rules of the games, and what they share: dice, sealed rounds and events."""
