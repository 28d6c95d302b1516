"""The speed and the reach of single searches."""
