"""Evaluating many requests: every row comes back once, in order."""

from collections.abc import Generator, Iterable, Mapping
from typing import Any, TypeVar

from bestmove.games.library import GameForm

__all__ = ["evaluate", "evaluate_table"]

DEFAULT_ROW_TIMEOUT = 3600

Frame = TypeVar("Frame")


def evaluate(
    rows: Iterable[Mapping[str, Any] | str | bytes],
    *,
    game: GameForm | None = None,
    review: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    row_timeout: float = DEFAULT_ROW_TIMEOUT,
    **defaults: Any,
) -> Generator[dict[str, Any], None, None]:
    """Yields an output row for each of `rows`, in order, and reads only a little ahead.

    A row is a request with an optional `id`, and `game` when it is a position: a mapping, or the
    same as JSON. With a default `game`, it may also be a position or a move string. An output row
    is the answer or an `error` problem, plus `id` and `line`, which counts the rows from 1. With
    `review`, the answer is the review of the row's game.

    `game` is a name or a game written in Python, which is pickled for the workers. It and any other
    request fields are defaults for the rows that lack them. The searches run in `workers`
    processes, by default one for each core, or on the Dask cluster at `scheduler`. Each ends as if
    out of time after `row_timeout` seconds. Closing the generator ends the job.
    """
    # The server imports this package for single rows, and needs none of a job's machinery.
    from bestmove.batch.iterables import evaluate_rows
    from bestmove.batch.workers.pools import Resources

    return evaluate_rows(rows, game, defaults, review, Resources(workers, scheduler, row_timeout))


def evaluate_table(
    frame: Frame,
    *,
    game: GameForm | None = None,
    columns: Mapping[str, str] | None = None,
    extra: Iterable[str] | str = (),
    review: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    row_timeout: float = DEFAULT_ROW_TIMEOUT,
    **defaults: Any,
) -> Frame:
    """Gives a pandas, Polars or Arrow table back with the answers' columns beside its own.

    Columns with the names of request fields make each row's request, and a missing value is an
    absent field. `columns` takes fields from other columns, as `{"position": "board"}` does, and
    `extra` names those to leave alone. The other arguments are those of `evaluate`.
    """
    from bestmove.batch.input.choices import Choices
    from bestmove.batch.input.typed import needing_parquet
    from bestmove.batch.workers.pools import Resources

    with needing_parquet():
        from bestmove.batch.frames import evaluate_frame

    choices = Choices(review, columns or {}, [extra] if isinstance(extra, str) else list(extra))
    resources = Resources(workers, scheduler, row_timeout)
    answered: Frame = evaluate_frame(frame, game, defaults, choices, resources)
    return answered
