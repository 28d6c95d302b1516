"""Matches at equal time against other engines."""
