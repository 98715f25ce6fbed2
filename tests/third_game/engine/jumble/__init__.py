"""A jumble sale. Each buyer secretly collects one kind of thing, and bids for each lot."""
