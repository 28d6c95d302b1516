"""Games written for other libraries, unchanged. Neither library is imported until it is needed."""

from bestmove.adapters.easy_ai import EasyAIGame
from bestmove.adapters.open_spiel import OpenSpielGame

__all__ = ["EasyAIGame", "OpenSpielGame"]
