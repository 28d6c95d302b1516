"""Games whose times are the processor's, so that a busy machine gives what an idle one would."""

import time
from typing import Any

import bestmove
from benchmarks.matches.match import Played, play_one
from bestmove.games.library import GameForm
from bestmove.learning.arena import Pairing
from bestmove.learning.players import Function

MOVE_MS = 20
PROBE_SECONDS = 0.05


def slowdown() -> float:
    """How long a second of the processor's time takes just now."""
    wall, cpu = time.perf_counter(), time.thread_time()
    while time.thread_time() < cpu + PROBE_SECONDS:
        pass
    return (time.perf_counter() - wall) / PROBE_SECONDS


def play_by_cpu_time(
    game: GameForm,
    pairing: Pairing,
    ours: dict[str, Any],
    our_ms: float,
    theirs: dict[str, Any] | Function,
) -> Played:
    """An engine as the opponent gets MOVE_MS. A function keeps its own time, on this thread."""
    bestmove.search(game, depth=1)  # The first search loads the code.
    stretch = slowdown()
    if not callable(theirs):
        theirs = theirs | {"time_ms": MOVE_MS * stretch}
    wall, cpu = time.perf_counter(), time.thread_time()
    played = play_one(game, pairing, ours | {"time_ms": our_ms * stretch}, theirs)
    share = (time.thread_time() - cpu) / (time.perf_counter() - wall)
    return Played(played.points, played.our_seconds * share, played.their_seconds * share)
