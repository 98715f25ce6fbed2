"""What every environment is built on: the batched state, its compiled loops, and its layouts."""
