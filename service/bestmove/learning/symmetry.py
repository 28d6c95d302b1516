"""Finds how a board lies, and which of its turns and reflections leave the game as it is.

A symmetry is verified by mirror games. One is random, and in the other each move is the one that
gives the mirrored board. The two must always agree in the mover, the number of moves and the
outcome. Their states then also show how the other sites map.
"""

import math
import random
import time
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from bestmove._core import games as core
from bestmove.games.model.inputs import Site
from bestmove.games.model.places import observe
from bestmove.learning.sites import symbols_of
from bestmove.learning.variables import HOLE, Numbers
from bestmove.protocol import Game

_GLANCE_PLIES, _PLIES, _LONGEST_GAME = 16, 2500, 1000
_LEAST_GAMES = 8
"""That end, since only an end shows whether the goal is symmetric too."""
_SLACK = 3
"""A flat board may have so many cells more or fewer than its grid."""


class Grid(NamedTuple):
    """The sites of a board, in rows and columns as a player would see them."""

    cells: Numbers
    block: int = 0
    """If the grid is made of small boards, their side."""

    def parts(self) -> list[Numbers]:
        count = self.block or 1
        return [part for band in np.vsplit(self.cells, count) for part in np.hsplit(band, count)]


def grids_of(board: Numbers) -> Iterator[Grid]:
    """The ways in which a board may lie, the likeliest first."""
    flat, side = board.ravel(), math.isqrt(math.isqrt(board.size))
    if board.ndim == 2:
        yield Grid(board)
    else:
        shapes = [(round(len(flat) / width), width) for width in range(3, 21)]
        for shape in sorted(
            shapes, key=lambda s: (max(s) > 2 * min(s), math.prod(s) != len(flat), max(s), s[0])
        ):
            if shape[0] > 1 and abs(math.prod(shape) - len(flat)) <= _SLACK:
                padded = np.append(flat, [HOLE] * _SLACK)
                yield Grid(padded[: math.prod(shape)].reshape(shape))
    if side > 1 and side**4 == len(flat):
        yield Grid(flat.reshape([side] * 4).swapaxes(1, 2).reshape(side**2, -1), side)


