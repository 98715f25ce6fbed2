"""Matches, statistics and reports. `johnville.arena.match.play_match` is the way in."""
