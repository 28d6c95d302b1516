"""Backgammon against GNU Backgammon, and against the clock."""
