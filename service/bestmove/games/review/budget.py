"""Shares a review's limits out between a glance at every move and confirming a few."""

import math

from msgspec.structs import replace

from bestmove.control import Control
from bestmove.errors import LimitReachedError
from bestmove.games.answers import SearchAnswer
from bestmove.games.requests import ReviewRequest, SearchRequest
from bestmove.games.review.replay import Replay

DEFAULT_MS = 100
"""With no limit, a move gets the nodes that this time is worth in its game."""
STEP = 3
"""A move that is still suspect is searched again with this many times the nodes."""

_GLANCES = 4
"""A move's nodes and time are worth this many glances."""
_SAVED_AT_DEPTH = 0.75
"""What a glance that ends before those limits saves, as a share of its own nodes."""
_LEAST_PLIES = 20
"""A shorter record saves as much as one of this length, or it could confirm nothing."""
_LEAST_GLANCES, _MOST_GLANCES = 2, 48
"""What a position gets when it is searched again."""
_LEAST_MS = 0.2
"""It gets the nodes that this time is worth too: starting a search costs about as much."""
_LAST_SHARE = 0.1
"""The end of the host's time, in which nothing more is confirmed, so that the review finishes."""
_MOVES_FOR_PROOFS = 3
"""Whatever its nodes and depth, a solved game saves as much as so many moves get by default."""


class Budget:
    """Every glance saves nodes, which the searches that confirm then spend."""

    def __init__(self, request: ReviewRequest, control: Control, replay: Replay) -> None:
        plies, default = len(replay.history), DEFAULT_MS * replay.nodes_per_ms
        nodes = request.nodes if request.depth or request.nodes or request.time_ms else default
        whole_ms = control.remaining_ms(None)
        move_ms = min(
            filter(None, [request.time_ms, whole_ms and whole_ms / (plies + 1)]), default=None
        )
        self.glance = SearchRequest(
            depth=request.depth,
            nodes=nodes and max(1, nodes // _GLANCES),
            time_ms=move_ms and move_ms / _GLANCES,
            lookup=True,
        )
        self.half = replace(
            self.glance, nodes=nodes and max(1, nodes // 2), time_ms=move_ms and move_ms / 2
        )
        """Of a move's limits, for a review that searches each move twice at most."""
        self._host, self._plies = control, plies
        self._last_ms = whole_ms and whole_ms * _LAST_SHARE
        self._least_nodes = int(_LEAST_MS * replay.nodes_per_ms)
        self._least_saved = _MOVES_FOR_PROOFS * default if replay.is_solved else 0
        self._saved, self._spent = 0.0, 0
        self._saved_ms = request.time_ms and request.time_ms * plies
        self._glance_nodes, self._glance_ms, self._unsolved = 0, 0.0, 0

    def control(self, ply: int) -> Control:
        """Leaves time for the searches to come. Raises LimitReachedError if there is none."""
        left = self._host.remaining_ms(None)
        if left == 0 or (self._host.cancelled and self._host.cancelled()):
            raise LimitReachedError(
                f"The review ran out of time before move {min(ply + 1, self._plies):,}. "
                "Review fewer moves.",
                "moves",
            )
        if self._saved_ms is not None and self.glance.time_ms:
            left = min(left or math.inf, max(self._saved_ms, _GLANCES * self.glance.time_ms))
        return replace(self._host, arrived=None, longest_ms=left and left / 2)

    def save(self, glance: SearchAnswer) -> None:
        share = _GLANCES - 1 if glance.stop in ("nodes", "time") else _SAVED_AT_DEPTH
        self._saved += glance.stats.nodes * share * max(1, _LEAST_PLIES / self._plies)
        self._saved_ms = self._saved_ms and max(0, self._saved_ms - glance.stats.time_ms)
        if not glance.exact:
            self._glance_nodes += glance.stats.nodes
            self._glance_ms += glance.stats.time_ms
            self._unsolved += 1

    def spend(self, answer: SearchAnswer) -> None:
        self._spent += answer.stats.nodes
        self._saved_ms = self._saved_ms and max(0, self._saved_ms - answer.stats.time_ms)

    @property
    def least(self) -> int:
        """The nodes of the smallest search that goes further than the average glance."""
        return max(
            self._least_nodes, _LEAST_GLANCES * (self._glance_nodes // max(1, self._unsolved))
        )

    @property
    def is_late(self) -> bool:
        return self._last_ms is not None and (self._host.remaining_ms(None) or 0) < self._last_ms

    def share(self, shares: float) -> int:
        """One of so many shares of the nodes that are left."""
        most = self.least * _MOST_GLANCES // _LEAST_GLANCES
        return max(self.least, min(int(self.left() / shares), most))

    def left(self) -> int:
        """The nodes that are saved, and that there is time to search."""
        left = max(self._saved, self._least_saved) - self._spent
        for ms in (self._host.remaining_ms(None), self._saved_ms):
            if ms is not None and self._glance_ms:
                left = min(left, ms * self._glance_nodes / self._glance_ms)
        return max(self.least, int(left))
