"""What a worker does for the library. Nothing here uses the database."""
