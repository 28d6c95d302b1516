"""Calling functions on a game in other processes."""

import os
import time

import distributed
import pytest

import bestmove
from bestmove.examples import Nim
from bestmove.games.python.custom import prepare
from bestmove.learning.workers import Workers

GAME, _ = prepare(Nim([2, 3]), None)


@pytest.fixture(params=["here", "on a cluster"])
def workers(request):
    if request.param == "here":
        with Workers(GAME, 1, shared=(7,)) as pool:
            yield pool
        return
    on_loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with (
        distributed.LocalCluster(
            n_workers=1, threads_per_worker=1, processes=False, **on_loopback
        ) as cluster,
        Workers(GAME, scheduler=cluster.scheduler_address, shared=(7,)) as pool,
    ):
        yield pool


def test_results_and_errors_come_back_and_an_endless_call_is_abandoned(workers):
    assert workers.slots() == 1
    future = workers.submit(lambda game, *rest: (bestmove.search(game.rules).outcome, rest), 8)
    assert future.result() == ("win", (7, 8))
    with pytest.raises(bestmove.IllegalMoveError, match="9-9"):
        workers.submit(lambda game, _: bestmove.position(game.rules, moves="9-9")).result()
    workers.submit(lambda *_: time.sleep(1e6))


def test_an_exception_that_cannot_be_pickled_still_tells_its_story():
    class OddError(Exception):
        def __init__(self, what, where):
            super().__init__(f"{what} at {where}")

    def fail(_):
        raise OddError("a stone", "b2")

    with Workers(GAME, 1) as pool, pytest.raises(RuntimeError, match="OddError: a stone at b2"):
        pool.submit(fail).result()


def test_a_call_that_ends_its_process_is_reported():
    with Workers(GAME, 1) as pool, pytest.raises(bestmove.Error, match=r"twice \(exit status 3"):
        pool.submit(lambda _: os._exit(3)).result()
