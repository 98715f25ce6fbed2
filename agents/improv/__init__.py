"""What a bot says that it does, in a scene that a person made up."""
