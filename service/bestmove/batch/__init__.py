"""Evaluating many requests: every row comes back once, in order."""

from collections.abc import Generator, Iterable, Mapping
from typing import Any

__all__ = ["evaluate"]

DEFAULT_ROW_TIMEOUT = 3600


def evaluate(
    rows: Iterable[Mapping[str, Any] | str | bytes],
    *,
    game: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    row_timeout: float = DEFAULT_ROW_TIMEOUT,
    **defaults: Any,
) -> Generator[dict[str, Any], None, None]:
    """Yields an output row for each of `rows`, in order, and reads only a little ahead.

    A row is a request with an optional `id`, and `game` when it is a position: a mapping, or the
    same as JSON. With a default `game`, it may also be a position or a move string. An output row
    is the answer or an `error` problem, plus `id` and `line`, which counts the rows from 1.

    `game` and any other request fields are defaults for the rows that lack them. The searches run
    in `workers` processes, by default one for each core, or on the Dask cluster at `scheduler`.
    Each ends as if out of time after `row_timeout` seconds. Closing the generator ends the job.
    """
    # The server imports this package for single rows, and needs none of a job's machinery.
    from bestmove.batch.iterables import evaluate_rows
    from bestmove.batch.workers.pools import Resources

    return evaluate_rows(rows, game, defaults, Resources(workers, scheduler, row_timeout))
