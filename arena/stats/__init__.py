"""From rewards to confidence intervals, ratings and standings."""
