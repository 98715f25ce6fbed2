"""The games as environments: `john_v0` has `env`, `parallel_env` and `batch_env`."""
