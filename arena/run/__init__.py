"""Playing a plan of matchups: its entrants, its workers and its checkpoint."""
