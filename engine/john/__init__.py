"""Everyone is John: the referee, the simulated GM, and what each Voice may know."""
