"""The jumble sale, for the shared adapters."""
