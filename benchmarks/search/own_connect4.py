"""Connect Four as a user would write it. A column is 7 bits, from the bottom, with one unused."""

import bestmove

BOTTOM = [1 << 7 * column for column in range(7)]
FULL = sum(BOTTOM) * 0b111111


def has_four(stones: int) -> bool:
    for step in (1, 6, 7, 8):
        pairs = stones & stones >> step
        if pairs & pairs >> 2 * step:
            return True
    return False


@bestmove.compiled
class ConnectFour(bestmove.Game):
    """A state is the mover's stones, all the stones, and the mover. A move is a column, from 1."""

    win_value = 1

    def start(self):
        return 0, 0, 0

    def to_move(self, state):
        return state[2]

    def moves(self, state):
        for column in (4, 3, 5, 2, 6, 1, 7):
            if not state[1] & BOTTOM[column - 1] << 5:
                yield column

    def play(self, state, move):
        mine, stones, player = state
        return stones ^ mine, stones | stones + BOTTOM[move - 1], 1 - player

    def outcome(self, state):
        mine, stones, player = state
        if has_four(stones ^ mine):
            return 1 if player else -1
        return 0 if stones == FULL else None
