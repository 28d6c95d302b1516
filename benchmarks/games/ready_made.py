"""Games whose rules are written elsewhere."""

from functools import partial

from bestmove.adapters import OpenSpielGame
from bestmove.examples import Breakthrough, Hex

breakthrough6 = partial(Breakthrough, 6, 6)
hex9 = partial(Hex, 9)
lines_of_action = partial(OpenSpielGame, "lines_of_action")
oware = partial(OpenSpielGame, "oware")
