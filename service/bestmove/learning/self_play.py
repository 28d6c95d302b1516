"""Self-play, into a folder of the records that cpp/selfplay/record.hpp describes."""

import random
import threading
import time
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path

from bestmove._core import games as core
from bestmove.files import write_whole
from bestmove.learning.arena import Arena

_GAMES_PER_FILE = 250


def record_files(folder: Path, game: str) -> list[Path]:
    """The newest first."""
    return sorted(folder.glob(f"{game}-*.games"), key=lambda path: -path.stat().st_mtime)


def play_until(
    deadline: float, games: int, game: core.SelfPlay, arena: Arena, nodes: int, folder: Path
) -> int:
    """Plays at most `games`, and gives how many. Those finished are kept, however it ends."""
    stopped = threading.Event()

    def fill_files(seeds: random.Random, share: int) -> int:
        played, lines = 0, []
        for played in range(1, share + 1):
            lines.append(game.play(seeds.getrandbits(63), nodes) + "\n")
            is_last = played == share or stopped.is_set() or time.monotonic() > deadline
            if is_last or len(lines) == _GAMES_PER_FILE:
                path = folder / f"{arena.game}-{seeds.getrandbits(64):016x}.games"
                write_whole(path, "".join(lines).encode())
                lines.clear()
            if is_last:
                break
        return played

    # A second run with the same seed must neither repeat the folder's games nor replace them.
    names = sorted(path.name for path in folder.iterdir())
    seeds = [random.Random(f"{arena.random.random()} {names}") for _ in range(arena.workers)]
    with ThreadPoolExecutor(arena.workers) as pool:
        futures = [
            pool.submit(fill_files, each, (games + index) // arena.workers)
            for index, each in enumerate(seeds)
        ]
        try:
            wait(futures, return_when=FIRST_EXCEPTION)
        finally:
            stopped.set()
    return sum(future.result() for future in futures)
