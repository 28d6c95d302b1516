"""What a game written in Python tells the search."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, TypeVar

from bestmove.errors import InvalidPositionError

State = TypeVar("State")
Move = TypeVar("Move")


class Game(ABC, Generic[State, Move]):
    """A game for two players, with no chance and nothing hidden.

    States and moves are any objects. The players are 0 and 1, whom answers call "x" and "o".
    Every value that a game gives is player 0's gain and player 1's loss, whoever is to move.
    """

    win_value: float | None = None
    """The value of a win, if no outcome or estimate is greater, nor below its negative.

    With it, the search proves wins without seeing the whole game, and chooses the fastest.
    """

    @abstractmethod
    def start(self) -> State:
        """The state in which the game begins."""

    @abstractmethod
    def to_move(self, state: State) -> int:
        """0 or 1. A player may move several times in a row."""

    @abstractmethod
    def moves(self, state: State) -> Iterable[Move]:
        """The legal moves of a state with no outcome: at least one, and the likely best first."""

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """A new state. The old one must stay as it was."""

    @abstractmethod
    def outcome(self, state: State) -> float | None:
        """The value for player 0 if the game is over, and otherwise None."""

    def estimate(self, state: State) -> float:
        """A guess at the outcome, for the states at which the search stops."""
        return 0

    def key(self, state: State) -> object:
        """Plain data that, with the player to move, settles all that can follow from a state.

        States with equal keys are searched once. Plain data is numbers, strings, bytes and enums,
        and tuples, lists, sets, dicts and dataclasses of plain data. None, or anything else,
        makes a state unlike all others.
        """
        return state

    def write_move(self, state: State, move: Move) -> str:
        """The move's name in requests and answers."""
        return str(move)

    def write_position(self, state: State) -> str:
        """The state as text."""
        return str(state)

    def read_position(self, text: str) -> State:
        """The inverse of `write_position`. It raises ValueError, with the cause, on bad text."""
        raise InvalidPositionError(
            'This game cannot read a position: give "moves" from the start.', "position"
        )
