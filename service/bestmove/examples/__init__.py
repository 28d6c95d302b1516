"""Games written in Python, to search as they are or to copy from."""

import importlib
from typing import TYPE_CHECKING

from bestmove.examples.kalah import Kalah
from bestmove.examples.nim import Nim

if TYPE_CHECKING:
    from bestmove.examples.backgammon import Backgammon
    from bestmove.examples.breakthrough import Breakthrough
    from bestmove.examples.draughts import Draughts
    from bestmove.examples.hex import Hex
    from bestmove.examples.mancala import Mancala
    from bestmove.examples.morris import Morris
    from bestmove.examples.pig import Pig
    from bestmove.examples.ultimate import UltimateTicTacToe

__all__ = [
    "Backgammon",
    "Breakthrough",
    "Draughts",
    "Hex",
    "Kalah",
    "Mancala",
    "Morris",
    "Nim",
    "Pig",
    "UltimateTicTacToe",
]

CLASSES = {
    "backgammon": "Backgammon",
    "breakthrough": "Breakthrough",
    "draughts": "Draughts",
    "hex": "Hex",
    "kalah": "Kalah",
    "mancala": "Mancala",
    "morris": "Morris",
    "nim": "Nim",
    "pig": "Pig",
    "ultimate": "UltimateTicTacToe",
}
"""Each example's class, by the name of its game, which is also that of its module."""


def __getattr__(name: str) -> object:
    """A compiled example is imported when it is first asked for, since it needs NumPy."""
    for module, kind in CLASSES.items():
        if kind == name:
            try:
                return getattr(importlib.import_module(f"{__name__}.{module}"), name)
            except ModuleNotFoundError as missing:
                advice = f"{name} needs {missing.name}. Install the extra: bestmove[numba]."
                raise ImportError(advice) from None
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
