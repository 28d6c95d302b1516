"""The public functions for matches and training. They import the rest, which few programs need."""

import contextlib
import os
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from bestmove.errors import InvalidRequestError
from bestmove.games.catalog import name_of
from bestmove.games.library import GameForm
from bestmove.games.model.file import as_path
from bestmove.games.python.custom import prepare
from bestmove.games.requests import MAX_THREADS
from bestmove.learning.answers import GameRecord, MatchAnswer, TrainAnswer
from bestmove.reading.validation import Request, convert

if TYPE_CHECKING:
    from bestmove.learning.training import Training

PlayerForm = Mapping[str, Any] | Callable[[list[str]], object]
Seed = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Workers = Annotated[int, Meta(ge=1, le=MAX_THREADS)]
_MOST_GAMES = 10**15


class _TrainRequest(Request):
    minutes: Annotated[float, Meta(gt=0, le=10**6)]
    games: Annotated[int, Meta(ge=0, le=_MOST_GAMES)] | None
    nodes: Annotated[int, Meta(ge=1, le=100_000)] | None
    seed: Seed | None
    workers: Workers | None
    scheduler: str | None
    resume: bool
    afresh: bool


def match(
    game: GameForm,
    first: PlayerForm,
    second: PlayerForm,
    games: int | None = None,
    *,
    seed: int = 0,
    sprt: bool | float | None = None,
    openings: Iterable[str | Sequence[str | int] | Mapping[str, Any]] | None = None,
    options: Mapping[str, int] | None = None,
    workers: int | None = None,
    on_progress: Callable[[GameRecord], object] | None = None,
) -> MatchAnswer:
    """Plays each opening twice, with the sides changed, and says how the first player did.

    A player is a mapping of search fields, with `model` if wanted, or a function from the moves so
    far to a move. There are 100 games by default. With `sprt`, they go on until it is clear whether
    the first player is so many Elo stronger. `on_progress` gets each game's record.
    """
    from bestmove.learning.match import Match

    fields = {"games": games, "seed": seed, "sprt": sprt, "options": options, "workers": workers}
    played, records = Match(prepare(game, None)[0], first, second, openings, **fields), []
    with contextlib.closing(played.play()) as coming:
        for record in coming:
            records.append(record)
            if on_progress:
                on_progress(record)
    return played.answer(records)


def train(
    game: GameForm,
    out: str | os.PathLike[str],
    minutes: float = 10,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    seed: int | None = None,
    resume: bool = False,
    games: int | None = None,
    nodes: int | None = None,
    data: str | os.PathLike[str] | None = None,
    afresh: bool = False,
    on_progress: Callable[[str], object] | None = None,
) -> TrainAnswer:
    """Learns a game from self-play, and writes a model to `out`.

    It goes on from the model at `out`, or with `afresh` from random weights. `resume` goes on with
    a run that was stopped. Self-play is at `nodes` a move and ends early after `games`, and the
    folder `data` keeps them for later runs. `on_progress` gets a sentence now and then.
    """
    fields = {"minutes": minutes, "workers": workers, "scheduler": scheduler, "seed": seed}
    fields |= {"resume": resume, "games": games, "nodes": nodes, "afresh": afresh}
    return prepare_training(game, out, on_progress or (lambda _: None), data, **fields).run()


def prepare_training(
    game: GameForm, out: object, say: Callable[[str], object], data: object, **fields: Any
) -> "Training":
    from bestmove.cores import available_cores
    from bestmove.learning.arena import Arena

    request = convert(fields, _TrainRequest)
    if request.workers and request.scheduler is not None:
        raise InvalidRequestError("Give a number of workers or a scheduler, not both.", "workers")
    try:
        from bestmove.learning.training import Training, Wishes
    except ModuleNotFoundError as missing:
        raise InvalidRequestError(
            f"Training needs {missing.name}. Install the extra: bestmove[numba]."
        ) from None
    game, _ = prepare(game, None)
    wishes = Wishes(
        out=as_path(out, "out"),
        seconds=60 * request.minutes,
        games=_MOST_GAMES if request.games is None else request.games,
        nodes=request.nodes,
        data=None if data is None else as_path(data, "data"),
        afresh=request.afresh,
        resume=request.resume,
        workers=request.workers,
        scheduler=request.scheduler,
    )
    workers = request.workers or available_cores()
    return Training(
        Arena(name_of(game) or game, None, workers, random.Random(request.seed)), wishes, say
    )
