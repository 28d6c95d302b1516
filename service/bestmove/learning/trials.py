"""Short matches between two models, by which training decides."""

import contextlib
import random
import time
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from bestmove._core import games as core
from bestmove.control import UNLIMITED
from bestmove.games.model.model import Model
from bestmove.games.requests import SearchRequest
from bestmove.games.run import search_position
from bestmove.learning.answers import GameRecord
from bestmove.learning.arena import Arena, both_ways
from bestmove.learning.openings import level_openings
from bestmove.learning.players import Engine
from bestmove.learning.tally import Tally, running

_QUICKEST_MS, _SLOWEST_MS = 0.3, 20
_LEAST_GAMES, _OVERTIME = 40, 3
_POSITIONS = 16


def is_clear(tally: Tally) -> bool:
    """Looking after every pair makes flukes likelier, so this asks for more than the error bar."""
    return abs(tally.share - 0.5) > 1.4 * tally.error


def _timed_search(model: Model, position: core.Position, nodes: int) -> tuple[int, float]:
    """Its nodes, and its milliseconds of the processor's time."""
    started = time.thread_time()
    answer = search_position(model, position, SearchRequest(nodes=nodes, lookup=False), UNLIMITED)
    return answer.stats.nodes, 1000 * (time.thread_time() - started)


class Trials:
    """Time is turned into nodes by each model's own speed, so that a busy machine favours none."""

    def __init__(self, arena: Arena, plies: float) -> None:
        self.arena, self.plies = arena, plies
        self.least_seconds = 0.0
        """A match may take so long to play its least games, however short its time is."""
        self._lines = self._random_lines()

    def match(
        self,
        first: Model,
        second: Model,
        seconds: float,
        games: int,
        is_decided: Callable[[Tally], bool] = is_clear,
        insists: bool = False,
    ) -> Tally:
        """At equal time, and at the pace at which about `games` would take `seconds`.

        If it `insists`, it goes into overtime while the first leads by less than the error.
        """
        deadline = time.monotonic() + seconds
        pace = 1000 * seconds * self.arena.workers / (games * self.plies)
        pace = min(max(pace, _QUICKEST_MS), _SLOWEST_MS)
        models = first, second
        players = [
            Engine(model, SearchRequest(nodes=nodes, lookup=False))
            for model, nodes in zip(models, self.nodes_in(pace, *models), strict=True)
        ]
        openings = both_ways(level_openings(self.arena, first, deadline))
        tally = Tally()
        limit = time.monotonic() + max(_OVERTIME * seconds, self.least_seconds)
        with contextlib.closing(self.arena.play(players, openings, limit)) as records:
            for tally in running(self._points(records)):
                is_late = tally.games >= _LEAST_GAMES and time.monotonic() > deadline
                is_late &= not (insists and 0 < tally.share - 0.5 < tally.error)
                if is_late or tally.games >= 8 * games or is_decided(tally):
                    break
        return tally

    def nodes_in(self, milliseconds: float, *models: Model) -> list[int]:
        """By the processor's time, and at a limit near the answer, since speed varies with that.

        The models take turns, so that a change in the machine's speed meets them all.
        """
        positions = [self.arena.start(line) for line in self._lines]
        limits = [200] * len(models)
        for some in (positions[:1], positions[:4], positions[:8], positions):
            work = [
                [_timed_search(model, position, n) for model, n in zip(models, limits, strict=True)]
                for position in some
            ]
            speeds = [nodes / max(spent_ms, 1e-3) for nodes, spent_ms in np.sum(work, axis=0)]
            limits = [max(1, round(speed * min(milliseconds, 3))) for speed in speeds]
        return [max(1, round(speed * milliseconds)) for speed in speeds]

    def _points(self, records: Iterable[GameRecord]) -> Iterator[float]:
        """It also learns how long games are, and takes positions from them to measure speed by."""
        for record in records:
            self.plies += (max(1, len(record.turns)) - self.plies) / 10
            line = record.moves[: int(len(record.moves) * 0.8 * self.arena.random.random())]
            if self.arena.start(line).to_move() != "chance":
                self._lines = [*self._lines[1:], line]
            yield record.points

    def _random_lines(self) -> list[list[str]]:
        generator, lines = random.Random(0), list[list[str]]()
        position, line = self.arena.start([]), list[str]()
        for _ in range(100 * _POSITIONS):
            if position.result() or len(line) > self.plies:
                position, line = self.arena.start([]), []
            if position.to_move() != "chance" and generator.random() < 0.3:
                lines.append(line.copy())
            if len(lines) == _POSITIONS:
                break
            line.append(generator.choice(position.legal_moves()))
            position.play(line[-1:])
        return lines
