"""Matches between agents, their statistics, and the speed benchmarks."""
