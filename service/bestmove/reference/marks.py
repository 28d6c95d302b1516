"""Whose turn it is in a game of X and O, either of whom may have started."""

from bestmove.errors import InvalidPositionError


def other(mark: str) -> str:
    return "O" if mark == "X" else "X"


def usual_mover(board: str) -> str:
    """The side with fewer stones, and X on a tie."""
    return "O" if board.count("O") < board.count("X") else "X"


def read_mover(text: str) -> tuple[str, str]:
    """The board and the mover, in capitals, from a position such as "XO./.../... o"."""
    board, _, named = text.upper().partition(" ")
    mover = named or usual_mover(board)
    if mover not in ("X", "O") or board.count(other(mover)) - board.count(mover) not in (0, 1):
        raise InvalidPositionError(
            "The mover has as many stones as the other side, or one fewer.", "position"
        )
    return board, mover


def write_mover(board: str, mover: str) -> str:
    return board if mover == usual_mover(board) else f"{board} {mover.lower()}"
