"""All that needs torch: the `VecEnv`, and self-play. It comes with the `train` extra."""
