"""Games written in Python."""
