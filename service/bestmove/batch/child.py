"""A worker process: chunks come in on standard input, and results leave on standard output.

Each result is sent as soon as it exists, so whatever a row does to the process, the rows before it
are safe and the parent knows which row it was.
"""

import contextlib
import os
import queue
import sys
import threading
import time
from typing import BinaryIO

import msgspec

from bestmove.batch.frames import END, frame, read_frame
from bestmove.batch.records import Chunk
from bestmove.batch.work import evaluate
from bestmove.errors import Error
from bestmove.games.catalog import list_games

# The rest of a chunk that takes longer than this goes back, to be shared among the workers.
LONGEST_CHUNK_SECONDS = 0.75


def main() -> None:
    requests, replies = _take_standard_streams()
    chunks: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, chunks), daemon=True).start()
    with contextlib.suppress(Error):  # The rows will report it.
        list_games()  # Importing a slow game must not count against the first row's timeout.
    try:
        _send(replies, END)
        while True:
            _work_through(msgspec.msgpack.decode(chunks.get(), type=Chunk), replies)
    except BrokenPipeError:
        os._exit(0)


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Moves the pipes out of the way of games that print or read."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(sys.stderr.fileno(), 1)
    return requests, replies


def _listen(requests: BinaryIO, chunks: queue.SimpleQueue[bytes]) -> None:
    """The pipe closes however the parent dies, and that ends this process, even in a search."""
    while (chunk := read_frame(requests)) is not None:
        chunks.put(chunk)
    os._exit(0)


def _work_through(chunk: Chunk, replies: BinaryIO) -> None:
    deadline = time.monotonic() + LONGEST_CHUNK_SECONDS
    for record in chunk.records:
        reply = frame(msgspec.msgpack.encode(evaluate(record, chunk.terms)))
        if record is chunk.records[-1] or time.monotonic() > deadline:
            _send(replies, reply + END)
            return
        _send(replies, reply)


def _send(replies: BinaryIO, data: bytes) -> None:
    replies.write(data)
    replies.flush()


if __name__ == "__main__":
    main()
