import bestmove

CELLS = ["a1", "b1", "a2", "b2"]


class Gridded(bestmove.Game):
    """Four cells are filled by X, O, O and X, and the game is drawn."""

    def start(self):
        return "...."

    def to_move(self, state):
        return int(state.count(".") in (2, 3))

    def moves(self, state):
        return [name for name, mark in zip(CELLS, state, strict=True) if mark == "."]

    def play(self, state, move):
        at = CELLS.index(move)
        return state[:at] + "XO"[self.to_move(state)] + state[at + 1 :]

    def outcome(self, state):
        return None if "." in state else 0

    def board(self, state):
        return [state[:2], state[2:]]


class Unrelated(Gridded):
    """Its method `board` has another purpose."""

    def board(self, state, passengers):
        return state, passengers


class Fickle(Gridded):
    """Its board can be read only at the start."""

    def board(self, state):
        return super().board(state.replace("X", "K"))
