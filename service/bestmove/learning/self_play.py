"""Keeps the workers playing games, in the records that cpp/selfplay/record.hpp describes."""

import contextlib
import queue
import random
import threading
import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import NamedTuple

from bestmove._core import games as core
from bestmove.games.catalog import start_game
from bestmove.games.model.model import Model
from bestmove.games.python.custom import Custom
from bestmove.learning.move_order import names_in, renumbered
from bestmove.learning.workers import Workers

_POLL_SECONDS = 0.02
_MOST_WAITING = 256
"""Lots of games. Beyond this, a cluster waits for the trainer."""

Lot = list[tuple[str, list[str]]]
"""Some records, each with the names of its moves."""


class Orders(NamedTuple):
    """How the games are to be played. The Recipe in cpp/knowledge/model.hpp explains `recipe`."""

    model: Model
    nodes: int
    recipe: dict[str, float]
    seconds: float
    """For each lot of games."""


def self_play_of(game: str | Custom, model: Model, recipe: dict[str, float]) -> core.SelfPlay:
    position = start_game(game, None)
    position.use(model.in_core)
    found = position.self_play()
    assert found
    follow_recipe(found, recipe)
    return found


def follow_recipe(game: core.SelfPlay, recipe: dict[str, float]) -> None:
    for name, value in recipe.items():
        setattr(game.recipe, name, value)


def _play(game: str | Custom, orders: Orders, seed: int, most: int) -> Lot:
    player, seeds = self_play_of(game, orders.model, orders.recipe), random.Random(seed)
    deadline, lot = time.monotonic() + orders.seconds, Lot()
    while len(lot) < most and (not lot or time.monotonic() < deadline):
        record = player.play(seeds.getrandbits(63), orders.nodes)
        lot.append((record, names_in(game, record)))
    return lot


class SelfPlay:
    """It plays while its context lasts, by the latest `orders`, until it has played `games`."""

    def __init__(
        self,
        game: str | Custom,
        workers: Workers,
        is_local: bool,
        orders: Orders,
        games: int,
        seeds: random.Random,
    ) -> None:
        self._game, self.orders = game, orders
        self._workers, self._is_local, self._left, self._seeds = workers, is_local, games, seeds
        self._played: queue.SimpleQueue[Lot | BaseException] = queue.SimpleQueue()
        self._wants_core, self._has_core = threading.Event(), threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._keep_busy, daemon=True)

    def __enter__(self) -> "SelfPlay":
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._thread.join()

    @property
    def has_ended(self) -> bool:
        return not (self._left or self._thread.is_alive()) and self._played.empty()

    def collect(self, seconds: float) -> Iterator[bytes]:
        """The lots that have come, after a wait of at most so long for the first."""
        with contextlib.suppress(queue.Empty):
            for index in range(_MOST_WAITING):
                lot = self._played.get(timeout=0 if index else seconds)
                if isinstance(lot, BaseException):
                    raise lot
                yield "".join(f"{renumbered(self._game, *each)}\n" for each in lot).encode()

    @contextlib.contextmanager
    def one_core(self) -> Iterator[None]:
        """On this machine, the trainer's own work takes the place of a worker's."""
        self._has_core.clear()
        self._wants_core.set()
        try:
            # One game may be long, and a short overlap does no harm.
            self._has_core.wait(self.orders.seconds if self._thread.is_alive() else 0)
            yield
        finally:
            self._wants_core.clear()

    def _keep_busy(self) -> None:
        running: dict[Future[Lot], int] = {}
        try:
            while (self._left or running) and not self._closing.is_set():
                is_wanted = self._wants_core.is_set()
                slots = self._workers.slots() - (is_wanted and self._is_local)
                if is_wanted and len(running) <= slots:
                    self._has_core.set()
                while self._left and len(running) < slots and self._played.qsize() < _MOST_WAITING:
                    most = -(-self._left // (slots - len(running)))
                    seed = self._seeds.getrandbits(63)
                    running[self._workers.submit(_play, self.orders, seed, most)] = most
                    self._left -= most
                if not running:
                    self._closing.wait(_POLL_SECONDS)
                for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                    self._left += running.pop(future) - len(future.result())
                    self._played.put(future.result())
        except BaseException as fault:
            self._played.put(fault)
