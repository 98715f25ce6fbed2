"""What only maintainers run. None of it is in the wheel. A file per command, as in scripts/."""
