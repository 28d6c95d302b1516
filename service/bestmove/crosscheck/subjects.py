"""The games that are checked, and how the core is asked about them."""

from typing import Any

from bestmove.control import Control
from bestmove.crosscheck.cases import Case, position_of, without
from bestmove.crosscheck.maze import DiceMaze, Maze
from bestmove.examples import Kalah, Nim
from bestmove.games.answers import SearchAnswer
from bestmove.games.catalog import list_games
from bestmove.games.python.custom import Custom, has_notation, prepare
from bestmove.games.python.loading import configured_games
from bestmove.games.requests import PositionRequest, SearchRequest
from bestmove.games.run import run_search
from bestmove.protocol import Game
from bestmove.reading.validation import convert
from bestmove.reference.rules import Checks
from bestmove.reference.twins import twin_classes

# The time limit only keeps a broken search from running for ever.
SMALL_TABLE = Control(table_mb=1, longest_ms=20_000)
TINY_TABLE = Control(table_mb=0.001, longest_ms=20_000)


MAZE_CHECKS = Checks(starts=[{}, *({"position": f"{plan} 0"} for plan in range(1, 100))])

EXAMPLES: dict[str, Game[Any, Any]] = {
    "nim": Nim((2, 3, 4, 5)),
    "kalah": Kalah(houses=4, seeds=3),
    "maze": Maze(),
    "dice_maze": DiceMaze(),
}
"""Checked under these names unless BESTMOVE_GAMES takes them."""


def game_names() -> list[str]:
    return list(dict.fromkeys([*(game.name for game in list_games()), *EXAMPLES]))


def checks_of(name: str) -> Checks:
    if twin := twin_classes().get(name):
        return twin.checks
    return MAZE_CHECKS if isinstance(game_of({"game": name}), Maze) else Checks()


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
