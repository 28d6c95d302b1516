"""The public functions for matches and training. They import the rest, which few programs need."""

import itertools
import os
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta

from bestmove.errors import Error, InvalidRequestError
from bestmove.games.catalog import name_of
from bestmove.games.library import GameForm
from bestmove.games.model.file import as_path, model_of
from bestmove.games.python.custom import Custom, prepare
from bestmove.games.requests import MAX_THREADS, GameRequest
from bestmove.games.run import set_up
from bestmove.learning.answers import GameRecord, MatchAnswer, TrainAnswer
from bestmove.reading.validation import Request, convert

PlayerForm = Mapping[str, Any] | Callable[[list[str]], object]
Seed = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Workers = Annotated[int, Meta(ge=1, le=MAX_THREADS)]
_MOST_GAMES = 10**9


class _MatchRequest(Request):
    games: Annotated[int, Meta(ge=1, le=_MOST_GAMES)]
    seed: Seed
    options: dict[str, int] | None
    workers: Workers | None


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
    games: int = 100,
    *,
    seed: int = 0,
    openings: Iterable[str | Sequence[str | int]] | None = None,
    options: Mapping[str, int] | None = None,
    workers: int | None = None,
    on_progress: Callable[[GameRecord], object] | None = None,
) -> MatchAnswer:
    """Plays each opening twice, with the sides changed, and says how the first player did.

    A player is a mapping of search fields, with `model` if wanted, or a function from the moves so
    far to a move. `on_progress` gets each game's record.
    """
    from bestmove.cores import available_cores
    from bestmove.learning.arena import Arena, both_ways
    from bestmove.learning.openings import level_openings
    from bestmove.learning.players import Engine, read_player
    from bestmove.learning.tally import Tally

    fields = {"games": games, "seed": seed, "options": options, "workers": workers}
    request = convert(fields, _MatchRequest)
    game, _ = prepare(game, None)
    name = name_of(game)
    players = [read_player(name, first, "first"), read_player(name, second, "second")]
    arena = Arena(game, request.options, request.workers or 1, random.Random(request.seed))
    threads = [player.request.threads for player in players if isinstance(player, Engine)]
    if arena.start([]).is_interpreted():
        arena = arena._replace(workers=1)  # Games would share the GIL, and so their time.
    elif workers is None and len(threads) == 2:
        arena = arena._replace(workers=max(1, available_cores() // max(threads)))
    lines = level_openings(arena, model_of(name))
    if openings is not None:
        lines = itertools.cycle(_read_openings(game, request, openings))

    records = []
    for record in arena.play(players, itertools.islice(both_ways(lines), request.games)):
        records.append(record)
        if on_progress:
            on_progress(record)
    points = [record.points for record in records]
    tally = Tally.of(points)
    return MatchAnswer(
        wins=points.count(1),
        draws=points.count(0.5),
        losses=points.count(0),
        share=tally.share,
        share_error=tally.error,
        elo=tally.elo,
        elo_error=tally.elo_error,
        records=records,
    )


def _read_openings(
    game: str | Custom, request: _MatchRequest, openings: Iterable[object]
) -> list[list[str]]:
    """All that the match will use, so that a bad one is refused before any game is played."""
    start, lines = set_up(game, GameRequest(options=request.options)).notation(), []
    listed = openings if isinstance(openings, Iterable) and not isinstance(openings, str) else []
    for index, moves in enumerate(itertools.islice(listed, (request.games + 1) // 2)):
        try:
            position = set_up(
                game, convert({"moves": moves, "options": request.options}, GameRequest)
            )
            if position.first_notation() != start:
                raise InvalidRequestError("It must begin at the game's start.")
        except Error as error:
            raise type(error)(f"openings[{index}]: {error.detail}", "openings") from None
        lines.append([move for move, *_ in position.history(None, None)])
    if not lines:
        raise InvalidRequestError('"openings" must be a list of one or more.', "openings")
    return lines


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
