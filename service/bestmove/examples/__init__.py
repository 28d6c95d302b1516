"""Games written in Python, to search as they are or to copy from."""

from bestmove.examples.kalah import Kalah
from bestmove.examples.nim import Nim

__all__ = ["Kalah", "Nim"]

CLASSES = {"kalah": "Kalah", "nim": "Nim"}
"""Each example's class, by the name of its game, which is also that of its module."""
