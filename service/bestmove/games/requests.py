"""The requests about game positions."""

from typing import Annotated, Literal

from msgspec import Meta, field

from bestmove.errors import InvalidRequestError
from bestmove.games.clock import TimeManager
from bestmove.reading.validation import Nodes, Request, TimeMs

MAX_DEPTH = 250
MAX_THREADS = 256
FULL_STRENGTH = 10
MIN_ELO, MAX_ELO = 600, 2600
DEFAULT_TIME_MS = 1000
_MOST_ROLLS_NAMED = 36

PositionPart = Literal["history", "board"]
SearchPart = Literal["after", "search_tree", "boards"]
Algorithm = Literal["engine", "full_width", "alphabeta", "minimax"]
Depth = Annotated[
    int, Meta(ge=1, le=MAX_DEPTH, description="The limit in plies. Rolls of dice do not count.")
]
Text = Annotated[str, Meta(max_length=100_000)]
Cell = Annotated[str, Meta(max_length=8)] | None
Grid = Annotated[
    list[Annotated[list[Cell], Meta(max_length=256)] | Text | None], Meta(max_length=400)
]
Moves = Text | Annotated[list[Annotated[str, Meta(max_length=200)] | int], Meta(max_length=20_000)]


class GameRequest(Request):
    """What every request about a game has: a position, and moves to play from it."""

    position: Annotated[
        Text | Grid | None, Meta(description="In the game's notation. The default is the start.")
    ] = None
    moves: Annotated[
        Moves | None,
        Meta(description="Played from `position`: a list, one string, or a whole record."),
    ] = None
    options: Annotated[
        dict[str, int] | None, Meta(description="The game's own, such as the board size.")
    ] = None


class PositionRequest(GameRequest):
    """A position, and moves to play from it."""

    include: Annotated[
        list[PositionPart], Meta(max_length=16, description="More parts for the answer.")
    ] = field(default_factory=list)


class ReviewRequest(GameRequest):
    """A game to review. The limits are for the average move: by default, about 100 ms of nodes."""

    depth: Depth | None = None
    nodes: Nodes | None = None
    time_ms: TimeMs | None = None


class SearchRequest(GameRequest):
    """A position to search. With no limit and no `solve`, the engine takes 1000 ms."""

    depth: Depth | None = None
    nodes: Nodes | None = None
    time_ms: TimeMs | None = None
    solve: Annotated[bool, Meta(description="Look for the exact value, at full strength.")] = False
    multipv: Annotated[
        Annotated[int, Meta(ge=1, le=2**31 - 1)] | Literal["all"] | None,
        Meta(description="List this many moves with their values, best first."),
    ] = None
    search_moves: Annotated[Moves | None, Meta(description="Consider only these root moves.")] = (
        None
    )
    algorithm: Annotated[Algorithm, Meta(description="How to search.")] = "engine"
    compare: Annotated[bool, Meta(description="Also count plain minimax's leaves.")] = False
    lookup: Annotated[
        bool | None,
        Meta(
            description="Use the opening book and the endgame tables. The engine does by default, "
            "unless `depth`, `compare`, `elo` or a `level` below 10 is set."
        ),
    ] = None
    threads: Annotated[int, Meta(ge=1, le=MAX_THREADS, description="Cores to share.")] = 1
    level: Annotated[
        Annotated[int, Meta(ge=1, le=FULL_STRENGTH)] | None,
        Meta(description="Strength. The default is 10, which is full strength."),
    ] = None
    elo: Annotated[
        Annotated[int, Meta(ge=MIN_ELO, le=MAX_ELO)] | None,
        Meta(description="Strength as a rating, in place of `level`, in a game that has a scale."),
    ] = None
    seed: (
        Annotated[
            int, Meta(ge=0, le=2**63 - 1, description="Makes `level`, `elo` and `variety` repeat.")
        ]
        | None
    ) = None
    variety: Annotated[bool, Meta(description="Choose by `seed` among moves that are as good.")] = (
        False
    )
    clock_ms: (
        Annotated[
            float,
            Meta(ge=0, le=1e12, description="The time on the mover's clock, in milliseconds."),
        ]
        | None
    ) = None
    increment_ms: (
        Annotated[float, Meta(ge=0, le=1e12, description="What the clock gains after each move.")]
        | None
    ) = None
    moves_to_go: (
        Annotated[
            int, Meta(ge=1, le=2**31 - 1, description="The moves until the clock gets more time.")
        ]
        | None
    ) = None
    include: Annotated[
        list[SearchPart], Meta(max_length=16, description="More parts for the answer.")
    ] = field(default_factory=list)

    @property
    def is_textbook(self) -> bool:
        return self.algorithm in ("minimax", "alphabeta")

    @property
    def is_weakened(self) -> bool:
        return self.level not in (None, FULL_STRENGTH) or self.elo is not None

    @property
    def may_look_up(self) -> bool:
        if self.lookup is not None:
            return self.lookup
        return not (self.depth or self.compare or self.is_weakened)

    @property
    def sets_a_limit(self) -> bool:
        """Whether anything but a clock says when the search ends."""
        solves = self.solve and not self.is_weakened
        return bool(self.time_ms or self.depth or self.nodes or solves or self.is_textbook)

    @property
    def time_limit_ms(self) -> float | None:
        """The longest that the search may take, by `time_ms`, the clock or the default."""
        if manager := self.time_manager():
            return min(manager.longest_ms, self.time_ms or manager.longest_ms)
        return self.time_ms if self.sets_a_limit else DEFAULT_TIME_MS

    def time_manager(self) -> TimeManager | None:
        if self.clock_ms is None:
            return None
        return TimeManager(self.clock_ms, self.increment_ms or 0, self.moves_to_go)

    @property
    def moves_listed(self) -> int:
        return 2**31 - 1 if self.multipv == "all" else self.multipv or 0

    def check(self) -> None:
        """Refuses fields that contradict each other."""
        if self.elo and self.level:
            raise InvalidRequestError('"elo" and "level" both set the strength. Give one.', "elo")
        if self.is_weakened and self.is_textbook:
            name = "elo" if self.elo else "level"
            raise InvalidRequestError(
                f'"{name}" weakens the engine; "{self.algorithm}" has no levels.', name
            )
        if self.variety and self.is_textbook:
            raise InvalidRequestError(
                f'"{self.algorithm}" plays the first best move, so it has no "variety".', "variety"
            )
        if "search_tree" in self.include and not self.is_textbook:
            raise InvalidRequestError(
                '"search_tree" needs the "algorithm" "minimax" or "alphabeta".', "include"
            )
        if "boards" in self.include and "search_tree" not in self.include:
            raise InvalidRequestError('"boards" needs "search_tree" too.', "include")
        if self.clock_ms is None and (self.increment_ms or self.moves_to_go):
            name = "increment_ms" if self.increment_ms else "moves_to_go"
            raise InvalidRequestError(f'"{name}" needs "clock_ms".', name)
        if self.search_moves == []:
            raise InvalidRequestError(
                '"search_moves" is empty. Leave it out to consider every move.', "search_moves"
            )


def dice_come_next(rolls: list[str]) -> InvalidRequestError:
    """The refusal to search a position in which nobody has a move to choose."""
    named = ", ".join(rolls[:_MOST_ROLLS_NAMED]) + " and so on" * (len(rolls) > _MOST_ROLLS_NAMED)
    return InvalidRequestError(
        f'Dice come next, so there is no move to choose yet. Add the roll to "moves": {named}.',
        "moves",
    )
