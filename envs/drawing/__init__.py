"""Pictures of a game: a frame for `rgb_array`, and a GIF of a record. They know no game's rules."""
