"""Training runs that are gathered over their seeds. Only `plot.py` needs the `plot` extra."""
