from collections.abc import Callable
from typing import Any, TypeAlias

from bestmove.games.answers import Outcome, Stop

# move (None if the game is over), value, outcome, exact, plies_to_end, pv
Verdict: TypeAlias = tuple[Any, int | float, Outcome | None, bool, int | None, list[str]]
# best, moves, position_after, stop, and the fields of Comparisons and of Stats
Found: TypeAlias = tuple[
    Verdict,
    list[Verdict],
    str | None,
    Stop,
    tuple[int | None, int],
    tuple[int, int, int, int, float],
]

class Position:
    def set(self, position: str, /) -> None: ...
    def play(self, moves: str | list[str], /) -> None: ...
    def split_moves(self, transcript: str, /) -> list[str]: ...
    def notation(self) -> str: ...
    def to_move(self) -> str: ...
    def legal_moves(self) -> list[str]: ...
    def result(self) -> str | None: ...
    def can_claim_draw(self) -> bool: ...
    def perft(self, depth: int, /) -> list[tuple[str, int]]: ...
    def search(
        self,
        algorithm: str,
        depth: int | None,
        nodes: int | None,
        time_ms: float | None,
        solve: bool,
        multipv: int,
        search_moves: str | list[str],
        compare: bool,
        threads: int,
        level: int,
        seed: int,
        table_bytes: int,
        cancelled: Callable[[], bool] | None,
        on_progress: Callable[[Found], None] | None,
        /,
    ) -> Found: ...

def describe_games() -> list[dict[str, Any]]: ...
def start(name: str, options: dict[str, int], /) -> Position: ...
def start_python(game: Any, state: Any, /) -> Position: ...
