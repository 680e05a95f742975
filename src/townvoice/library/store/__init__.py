"""Writes and reads what is stored about a meeting."""
