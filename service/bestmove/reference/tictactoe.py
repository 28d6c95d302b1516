"""Tic-tac-toe: three in a row on three by three."""

from bestmove.reference.mnk import Mnk


class TicTacToe(Mnk):
    def __init__(self) -> None:
        super().__init__(width=3, height=3, k=3)
