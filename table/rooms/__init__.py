"""A room, its people and its commands. It has no clock, disk or socket."""
