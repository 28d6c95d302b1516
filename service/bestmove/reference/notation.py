"""Reads a request's position and moves, in the forms that answers use."""

import contextlib
import re

from bestmove.errors import Error, IllegalMoveError, InvalidPositionError
from bestmove.games.notation import moves_text, position_text
from bestmove.games.requests import GameRequest, Moves
from bestmove.reference.rules import Rules, State


def set_up(rules: Rules, request: GameRequest) -> State:
    """The state after the request's moves."""
    text = position_text(request.position)
    state = _read(rules, text) if text else rules.start()
    for word in _words(rules, state, request.moves, "moves"):
        while word:
            move, word = _take_move(rules, state, word, "moves")
            state = rules.play(state, move)
    return state


def moves_to_consider(rules: Rules, state: State, search_moves: Moves | None) -> list[str]:
    """Those of the legal moves that `search_moves` names, or all if it names none."""
    legal, named = rules.moves(state), set()
    for word in _words(rules, state, search_moves, "search_moves") if legal else []:
        while word:
            move, word = _take_move(rules, state, word, "search_moves")
            named.add(move)
    return [move for move in legal if move in named or not named]


def _read(rules: Rules, text: str) -> State:
    try:
        state = rules.read(text)
        rules.moves(state)
    except Error:
        raise
    except (ValueError, LookupError, StopIteration) as fault:
        raise InvalidPositionError(f"The position cannot be read: {fault}", "position") from fault
    return state


def _words(rules: Rules, state: State, moves: Moves | None, field: str) -> list[str]:
    text = moves_text(moves, field)
    if isinstance(text, list):
        return text
    if (words := rules.split(text)) is not None:
        return list(words)
    separators = "".join(set(" \t\r\n,;") - set("".join(rules.moves(state))))
    return [word.strip() for word in re.split(f"[{separators}]", text)]


def _take_move(rules: Rules, state: State, word: str, field: str) -> tuple[str, str]:
    """The legal move that starts a word such as "f5d6c3", and the rest of the word."""
    if word in (legal := rules.moves(state)):
        return word, ""
    with contextlib.suppress(ValueError):
        if legal and (move := rules.name_of(state, word)) in legal:
            return move, ""
    for move in sorted(legal, key=len, reverse=True):
        if word.lower().startswith(move.lower()):
            return move, word[len(move) :]
    if field == "moves" and legal == ["pass"]:
        return "pass", word
    advice = f"Choose from: {', '.join(legal)}." if legal else "The game is over."
    raise IllegalMoveError(f'"{word[:100]}" is not a legal move. {advice}', field)
