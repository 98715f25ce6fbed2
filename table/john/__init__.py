"""Everyone is John at the table."""
