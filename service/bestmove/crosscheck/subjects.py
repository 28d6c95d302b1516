"""The games that are checked: where their positions come from, and how much a check may cost."""

from typing import Any, NamedTuple

from bestmove.control import Control
from bestmove.crosscheck.cases import Case, position_of, without
from bestmove.crosscheck.maze import Maze
from bestmove.examples import Kalah, Nim
from bestmove.games.answers import SearchAnswer
from bestmove.games.catalog import list_games
from bestmove.games.python.custom import Custom, has_notation, prepare
from bestmove.games.python.loading import configured_games
from bestmove.games.requests import PositionRequest, SearchRequest
from bestmove.games.run import run_search
from bestmove.protocol import Game
from bestmove.reading.validation import convert

# The time limit only keeps a broken search from running for ever.
SMALL_TABLE = Control(table_mb=1, longest_ms=20_000)
TINY_TABLE = Control(table_mb=0.001, longest_ms=20_000)


class Subject(NamedTuple):
    """The node limits give each question some tens of milliseconds."""

    reference_nodes: int = 500
    core_nodes: int = 3_000
    starts: tuple[Case, ...] = ({},)
    blunder: float | None = None
    """In a game with a selective search: how far below the best move a blunder is."""
    surveyed: Case | None = None
    """Where the games that are searched for blunders start."""


def _sizes(*sizes: tuple[int, ...]) -> tuple[Case, ...]:
    return tuple({"options": dict(zip(("width", "height", "k"), s, strict=False))} for s in sizes)


def _positions(*positions: str) -> tuple[Case, ...]:
    return ({}, *({"position": position} for position in positions))


SUBJECTS = {
    "tictactoe": Subject(1_500, 100_000),
    "mnk": Subject(
        300,
        60_000,
        _sizes((4, 3, 3), (4, 4, 3), (4, 4, 4), (5, 4, 4), (2, 9, 4), (9, 8, 5), (15, 15, 5)),
        blunder=0.3,
        surveyed=_sizes((9, 9, 5))[0],
    ),
    "connect4": Subject(
        300, 150_000, _sizes((7, 6), (4, 4), (7, 6), (5, 4), (6, 5), (4, 7), (8, 7), (9, 7))
    ),
    "maze": Subject(starts=_positions(*(f"{plan} 0" for plan in range(1, 100)))),
    "othello": Subject(150, 150_000, blunder=10),
    "checkers": Subject(
        300,
        100_000,
        _positions(
            "B:W14,15,22,23,K32:B1,K10",  # a jump in a circle
            "W:WK18,K27,9:BK6,K12,24",  # kings that can repeat, and men about to be crowned
            "B:WK29,K4:BK15,K10,K22",
        ),
        blunder=100,
    ),
    "chess": Subject(
        80,
        60_000,
        _positions(
            "r3k2r/1pp2pp1/2n3b1/p2pP2p/P2Pp2P/2B3N1/1PP2PP1/R3K2R w KQkq d6 0 12",  # castling
            "6k1/p1p1p1p1/8/1P1P1P1P/p1p1p1p1/8/1P1P1P1P/6K1 w - - 0 1",  # en passant
            "8/2p2p2/8/KP2P2r/R2p2pk/8/2P2P2/8 w - - 0 1",  # en passant that uncovers a check
            "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - 0 1",  # promotions
            "7k/8/8/3Q4/8/2K5/8/6R1 w - - 88 70",  # mates, stalemates and the fifty-move rule
            "8/8/2k5/n7/5B2/3K4/4P3/8 b - - 0 1",  # too little material
            "8/8/8/8/2k5/8/1P6/K7 b - - 95 80",  # positions that recur with another move count
        ),
        blunder=300,
    ),
}

EXAMPLES: dict[str, Game[Any, Any]] = {
    "nim": Nim((2, 3, 4, 5)),
    "kalah": Kalah(houses=4, seeds=3),
    "maze": Maze(),
}
"""Checked under these names unless BESTMOVE_GAMES takes them."""


def game_names() -> list[str]:
    return list(dict.fromkeys([*(game.name for game in list_games()), *EXAMPLES]))


def subject_of(case: Case) -> Subject:
    return SUBJECTS.get(case["game"], Subject())


def game_of(case: Case) -> Any:
    """The case's game, as the library takes it."""
    name = case["game"]
    is_example = name in EXAMPLES and all(game.name != name for game in list_games())
    return EXAMPLES[name] if is_example else name


def unpack_position(case: Case) -> tuple[str | Custom, PositionRequest]:
    game, _ = prepare(game_of(case), None)
    return game, convert(without(position_of(case), "game"), PositionRequest)


def ask_core(case: Case, control: Control = SMALL_TABLE) -> SearchAnswer:
    game, _ = prepare(game_of(case), None)
    return run_search(game, convert(without(case, "game"), SearchRequest), control)


def reads_positions(case: Case) -> bool:
    """False for a game written in Python that has no notation to read."""
    game = game_of(case)
    rules = configured_games().get(game) if isinstance(game, str) else game
    return rules is None or has_notation(rules)
