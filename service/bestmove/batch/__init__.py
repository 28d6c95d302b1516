"""Evaluating many requests: every row comes back once, in order."""
