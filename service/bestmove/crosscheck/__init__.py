"""Checks the C++ core against the reference. A case is a batch row: a request, and its `game`."""
