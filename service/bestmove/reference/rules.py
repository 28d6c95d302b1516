"""What the reference needs to know of a game."""

from typing import Any, Protocol

State = Any


class Rules(Protocol):
    """A game's plain twin. States are immutable, and carry the history that draw rules need."""

    def start(self) -> State: ...

    def read(self, text: str) -> State: ...

    def write(self, state: State) -> str: ...

    def to_move(self, state: State) -> str: ...

    def moves(self, state: State) -> list[str]:
        """The legal moves in their published order. There are none once the game is over."""

    def play(self, state: State, move: str) -> State: ...

    def utility(self, state: State, plies: int) -> float:
        """A finished game's value for the side to move, `plies` below the root."""

    def estimate(self, state: State) -> float:
        """The value at the depth limit, for the side to move."""

    def can_claim_draw(self, state: State) -> bool: ...
