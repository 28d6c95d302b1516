"""Mancala: Kalah's own methods, compiled."""

from bestmove.examples.kalah import Kalah
from bestmove.protocol import compiled


@compiled
class Mancala(Kalah):
    __doc__ = f"Mancala, by the rules of {Kalah.__doc__}"

    model = "mancala.model"