def _images(grid: Grid, sites: int) -> Iterator[Numbers]:
    """For each turn and reflection that fits the grid, where it takes each site."""
    rows, columns = np.nonzero(grid.cells != HOLE)
    if not len(rows):
        return
    cells = grid.cells[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
    turned = [cells.T, cells[::-1, ::-1].T, cells[::-1].T] if len(cells) == len(cells.T) else []
    for image in (cells[:, ::-1], cells[::-1], *turned, cells[::-1, ::-1]):
        if ((image == HOLE) == (cells == HOLE)).all() and (image != cells).any():
            mapping = np.full(sites, HOLE)
            mapping[cells[cells != HOLE]] = image[cells != HOLE]
            yield mapping


class Mirror:
    def __init__(
        self, rules: Game[Any, Any], start: Any, sites: Sequence[Site], deadline: float
    ) -> None:
        self._rules, self._start, self._sites, self._deadline = rules, start, sites, deadline
        self._reader = core.StateReader([field.path for site in sites for field in site.fields])
        self._first_word = np.cumsum([0, *(len(site.fields) for site in sites)])

    def likeliest(self, board: Numbers) -> tuple[Grid | None, list[Numbers]]:
        """The grid that has the most symmetries, and those. Only the best few get a full test."""

        def lasting(grid: Grid) -> int:
            images = _images(grid, len(self._sites))
            return sum(self._play(image, _GLANCE_PLIES) is not None for image in images)

        grids = list(grids_of(board))
        promising = [id(grid) for grid in sorted(grids, key=lasting, reverse=True)[:2]]
        tested = [(grid, self._symmetries(grid)) for grid in grids if id(grid) in promising]
        grid, symmetries = max(tested, key=lambda each: len(each[1]), default=(None, []))
        return (grid, symmetries) if len(symmetries) > 1 else (next(iter(grids), None), [])

    def _symmetries(self, grid: Grid) -> list[Numbers]:
        """For each, where it takes each feature, or HOLE where that is not known."""
        last = self._sites[-1]
        group = [(np.arange(len(self._sites)), np.arange(last.first + last.size))]
        for image in _images(grid, len(self._sites)):
            is_moved = image != HOLE
            if any((sites == image)[is_moved].all() for sites, _ in group):
                continue
            if (pairs := self._play(image, _PLIES)) is None:
                continue
            if (features := self._features(image, pairs)) is None:
                continue
            group.append((np.where(is_moved, image, group[0][0]), features))
            for first in group:  # It grows until it holds every product.
                for second in list(group):
                    sites = second[0][first[0]]
                    if not any((sites == known).all() for known, _ in group):
                        group.append((sites, np.append(second[1], HOLE)[first[1]]))
        return [features for _, features in group]

    def _record(self, state: Any) -> Numbers:
        return np.frombuffer(self._reader.read(observe(self._rules, state)), np.int64)

    def _play(self, image: Numbers, plies: int) -> list[tuple[Numbers, Numbers]] | None:
        """The records of the two games, ply by ply. None unless the symmetry is borne out."""
        rules, generator, moved = self._rules, random.Random(0), np.flatnonzero(image != HOLE)
        planes = np.arange(len(self._sites[moved[0]].fields))
        here, there = (
            (self._first_word[s][:, None] + planes).ravel() for s in (moved, image[moved])
        )
        pairs: list[tuple[Numbers, Numbers]] = []
        ended, is_glance = 0, plies == _GLANCE_PLIES
        while len(pairs) < plies or (ended < _LEAST_GAMES and not is_glance):
            if time.monotonic() > self._deadline or len(pairs) > _LEAST_GAMES * _LONGEST_GAME:
                return pairs if ended >= _LEAST_GAMES else None
            state, others = self._start, iter([self._start])
            for _ in range(min(plies, _LONGEST_GAME)):
                record = self._record(state)
                wanted = record[here].tobytes()
                for other in others:
                    if (mirrored := self._record(other))[there].tobytes() == wanted:
                        break
                else:
                    return None
                pairs.append((record, mirrored))
                outcome = rules.outcome(state)
                if outcome != rules.outcome(other):
                    return None
                if outcome is not None:
                    ended += 1
                    break
                moves, replies = list(rules.moves(state)), list(rules.moves(other))
                if len(moves) != len(replies) or rules.to_move(state) != rules.to_move(other):
                    return None
                index = generator.randrange(len(moves))
                state = rules.play(state, moves[index])
                # A roll or a pass changes no cell, and so the same move is tried first.
                others = _children(rules, other, replies[index:] + replies[:index])
        return pairs

    def _features(self, image: Numbers, pairs: list[tuple[Numbers, Numbers]]) -> Numbers | None:
        """Off the board, a feature maps to the one that occurs just when it does."""
        left, right = (symbols_of(self._sites, np.array(side)) for side in zip(*pairs, strict=True))
        mapping = np.arange(self._sites[-1].first + self._sites[-1].size)
        rest = []
        for number, site in enumerate(self._sites):
            if image[number] == HOLE:
                rest += [(number, symbol) for symbol in range(1, site.size)]
            else:
                mapping[site.first : site.first + site.size] += (
                    self._sites[image[number]].first - site.first
                )
        twins: dict[bytes, list[int]] = {}
        for number, symbol in rest:
            occurs = (right[:, number] == symbol).tobytes()
            twins.setdefault(occurs, []).append(self._sites[number].first + symbol)
        is_lost = np.zeros(len(pairs), bool)
        for number, symbol in rest:
            feature, when = self._sites[number].first + symbol, left[:, number] == symbol
            found = twins.get(when.tobytes(), []) if when.any() else []
            mapping[feature] = (
                feature if feature in found else found[0] if len(found) == 1 else HOLE
            )
            is_lost |= when & (mapping[feature] == HOLE)
        return mapping if is_lost.mean() < 0.5 else None


def _children(rules: Game[Any, Any], state: Any, moves: list[Any]) -> Iterator[Any]:
    return (rules.play(state, move) for move in moves)
