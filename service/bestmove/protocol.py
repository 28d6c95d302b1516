"""What a game written in Python tells the search."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, Final, Generic, TypeVar

from bestmove.errors import InvalidPositionError, InvalidRequestError

State = TypeVar("State")
Move = TypeVar("Move")
Rules = TypeVar("Rules", bound="type[Game[Any, Any]]")

CHANCE: Final = 127
"""What `to_move` gives when dice come next. It is a small whole number, so a state may hold it."""


class _NoneOnInstances:
    """Absent from the class, or a dataclass's own field of the same name would get a default."""

    def __get__(self, game: object, owner: type) -> None:
        if game is None:
            raise AttributeError(f"{owner.__name__} does not set this attribute.")


class Game(ABC, Generic[State, Move]):
    """A game for two players, with nothing hidden. It may have dice.

    States and moves are any objects. The players are 0 and 1, whom answers call "x" and "o".
    Every value that a game gives is player 0's gain and player 1's loss, whoever is to move.

    A game may also have `model`, the path of a file that `train` wrote, and the methods `board` and
    `features`. They are not defined here, so that a game may use those names for other things.
    """

    win_value: float | None = None
    """The value of a win, if no outcome or estimate is greater, nor below its negative.

    With it, the search proves wins without seeing the whole game, and chooses the fastest.
    """

    max_value: float | None = _NoneOnInstances()  # type: ignore[assignment]
    """In a game with dice: no outcome or estimate is larger in size. The default is `win_value`.

    With it, the search can skip rolls that could not change its choice.
    """

    draw_plies: int | None = None
    """With it, a draw may be claimed after so many plies in a row that make no progress, and when a
    key occurs for the third time among them. The search keeps the count, so the state need not."""

    @abstractmethod
    def start(self) -> State:
        """The state in which the game begins."""

    @abstractmethod
    def to_move(self, state: State) -> int:
        """0 or 1, or CHANCE if dice come next. A player may move several times in a row."""

    @abstractmethod
    def moves(self, state: State) -> Iterable[Move]:
        """The legal moves of a state with no outcome: at least one, and the likely best first.

        If dice come next, they are the rolls.
        """

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """A new state. The old one must stay as it was."""

    @abstractmethod
    def outcome(self, state: State) -> float | None:
        """The value for player 0 if the game is over, and otherwise None."""

    def estimate(self, state: State) -> float:
        """A guess at the outcome, for the states at which the search stops."""
        return 0

    def probability(self, state: State, move: Move) -> float:
        """The chance of a roll, in a state where dice come next."""
        return 1 / len(list(self.moves(state)))

    def key(self, state: State) -> object:
        """Plain data that, with the player to move, settles all that can follow from a state.

        States with equal keys are searched once. Plain data is numbers, strings, bytes, enums
        and NumPy arrays, and tuples, lists, sets, dicts and dataclasses of plain data. None, or
        anything else, makes a state unlike all others.
        """
        return state

    def is_progress(self, state: State, move: Move) -> bool:
        """Whether a move resets the count of `draw_plies`. No earlier state may recur after it."""
        return False

    def write_move(self, state: State, move: Move) -> str:
        """The move's name in requests and answers."""
        return str(_with_plain_numbers(move))

    def read_move(self, state: State, text: str) -> Move:
        """The move meant by a text that names no legal one. Or ValueError, with the reason."""
        raise ValueError("there is no such move here")

    def split_transcript(self, text: str) -> list[str] | None:
        """The moves in a string. With None, spaces, commas and semicolons separate them."""
        return None

    def write_position(self, state: State) -> str:
        """The state as text."""
        return str(_with_plain_numbers(state))

    def read_position(self, text: str) -> State:
        """The inverse of `write_position`. It raises ValueError, with the cause, on bad text."""
        raise InvalidPositionError(
            'This game cannot read a position: give "moves" from the start.', "position"
        )


def _with_plain_numbers(value: Any) -> Any:
    """In a tuple, one of NumPy's numbers would be written as "np.int8(1)"."""
    if type(value) is tuple or (hasattr(value, "_fields") and type(value).__base__ is tuple):
        return tuple.__new__(type(value), map(_with_plain_numbers, value))
    is_numpy_number = type(value).__module__ == "numpy" and getattr(value, "ndim", 1) == 0
    return value.item() if is_numpy_number and value.dtype.kind in "biu" else value


def compiled(rules: Rules) -> Rules:
    """A class decorator: the game's rules run as machine code, and so do its subclasses'."""
    if not (isinstance(rules, type) and issubclass(rules, Game)):
        raise InvalidRequestError("@bestmove.compiled goes on a subclass of bestmove.Game.", "game")
    rules._is_compiled = True  # type: ignore[attr-defined]
    return rules


def is_compiled(game: Game[Any, Any]) -> bool:
    return getattr(game, "_is_compiled", False)


def defines(game: Game[Any, Any], method: str) -> bool:
    """Whether a game has its own version of an optional method."""
    return getattr(getattr(game, method), "__func__", None) is not getattr(Game, method)


def takes(member: object, arguments: int) -> bool:
    """Whether it is a method that needs so many. A game may use its name for something else."""
    if not callable(member):
        return False
    parameters = inspect.signature(member).parameters.values()
    return sum(each.default is each.empty for each in parameters) == arguments
