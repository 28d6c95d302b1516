"""Othello's evaluation as a linear model: the twin of cpp/games/othello/evaluation.cpp."""

from collections.abc import Iterator
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

Bitboards = NDArray[np.uint64]
Indices = NDArray[np.int32]
Floats = NDArray[np.float32]

PATTERNS = [
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a1 b1 c1 d1 a2 b2 c2 d2",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "a1 b1 c1 d1 e1 f1 g1 h1",
]
STAGE_EMPTIES = [5, 16, 30, 52]
MOBILITIES = 32
QUADRANT_MOBILITIES = 4
QUADRANT_CASES = 2 * 17 * QUADRANT_MOBILITIES**2
QUADRANTS = [np.uint64(0x0F0F0F0F << shift) for shift in (0, 4, 32, 36)]


class Pattern:
    """A list of squares. A configuration and its mirror image share a weight."""

    def __init__(self, names: str) -> None:
        squares = [
            (int(row) - 1) * 8 + "abcdefgh".index(col) for col, row in map(list, names.split())
        ]
        images = [[_transform(square, symmetry) for square in squares] for symmetry in range(8)]
        self.placements = list({frozenset(image): image for image in images}.values())
        digits = np.arange(3 ** len(squares))[:, None] // 3 ** np.arange(len(squares)) % 3
        twins = [
            digits @ 3 ** np.array([image.index(square) for square in squares])
            for image in images
            if set(image) == set(squares)
        ]
        stored, self._weight_of = np.unique(np.min(twins, axis=0), return_inverse=True)
        self.size = len(stored)

    def indices(self, cells: NDArray[np.int32]) -> Iterator[Indices]:
        for squares in self.placements:
            yield self._weight_of[sum(3**i * cells[square] for i, square in enumerate(squares))]


def _transform(square: int, symmetry: int) -> int:
    square ^= (7 if symmetry & 1 else 0) ^ (56 if symmetry & 2 else 0)
    return square % 8 * 8 + square // 8 if symmetry & 4 else square


_PATTERNS = [Pattern(names) for names in PATTERNS]
_SIZES = [*(pattern.size for pattern in _PATTERNS), MOBILITIES, MOBILITIES, QUADRANT_CASES]
*_TABLES, WEIGHTS = accumulate(_SIZES, initial=0)


def count(squares: Bitboards) -> Indices:
    return np.bitwise_count(squares).astype(np.int32)


def legal_moves(mover: Bitboards, opponent: Bitboards) -> Bitboards:
    moves = np.zeros_like(mover)
    for step in (1, 7, 8, 9):
        prey = opponent if step == 8 else opponent & np.uint64(0x7E7E7E7E7E7E7E7E)
        for shift in (np.left_shift, np.right_shift):
            runs = np.zeros_like(mover)
            for _ in range(6):
                runs = prey & shift(runs | mover, step)
            moves |= shift(runs, step)
    return moves & ~(mover | opponent)


def features(mover: Bitboards, opponent: Bitboards) -> Indices:
    """A row for each position: the weights that add up to its evaluation."""
    squares = np.arange(64, dtype=np.uint64)[:, None]
    cells = ((mover >> squares & 1) + 2 * (opponent >> squares & 1)).astype(np.int32)
    by_table = [*(p.indices(cells) for p in _PATTERNS), *_mobility_indices(mover, opponent)]
    columns = [start + i for start, table in zip(_TABLES, by_table, strict=True) for i in table]
    return np.stack(columns, axis=1).astype(np.int32)


def _mobility_indices(mover: Bitboards, opponent: Bitboards) -> list[list[Indices]]:
    empty = ~(mover | opponent)
    both = legal_moves(mover, opponent), legal_moves(opponent, mover)

    def in_quadrant(quadrant: np.uint64) -> Indices:
        index = count(empty & quadrant) * 2 + count(empty) % 2
        for moves in both:
            mobility = np.minimum(count(moves & quadrant), QUADRANT_MOBILITIES - 1)
            index = index * QUADRANT_MOBILITIES + mobility
        return index

    overall = [[np.minimum(count(moves), MOBILITIES - 1)] for moves in both]
    return [*overall, [in_quadrant(quadrant) for quadrant in QUADRANTS]]


def stage_shares(empties: int) -> Floats:
    """How much each stage's value of a weight counts with so many empty squares."""
    stages = np.eye(len(STAGE_EMPTIES))
    return np.array([np.interp(empties, STAGE_EMPTIES, stage) for stage in stages], np.float32)


def as_source(weights: Floats) -> str:
    """The text of weights.inc, from a row of values in discs for each weight."""
    width = 92
    hundredths = 100 * weights.ravel()
    levels = np.sign(hundredths) * np.round(np.sqrt(np.abs(hundredths) + 4) - 2).clip(max=45)
    text = (levels + ord("P")).astype(np.uint8).tobytes().decode()
    lines = [
        "// Written by `python -m tuning.othello fit`. Do not edit.",
        "constexpr std::string_view kPatterns[] = {",
        *(f'    "{names}",' for names in PATTERNS),
        "};",
        f"constexpr int kStageEmpties[] = {{{', '.join(map(str, STAGE_EMPTIES))}}};",
        f"constexpr char kWeights[][{width + 1}] = {{",
        *(f'R"({text[start : start + width]})",' for start in range(0, len(text), width)),
        "};",
    ]
    return "\n".join(lines) + "\n"
