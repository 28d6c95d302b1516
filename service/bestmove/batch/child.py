"""A worker process: chunks come in on standard input, and results leave on standard output.

Its one argument is the descriptor of its bell: see `pipes`.
"""

import contextlib
import os
import queue
import sys
import threading
import time
from typing import BinaryIO

import msgspec

from bestmove.batch.pipes import READY, Sender, read_frame
from bestmove.batch.records import Chunk
from bestmove.batch.work import evaluate
from bestmove.errors import Error
from bestmove.games.catalog import list_games

# The rest of a chunk that takes longer than this goes back, to be shared among the workers.
LONGEST_CHUNK_SECONDS = 0.75


def main() -> None:
    requests, replies = _take_pipes(bell=int(sys.argv[1]))
    chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, chunks), daemon=True).start()
    with contextlib.suppress(Error):  # The rows will report it.
        list_games()  # Importing a slow game must not count against the first row's timeout.
    try:
        replies.send(READY)
        while True:
            _work_through(msgspec.msgpack.decode(chunks.get(), type=Chunk), replies)
    except BrokenPipeError:
        os._exit(0)


def _take_pipes(bell: int) -> tuple[BinaryIO, Sender]:
    """Moves the pipes out of the way of games that print or read."""
    requests, replies = os.fdopen(os.dup(0), "rb"), Sender(os.dup(1), bell)
    os.set_inheritable(bell, False)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(sys.stderr.fileno(), 1)
    return requests, replies


def _listen(requests: BinaryIO, chunks: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent dies, and that ends this process, even in a search."""
    while (chunk := read_frame(requests)) is not None:
        chunks.put(chunk)
    os._exit(0)


def _work_through(chunk: Chunk, replies: Sender) -> None:
    deadline = time.monotonic() + LONGEST_CHUNK_SECONDS
    for record in chunk.records:
        reply = msgspec.msgpack.encode(evaluate(record, chunk.terms))
        if record is chunk.records[-1] or time.monotonic() > deadline:
            replies.send(reply, READY)
            return
        replies.send(reply)


if __name__ == "__main__":
    main()
