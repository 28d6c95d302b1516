"""Games whose rules are written elsewhere."""

from functools import partial

from bestmove.adapters import OpenSpielGame
from bestmove.examples import Hex

hex9 = partial(Hex, 9)
lines_of_action = partial(OpenSpielGame, "lines_of_action")
oware = partial(OpenSpielGame, "oware")
