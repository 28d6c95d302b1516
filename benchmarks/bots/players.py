"""The games that bots play, a beginner, and openings."""

from random import Random

import bestmove
from bestmove import examples
from bestmove.games.library import GameForm
from bestmove.learning.players import Function

TITLES = {
    "chess": "Chess",
    "checkers": "Checkers",
    "othello": "Othello",
    "connect4": "Connect Four",
    "mnk": "Five in a row",
}


def modelled_games() -> dict[str, tuple[str, GameForm]]:
    """The title and the game of each shipped model, by name. Tic-tac-toe is too soon solved."""
    kinds = {name: getattr(examples, kind) for name, kind in examples.CLASSES.items()}
    trained = {n: (kind.__name__, kind()) for n, kind in kinds.items() if getattr(kind, "model", 0)}
    return {name: (title, name) for name, title in TITLES.items()} | trained


def beginner(game: GameForm) -> Function:
    """Two plies of `full_width`, with ties broken at random."""
    generator = Random(0)

    def choose(moves: list[str]) -> str:
        listed = bestmove.search(
            game, moves=moves, algorithm="full_width", depth=2, multipv="all"
        ).moves
        assert listed
        return generator.choice([entry.move for entry in listed if entry.value == listed[0].value])

    return choose


def openings(game: str, count: int, plies: int) -> list[list[str]]:
    """Plausible first moves."""
    lines: list[list[str]] = [[] for _ in range(count)]
    for seed, moves in enumerate(lines):
        for _ in range(plies):
            moves.append(str(bestmove.search(game, moves=moves, level=5, seed=seed).best_move))
    return lines
