"""Finds a game's twin, and the state that a request describes."""

import importlib
import inspect
import re

from bestmove.errors import IllegalMoveError, InvalidRequestError, UnknownGameError
from bestmove.games.requests import Moves, PositionRequest
from bestmove.reference.rules import Rules, State
from bestmove.validation import suggest

NAMES = ["checkers", "chess", "connect4", "mnk", "othello", "tictactoe"]


def find_twin(game: str, options: dict[str, int] | None = None) -> Rules:
    if game not in NAMES:
        raise UnknownGameError(f'The reference has no game "{game}". {suggest(game, NAMES)}')
    module = importlib.import_module(f"bestmove.reference.{game}")
    twin = next(
        kind
        for kind in vars(module).values()
        if hasattr(kind, "utility") and kind.__module__ == module.__name__
    )
    known = inspect.signature(twin).parameters
    for name in options or {}:
        if name not in known:
            raise InvalidRequestError(f'Unknown option "{name}". {suggest(name, known)}', "options")
    rules: Rules = twin(**options or {})
    return rules


def set_up(rules: Rules, request: PositionRequest) -> State:
    """The state after the request's moves."""
    state = rules.read(request.position) if isinstance(request.position, str) else rules.start()
    for word in words(request.moves):
        while word:
            move, word = take_move(word, rules.moves(state), "moves")
            state = rules.play(state, move)
    return state


def words(moves: Moves | None) -> list[str]:
    if isinstance(moves, str):
        return re.findall(r"[^\s,;]+", moves)
    return [str(move) for move in moves or []]


def take_move(word: str, legal: list[str], field: str) -> tuple[str, str]:
    """The legal move that starts a word such as "f5d6c3", and the rest of the word."""
    for move in sorted(legal, key=len, reverse=True):
        if word.lower().startswith(move.lower()):
            return move, word[len(move) :]
    if legal == ["pass"]:
        return "pass", word
    advice = f"Choose from: {', '.join(legal)}." if legal else "The game is over."
    raise IllegalMoveError(f'"{word[:100]}" is not a legal move. {advice}', field)
