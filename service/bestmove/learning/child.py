"""A worker process that calls functions on a game. Its first message is the game."""

import contextlib
import functools
import pickle
import traceback
from collections.abc import Callable
from typing import Any

import cloudpickle

from bestmove.batch.workers.pipes import send, take_pipes
from bestmove.games.catalog import add_game, start_game


def main() -> None:
    requests, replies = take_pipes()
    given: list[Any] = []
    send(replies, _reply(functools.partial(_load, requests.get(), given)))
    while True:
        send(replies, _reply(functools.partial(_call, requests.get(), given)))


def _load(message: bytes, given: list[Any]) -> None:
    _, rules, game, shared = pickle.loads(message)
    if rules is not None:
        add_game(game, rules)
    start_game(game, None)  # which compiles it
    given += [game, *shared]


def _call(message: bytes, given: list[Any]) -> object:
    function, arguments = pickle.loads(message)
    return function(*given, *arguments)


def _reply(work: Callable[[], object]) -> bytes:
    """The result or the exception, pickled."""
    try:
        return bytes(cloudpickle.dumps(work()))
    except Exception as fault:
        note = f"In a worker process:\n{traceback.format_exc()}"
        fault.add_note(note)
        with contextlib.suppress(Exception):  # A game's own exception may not survive pickling.
            pickle.loads(reply := bytes(cloudpickle.dumps(fault)))
            return reply
        return pickle.dumps(RuntimeError(note))


if __name__ == "__main__":
    with contextlib.suppress(BrokenPipeError):
        main()
