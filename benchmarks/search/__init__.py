"""How good the beliefs are, and how much search adds to its base."""
