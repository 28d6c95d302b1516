"""The twin of any game written in Python: the same rules, without the core."""

import math
from typing import Any

from bestmove.games.python.custom import Custom
from bestmove.reference.rules import Rules, State, Wins


class CustomTwin(Rules):
    def __init__(self, game: Custom) -> None:
        self.game = game.rules
        self.first = game.start
        self.wins = Wins(game.rules.win_value or math.inf)

    def start(self) -> State:
        return self.first

    def read(self, text: str) -> State:
        return self.game.read_position(text)

    def write(self, state: State) -> str:
        return self.game.write_position(state)

    def to_move(self, state: State) -> str:
        return "xo"[self.game.to_move(state)]

    def moves(self, state: State) -> list[str]:
        return list(self.by_name(state)) if self.game.outcome(state) is None else []

    def play(self, state: State, move: str) -> State:
        return self.game.play(state, self.by_name(state)[move])

    def utility(self, state: State, plies: int) -> float:
        return self.for_mover(state, self.game.outcome(state) or 0)

    def estimate(self, state: State) -> float:
        return self.for_mover(state, self.game.estimate(state))

    def by_name(self, state: State) -> dict[str, Any]:
        return {self.game.write_move(state, move): move for move in self.game.moves(state)}

    def for_mover(self, state: State, value: float) -> float:
        return value if self.to_move(state) == "x" else -value
