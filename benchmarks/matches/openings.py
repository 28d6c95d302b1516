"""Varied openings that leave neither side far ahead. They are the same in every run of a build."""

import random
from collections.abc import Iterator
from string import ascii_lowercase

import bestmove
import chess
from benchmarks.inputs import suite_lines
from bestmove.games.library import GameForm

FIVE_SIDE = 15


def random_openings(game: GameForm, plies: int) -> Iterator[list[str]]:
    """Each reaches another position, and may be lopsided. The game must have enough of them."""
    generator, seen = random.Random(0), set()
    while True:
        moves: list[str] = []
        for _ in range(plies):
            moves.append(generator.choice(bestmove.position(game, moves=moves).legal_moves))
        if (position := bestmove.position(game, moves=moves).position) not in seen:
            seen.add(position)
            yield moves


def chess_openings() -> Iterator[list[str]]:
    """Lichess's level lines."""
    lines = [row.split("\t")[2] for row in suite_lines("chess/openings.tsv")[1:]]
    for line in random.Random(0).sample(lines, len(lines)):
        board = chess.Board()
        yield [board.push_san(word).uci() for word in line.split() if not word.endswith(".")]


def checkers_openings() -> Iterator[list[str]]:
    """Three plies, as in a tournament's ballot, that stay level in material for eight more."""
    lines: list[list[str]] = [[]]
    for _ in range(3):
        lines = [
            [*line, move]
            for line in lines
            for move in bestmove.position("checkers", moves=line).legal_moves
        ]
    lines = list({bestmove.position("checkers", moves=m).position: m for m in lines}.values())
    for line in random.Random(0).sample(lines, len(lines)):
        if bestmove.search("checkers", moves=line, depth=8, algorithm="full_width").value == 0:
            yield line


def othello_openings() -> Iterator[list[str]]:
    """Eight random plies that a short search finds within four discs of level."""
    generator = random.Random(0)
    while True:
        moves: list[str] = []
        for _ in range(8):
            moves.append(generator.choice(bestmove.position("othello", moves=moves).legal_moves))
        if abs(bestmove.search("othello", moves=moves, depth=6).value) <= 4:
            yield moves


def five_openings() -> Iterator[list[str]]:
    """Three to six random stones, in a square of six cells, that a short search finds level."""
    generator = random.Random(0)
    while True:
        left, top = generator.randrange(FIVE_SIDE - 5), generator.randrange(FIVE_SIDE - 5)
        cells = [f"{ascii_lowercase[left + x]}{top + y + 1}" for x in range(6) for y in range(6)]
        moves = generator.sample(cells, generator.randint(3, 6))
        if abs(bestmove.search("mnk", moves=moves, nodes=10_000).value) < 0.1:
            yield moves
