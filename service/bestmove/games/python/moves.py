"""Reads moves by a Python game's own methods. The core and the reference call this."""

from typing import Any

from bestmove.protocol import Game, takes


def name_of(game: Game[Any, Any], state: Any, text: str) -> str:
    """What `write_move` calls the move that `text` means. Raises ValueError with the reason."""
    return game.write_move(state, game.read_move(state, text)) if takes(game.read_move, 2) else text


def split(game: Game[Any, Any], transcript: str) -> list[str] | None:
    return game.split_transcript(transcript) if takes(game.split_transcript, 1) else None
