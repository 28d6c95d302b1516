"""The textbook algorithms in pure Python. They share no code with the core, which they check."""

from bestmove.reference.games import search
from bestmove.reference.trees import search_tree

__all__ = ["search", "search_tree"]
