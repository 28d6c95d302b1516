"""A game for the tests of records."""

import bestmove


class OddNames(bestmove.Game):
    """Its moves look like all else that a record holds, and it cannot read a position."""

    def start(self):
        return 0

    def to_move(self, state):
        return state % 2

    def moves(self, state):
        return ["(0, 1)", "1-0", "a -> {b}\\", "$2;", "1-1"]

    def play(self, state, move):
        return state + 1

    def outcome(self, state):
        return 0 if state == 6 else None
