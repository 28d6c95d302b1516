"""The textbook algorithms in pure Python. They share no code with the core, which they check."""

from bestmove.reference.games import search

__all__ = ["search"]
