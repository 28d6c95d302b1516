"""Reads moves by a Python game's own methods. The core and the reference call this."""

import inspect
from typing import Any

from bestmove.protocol import Game


def name_of(game: Game[Any, Any], state: Any, text: str) -> str:
    """What `write_move` calls the move that `text` means. Raises ValueError with the reason."""
    # A game may have a method of this name for another purpose.
    if not callable(game.read_move) or len(inspect.signature(game.read_move).parameters) != 2:
        return text
    return game.write_move(state, game.read_move(state, text))
