"""The twin of any game written in Python: the same rules, interpreted, without the core."""

import dataclasses
import math
from numbers import Real
from typing import Any, NamedTuple

from bestmove.games.python.custom import Custom
from bestmove.games.python.moves import name_of, split
from bestmove.protocol import CHANCE
from bestmove.reference.rules import Rules, Wins


class State(NamedTuple):
    own: Any
    """The game's state."""
    earlier: tuple[object, ...] = ()
    """With `draw_plies`: the identity of each state since the last progress."""
    last_mover: str = "x"


class CustomTwin(Rules):
    def __init__(self, game: Custom) -> None:
        self.game = game.rules
        self.first = game.start
        self.wins = Wins(game.rules.win_value or math.inf)
        most = game.rules.max_value
        bound = float(most) if isinstance(most, Real) else 0
        self.max_value = min(self.wins.least, bound if bound > 0 else math.inf)

    def start(self) -> State:
        return State(self.first)

    def read(self, text: str) -> State:
        return State(self.game.read_position(text))

    def write(self, state: State) -> str:
        return self.game.write_position(state.own)

    def to_move(self, state: State) -> str:
        player = int(self.game.to_move(state.own))
        return state.last_mover if player == CHANCE else "xo"[player]

    def is_chance(self, state: State) -> bool:
        return bool(self.game.to_move(state.own) == CHANCE)

    def rolls(self, state: State) -> list[tuple[str, float]]:
        game, own = self.game, state.own
        rolls = game.moves(own) if self.is_chance(state) and game.outcome(own) is None else []
        return [(game.write_move(own, roll), float(game.probability(own, roll))) for roll in rolls]

    def moves(self, state: State) -> list[str]:
        game, own = self.game, state.own
        moves = game.moves(own) if game.outcome(own) is None else []
        return [game.write_move(own, move) for move in moves]

    def play(self, state: State, move: str) -> State:
        own_move = self.by_name(state.own)[move]
        after = self.game.play(state.own, own_move)
        if not self.game.draw_plies or self.game.is_progress(state.own, own_move):
            return State(after, (), self.to_move(state))
        return State(after, (*state.earlier, self.identity(state)), self.to_move(state))

    def can_claim_draw(self, state: State) -> bool:
        if not self.game.draw_plies or self.game.outcome(state.own) is not None:
            return False
        is_third = state.earlier.count(self.identity(state)) >= 2
        return is_third or len(state.earlier) >= self.game.draw_plies

    def utility(self, state: State, plies: int) -> float:
        return self.for_mover(state, self.game.outcome(state.own) or 0)

    def estimate(self, state: State) -> float:
        return self.for_mover(state, self.game.estimate(state.own))

    def split(self, transcript: str) -> list[str] | None:
        return split(self.game, transcript)

    def name_of(self, state: State, text: str) -> str:
        return name_of(self.game, state.own, text)

    def identity(self, state: State) -> object:
        return self.to_move(state), self.is_chance(state), _comparable(self.game.key(state.own))

    def by_name(self, own: Any) -> dict[str, Any]:
        return {self.game.write_move(own, move): move for move in self.game.moves(own)}

    def for_mover(self, state: State, value: float) -> float:
        return float(value) if self.to_move(state) == "x" else -float(value)


def _comparable(key: Any) -> object:
    """With lists in place of NumPy's arrays, whose `==` gives no single answer."""
    if dataclasses.is_dataclass(key):
        return [_comparable(getattr(key, field.name)) for field in dataclasses.fields(key)]
    if isinstance(key, tuple | list):
        return [*map(_comparable, key)]
    return key.tolist() if hasattr(key, "tolist") else key
