"""The server: rooms kept in SQLite, and the pages that show them live."""
