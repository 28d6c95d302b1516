"""A worker process: chunks come in on standard input, and results leave on standard output.

The first message is the job's own game, or none. A reply to it says why it cannot be played.
"""

import contextlib
import os
import time
from typing import BinaryIO

import msgspec

from bestmove.batch.guest import Guest
from bestmove.batch.workers.messages import Chunk
from bestmove.batch.workers.pipes import READY, send, take_pipes
from bestmove.batch.workers.work import evaluate
from bestmove.errors import Error
from bestmove.games.catalog import list_games
from bestmove.games.model.finding import make_ready

# The rest of a chunk that takes longer than this goes back, to be shared among the workers.
LONGEST_CHUNK_SECONDS = 0.75


def main() -> None:
    chunks, replies = take_pipes()
    with contextlib.suppress(Error):  # The rows will report it.
        for game in list_games():  # Loading one must not count against the first row's timeout.
            make_ready(game.name)
    try:
        _load(msgspec.msgpack.decode(chunks.get(), type=Guest | None), replies)
        while True:
            _work_through(msgspec.msgpack.decode(chunks.get(), type=Chunk), replies)
    except BrokenPipeError:
        os._exit(0)


def _load(guest: Guest | None, replies: BinaryIO) -> None:
    try:
        if guest:
            guest.add_to_catalog()
    except Exception as fault:
        cause = fault.detail if isinstance(fault, Error) else f"{type(fault).__name__}: {fault}"
        send(replies, cause.encode(errors="replace"))
    send(replies, READY)


def _work_through(chunk: Chunk, replies: BinaryIO) -> None:
    """Each result is sent at once, so that a later row that kills the process cannot lose it."""
    deadline = time.monotonic() + LONGEST_CHUNK_SECONDS
    for raw in chunk.raw_rows:
        reply = msgspec.msgpack.encode(evaluate(raw, chunk.settings))
        if raw is chunk.raw_rows[-1] or time.monotonic() > deadline:
            send(replies, reply, READY)
            return
        send(replies, reply)


if __name__ == "__main__":
    main()
