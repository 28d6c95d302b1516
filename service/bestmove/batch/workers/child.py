"""A worker process: chunks come in on standard input, and results leave on standard output.

The first message is the job's own game, or none. A reply to it says why it cannot be played.
"""

import contextlib
import os
import queue
import sys
import threading
import time
from typing import BinaryIO

import msgspec

from bestmove.batch.guest import Guest
from bestmove.batch.workers.messages import Chunk
from bestmove.batch.workers.pipes import READY, read_message, send
from bestmove.batch.workers.work import evaluate
from bestmove.errors import Error
from bestmove.games.catalog import list_games, make_ready

# The rest of a chunk that takes longer than this goes back, to be shared among the workers.
LONGEST_CHUNK_SECONDS = 0.75


def main() -> None:
    requests, replies = _take_pipes()
    chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, chunks), daemon=True).start()
    with contextlib.suppress(Error):  # The rows will report it.
        for game in list_games():  # Loading one must not count against the first row's timeout.
            make_ready(game.name)
    try:
        _load(msgspec.msgpack.decode(chunks.get(), type=Guest | None), replies)
        while True:
            _work_through(msgspec.msgpack.decode(chunks.get(), type=Chunk), replies)
    except BrokenPipeError:
        os._exit(0)


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Takes standard input and output for the pipes, so that a game's `print` cannot spoil them."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(sys.stderr.fileno(), 1)
    return requests, replies


def _listen(requests: BinaryIO, chunks: queue.SimpleQueue[bytes]) -> None:
    """When the parent dies, the pipe closes, and this process then ends even during a search."""
    while (chunk := read_message(requests)) is not None:
        chunks.put(chunk)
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
