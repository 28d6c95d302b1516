"""The requests about game positions."""

from typing import Annotated, Literal

from msgspec import Meta

from bestmove.errors import InvalidRequestError
from bestmove.reading.validation import Nodes, Request, TimeMs

MAX_DEPTH = 250
MAX_THREADS = 256
FULL_STRENGTH = 10
DEFAULT_TIME_MS = 1000

Algorithm = Literal["engine", "full_width", "alphabeta", "minimax"]
Text = Annotated[str, Meta(max_length=100_000)]
Cell = Annotated[str, Meta(max_length=8)] | None
Grid = Annotated[
    list[Annotated[list[Cell], Meta(max_length=256)] | Text | None], Meta(max_length=256)
]
Moves = Text | Annotated[list[Annotated[str, Meta(max_length=200)] | int], Meta(max_length=20_000)]


class PositionRequest(Request):
    """A position, and moves to play from it."""

    position: Annotated[
        Text | Grid | None, Meta(description="In the game's notation. The default is the start.")
    ] = None
    moves: Annotated[
        Moves | None, Meta(description="Played from `position`: a list, or one string.")
    ] = None
    options: Annotated[
        dict[str, int] | None, Meta(description="The game's own, such as the board size.")
    ] = None


class SearchRequest(PositionRequest):
    """A position to search. With no limit and no `solve`, the engine takes 1000 ms."""

    depth: Annotated[int, Meta(ge=1, le=MAX_DEPTH, description="The limit in plies.")] | None = None
    nodes: Nodes | None = None
    time_ms: TimeMs | None = None
    solve: Annotated[bool, Meta(description="Look for the exact value.")] = False
    multipv: Annotated[
        Annotated[int, Meta(ge=1, le=2**31 - 1)] | Literal["all"] | None,
        Meta(description="List this many moves with their values, best first."),
    ] = None
    search_moves: Annotated[Moves | None, Meta(description="Consider only these root moves.")] = (
        None
    )
    algorithm: Annotated[Algorithm, Meta(description="How to search.")] = "engine"
    compare: Annotated[bool, Meta(description="Also count plain minimax's leaves.")] = False
    threads: Annotated[int, Meta(ge=1, le=MAX_THREADS, description="Cores to share.")] = 1
    level: Annotated[int, Meta(ge=1, le=10, description="Strength; 10 is full strength.")] = 10
    seed: (
        Annotated[int, Meta(ge=0, le=2**63 - 1, description="Makes a weaker level repeatable.")]
        | None
    ) = None

    @property
    def is_textbook(self) -> bool:
        return self.algorithm in ("minimax", "alphabeta")

    @property
    def time_limit_ms(self) -> float | None:
        """`time_ms`, or the default where nothing else would end the search."""
        ends = self.time_ms or self.depth or self.nodes or self.solve or self.is_textbook
        return self.time_ms if ends else DEFAULT_TIME_MS

    @property
    def moves_listed(self) -> int:
        return 2**31 - 1 if self.multipv == "all" else self.multipv or 0

    def check(self) -> None:
        """Refuses fields that contradict each other."""
        if self.level < FULL_STRENGTH and self.is_textbook:
            raise InvalidRequestError(
                f'"level" weakens the engine; "{self.algorithm}" has no levels.', "level"
            )
        if self.search_moves == []:
            raise InvalidRequestError(
                '"search_moves" is empty. Leave it out to consider every move.', "search_moves"
            )
