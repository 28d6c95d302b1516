"""The best move in a game tree or a game position, its value, and the comparisons it took."""

from bestmove import adapters, examples, reference
from bestmove.errors import (
    AmbiguousMoveError,
    DamagedDataError,
    Error,
    IllegalMoveError,
    InvalidPositionError,
    InvalidRequestError,
    InvalidTreeError,
    LimitReachedError,
    TooLargeError,
    UnknownFieldError,
    UnknownGameError,
)
from bestmove.games.answers import PositionAnswer, ReviewAnswer, SearchAnswer
from bestmove.games.library import perft, position, review, search
from bestmove.learning.library import match, train
from bestmove.protocol import CHANCE, Game, compiled
from bestmove.trees.answers import TreeAnswer
from bestmove.trees.library import exercises, mark, search_tree

__all__ = [
    "CHANCE",
    "AmbiguousMoveError",
    "DamagedDataError",
    "Error",
    "Game",
    "IllegalMoveError",
    "InvalidPositionError",
    "InvalidRequestError",
    "InvalidTreeError",
    "LimitReachedError",
    "PositionAnswer",
    "ReviewAnswer",
    "SearchAnswer",
    "TooLargeError",
    "TreeAnswer",
    "UnknownFieldError",
    "UnknownGameError",
    "adapters",
    "compiled",
    "examples",
    "exercises",
    "mark",
    "match",
    "perft",
    "position",
    "reference",
    "review",
    "search",
    "search_tree",
    "train",
]
