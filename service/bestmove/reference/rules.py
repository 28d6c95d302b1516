"""What the reference needs to know of a game, and what the cross-check may know."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple

State = Any


class Wins(NamedTuple):
    """How a game values its wins."""

    least: float = 1
    """A finished game worth this much is simply won. Infinite where every margin counts."""
    faster_is_better: bool = False


class Checks(NamedTuple):
    """How a game is cross-checked. The node limits give each question some tens of milliseconds."""

    reference_nodes: int = 500
    core_nodes: int = 3_000
    starts: Sequence[dict[str, Any]] = ({},)
    """The `options` or the `position` of the random games, in turn."""
    blunder: float | None = None
    """In a game with a selective search: how far below the best move a blunder is."""
    surveyed: dict[str, Any] | None = None
    """Where the games that are searched for blunders start."""
    book_plies: int = 0
    """The book has every position up to so many plies from the start."""


class Rules(ABC):
    """A game's plain twin. States are immutable, and carry the history that draw rules need.

    The game's options are the arguments of its class.
    """

    name: str | None = None
    sides = ("x", "o")
    wins = Wins()
    checks = Checks()
    option_ranges: ClassVar[dict[str, range]] = {}
    """For the options that are no lengths on the board."""
    draw_plies: int | None = None
    """So many reversible plies in a row are a draw that may be claimed."""
    max_value = math.inf
    """With dice: no value is larger in size."""

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def read(self, text: str) -> State: ...

    @abstractmethod
    def write(self, state: State) -> str: ...

    @abstractmethod
    def to_move(self, state: State) -> str: ...

    @abstractmethod
    def moves(self, state: State) -> list[str]:
        """The legal moves in their published order. There are none once the game is over."""

    @abstractmethod
    def play(self, state: State, move: str) -> State: ...

    @abstractmethod
    def utility(self, state: State, plies: int) -> float:
        """A finished game's value for the side to move, `plies` below the root."""

    def estimate(self, state: State) -> float:
        """The value at the depth limit, for the side to move."""
        return 0

    def is_chance(self, state: State) -> bool:
        """Whether dice come next. The moves are then rolls, and `to_move` is who moved last."""
        return False

    def rolls(self, state: State) -> list[tuple[str, float]]:
        """Each with its probability, if dice come next. One may be listed more than once."""
        return []

    def reversible_plies(self, state: State) -> int:
        """The move counter."""
        return 0

    def can_claim_draw(self, state: State) -> bool:
        return False

    def split(self, transcript: str) -> list[str] | None:
        """Its moves, if the game has its own way to separate them."""
        return None

    def name_of(self, state: State, text: str) -> str:
        """The move that a text means, if the game reads other forms. May raise ValueError."""
        return text

    def texts(self, state: State, line: Iterable[str]) -> list[str]:
        """The moves of a line, as people write them."""
        return list(line)

    def is_in_shipped_data(self, state: State) -> bool:
        """Whether the package's book or tables must hold every position that follows."""
        return False

    def scatter(self, mover: str, waiter: str, rng: Random) -> str:
        """A position, legal or not, with each side's pieces as in the name of an endgame table."""
        raise NotImplementedError(f"{self.name} has endgame tables, so its twin needs `scatter`.")
