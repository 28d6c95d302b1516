"""The public functions for matches and training. They import the rest, which few programs need."""

import contextlib
import os
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta

from bestmove.errors import InvalidRequestError
from bestmove.games.catalog import name_of
from bestmove.games.library import GameForm
from bestmove.games.model.file import as_path
from bestmove.games.python.custom import prepare
from bestmove.games.requests import MAX_THREADS
from bestmove.learning.answers import GameRecord, MatchAnswer, TrainAnswer
from bestmove.reading.validation import Request, convert

PlayerForm = Mapping[str, Any] | Callable[[list[str]], object]
Seed = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Workers = Annotated[int, Meta(ge=1, le=MAX_THREADS)]
_MOST_GAMES = 10**9


class _TrainRequest(Request):
    minutes: Annotated[float, Meta(gt=0, le=10**6)]
    games: Annotated[int, Meta(ge=0, le=_MOST_GAMES)] | None
    nodes: Annotated[int, Meta(ge=10, le=100_000)]
    seed: Seed | None
    workers: Workers | None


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
    seed: int | None = None,
    games: int | None = None,
    nodes: int = 500,
    data: str | os.PathLike[str] | None = None,
    afresh: bool = False,
    on_progress: Callable[[str], object] | None = None,
) -> TrainAnswer:
    """Learns from self-play at `nodes` a move, and writes a model to `out`.

    It goes on from the model at `out`, or else from the game's own. Self-play ends early after
    `games`, and the folder `data` keeps them for later runs. With `afresh`, the fit starts from
    random weights. `on_progress` gets a sentence on each stage.
    """
    from bestmove.cores import available_cores
    from bestmove.learning.arena import Arena

    fields = {"minutes": minutes, "games": games, "nodes": nodes, "seed": seed, "workers": workers}
    request = convert(fields, _TrainRequest)
    game, _ = prepare(game, None)
    name = name_of(game)
    arena = Arena(game, None, request.workers or available_cores(), random.Random(request.seed))
    if name is None or arena.start([]).is_interpreted():
        raise InvalidRequestError("Only the built-in games can be trained.", "game")
    try:
        from bestmove.learning.training import Training
    except ModuleNotFoundError as missing:
        raise InvalidRequestError(
            f"Training needs {missing.name}. Install the extra: bestmove[numba]."
        ) from None
    training = Training(name, arena, request.minutes * 60, on_progress or (lambda _: None))
    folder = None if data is None else as_path(data, "data")
    games = _MOST_GAMES if request.games is None else request.games
    return training.run(as_path(out, "out"), folder, games, request.nodes, afresh)
