"""Ataxx, on bitboards. A row is 8 bits, of which the last is unused."""

import bestmove

CELLS = [8 * row + column for row in range(7) for column in range(7)]
FULL = sum(1 << cell for cell in CELLS)
PASS = -1, -1


def at_distance(cell, distance):
    return [
        other
        for other in CELLS
        if max(abs(other // 8 - cell // 8), abs(other % 8 - cell % 8)) == distance
    ]


NEAR = [sum(1 << other for other in at_distance(cell, 1)) for cell in range(56)]
FAR = [at_distance(cell, 2) for cell in range(56)]


def count(stones):
    total = 0
    while stones:
        stones &= stones - 1
        total += 1
    return total


@bestmove.compiled
class Ataxx(bestmove.Game):
    """Ataxx: grow a stone next to your own, or jump one two cells, and turn its new neighbours.

    The game ends when the board is full or a side has no stones, and the larger side wins. A state
    is x's stones, o's, and the mover. A move is from a cell to a cell, which are the same to grow.
    """

    win_value = 1
    draw_plies = 100

    def start(self):
        return 1 | 1 << 54, 1 << 6 | 1 << 48, 0

    def to_move(self, state):
        return state[2]

    def moves(self, state):
        mine, taken = state[state[2]], state[0] | state[1]
        moves = [(cell, cell) for cell in CELLS if NEAR[cell] & mine and not taken >> cell & 1]
        for cell in CELLS:
            if mine >> cell & 1:
                for target in FAR[cell]:
                    if not taken >> target & 1:
                        moves.append((cell, target))
        return moves or [PASS]

    def play(self, state, move):
        player, (origin, target) = state[2], move
        mine, theirs = state[player], state[1 - player]
        if move != PASS:
            turned = theirs & NEAR[target]
            mine, theirs = mine & ~(1 << origin) | 1 << target | turned, theirs ^ turned
        return (theirs, mine, 0) if player else (mine, theirs, 1)

    def outcome(self, state):
        x, o, _ = state
        if x and o and x | o != FULL:
            return None
        return 1 if count(x) > count(o) else -1

    def is_progress(self, state, move):
        return move != PASS and move[0] == move[1]
