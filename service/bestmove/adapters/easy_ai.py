"""easyAI's games."""

import math
import os
from collections.abc import Callable
from typing import Any

from bestmove.errors import InvalidRequestError
from bestmove.protocol import Game

_INFINITY = 1e100
"""Stands for an infinite scoring, which answers cannot hold."""


class EasyAIGame(Game[Any, Any]):
    """An easyAI `TwoPlayerGame`, from the state that it is in. Its player 1 is "x".

    `scoring` is the value for the current player, as in easyAI. The default is the game's own or,
    failing that, +1 and −1 from its `win` and `lose`. `win_value` is the scoring of a win.
    An infinite scoring is a win, and is worth `win_value` or else 1e100. `model` is a file that
    `train` wrote.
    """

    def __init__(
        self,
        game: Any,
        scoring: Callable[[Any], float] | None = None,
        win_value: float | None = None,
        model: str | os.PathLike[str] | None = None,
    ) -> None:
        self._start, self._adapted = game.copy(), type(game).__name__
        self.model = model
        self.win_value: float = _INFINITY if win_value is None else min(win_value, _INFINITY)
        if scoring is not None:
            self._scoring = scoring
        elif hasattr(game, "scoring"):
            self._scoring = lambda state: state.scoring()
        elif hasattr(game, "win") or hasattr(game, "lose"):
            self._scoring, self.win_value = _won_or_lost, 1
            self.estimate = super().estimate  # type: ignore[method-assign]
        else:
            raise InvalidRequestError(
                f"{type(game).__name__} has no scoring(), win() or lose(): "
                "use bestmove.adapters.EasyAIGame(game, scoring=...).",
                "game",
            )

    def start(self) -> Any:
        return self._start

    def to_move(self, state: Any) -> int:
        return int(state.current_player) - 1

    def moves(self, state: Any) -> list[Any]:
        return list(state.possible_moves())

    def play(self, state: Any, move: Any) -> Any:
        after = state.copy()
        after.make_move(move)
        after.switch_player()
        return after

    def outcome(self, state: Any) -> float | None:
        return self._value(state) if state.is_over() else None

    def estimate(self, state: Any) -> float:
        return self._value(state)

    def _value(self, state: Any) -> float:
        value = float(self._scoring(state))
        if abs(value) >= _INFINITY:
            value = math.copysign(self.win_value, value)
        return value if state.current_player == 1 else -value

    def key(self, state: Any) -> object:
        return state.ttentry() if hasattr(state, "ttentry") else None

    def write_position(self, state: Any) -> str:
        """easyAI has no notation for positions, so this is the game's `ttentry`, or nothing."""
        return str(state.ttentry()) if hasattr(state, "ttentry") else ""


def _won_or_lost(state: Any) -> int:
    if hasattr(state, "win") and state.win():
        return 1
    return -1 if hasattr(state, "lose") and state.lose() else 0
