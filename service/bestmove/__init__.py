"""The best move in a game tree or a game position, its value, and the comparisons it took."""

from bestmove import reference
from bestmove.errors import Error

__all__ = ["Error", "reference"]
