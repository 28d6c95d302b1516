"""Chess960. Positions are X-FEN, and the king castles by taking its rook, as in "b1a1"."""

import itertools
from typing import Any, ClassVar

from bestmove.reference.rules import Checks
from bestmove.reference.twins.chess import Chess, Position, State, require

STARTS: list[dict[str, Any]] = [
    {"options": {"start": 0}},
    {"position": "rk4r1/1pp2pp1/2n3b1/p6p/P6P/2B3N1/1PP2PP1/RK4R1 w KQkq - 0 12"},
    {"position": "1r3kr1/8/8/8/8/8/8/1R4KR w KQkq - 0 1"},  # the pieces swap, or one stays put
    {"position": "r1r1k1rr/8/8/8/8/8/8/qR2K1RR w GBgc - 0 1"},  # inner rooks, and one that shields
    {"options": {"start": 959}},
]


def back_rank(number: int) -> str:
    """By Scharnagl's numbering."""
    number, light = divmod(number, 4)
    number, dark = divmod(number, 4)
    knights, queen = divmod(number, 6)
    pieces = list("rkr")
    for place in list(itertools.combinations(range(5), 2))[knights]:
        pieces.insert(place, "n")
    pieces.insert(queen, "q")
    for file in sorted([2 * light + 1, 2 * dark]):
        pieces.insert(file, "b")
    return "".join(pieces)


class Chess960(Chess):
    name = "chess960"
    option_ranges: ClassVar = {"start": range(960)}
    checks = Checks(80, 60_000, STARTS, blunder=300)

    def __init__(self, start: int = 518) -> None:
        self.pieces = back_rank(start)

    def start(self) -> State:
        return self.read(f"{self.pieces}/pppppppp/8/8/8/8/PPPPPPPP/{self.pieces.upper()} w KQkq")

    def check_castlings(self, letters: str, castlings: set[str]) -> None:
        wings = {(move[:2], move[2:] > move[:2]) for move in castlings}
        require(len(wings) == len(castlings), "Only one rook on a wing may castle.")

    def spellings(self, position: Position) -> dict[str, str]:
        return {}
