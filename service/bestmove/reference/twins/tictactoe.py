"""Tic-tac-toe: three in a row on three by three."""

from typing import ClassVar

from bestmove.reference.rules import Checks
from bestmove.reference.twins.mnk import Mnk


class TicTacToe(Mnk):
    name = "tictactoe"
    option_ranges: ClassVar = {}
    checks = Checks(1_500, 100_000)

    def __init__(self) -> None:
        super().__init__(width=3, height=3, k=3)
