"""One game in a room: its story, its screens and its GM's console."""
