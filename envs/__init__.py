"""The games as environments: `john_v0` has `env`, `parallel_env`, `batch_env`, `text_env`."""
