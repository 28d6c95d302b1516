"""A match as users ask for it: its players, its openings and its score so far."""

import collections
import itertools
import random
from collections.abc import Callable, Generator, Iterator, Mapping
from typing import Annotated, Any

from msgspec import Meta

from bestmove.cores import available_cores
from bestmove.games.catalog import custom_of
from bestmove.games.model.finding import model_of, untrained
from bestmove.games.model.model import Model
from bestmove.games.python.custom import Custom
from bestmove.games.requests import MAX_THREADS
from bestmove.learning.answers import GameRecord, MatchAnswer
from bestmove.learning.arena import Arena, Pairing, both_ways
from bestmove.learning.openings import level_openings, read_openings
from bestmove.learning.players import Engine, Function, read_player
from bestmove.learning.tally import GAIN, Tally, share_at
from bestmove.reading.validation import Request, convert

_USUAL_GAMES = 100
_MOST_GAMES_OF_A_TEST = 100_000


class _MatchRequest(Request):
    games: Annotated[int, Meta(ge=1, le=10**9)] | None = None
    seed: Annotated[int, Meta(ge=0, le=2**63 - 1)] = 0
    sprt: bool | Annotated[float, Meta(ge=1, le=400)] | None = None
    options: dict[str, int] | None = None
    workers: Annotated[int, Meta(ge=1, le=MAX_THREADS)] | None = None


class Match:
    """Making one checks all that was asked. It keeps no records, so its memory is bounded."""

    def __init__(
        self,
        game: str | Custom,
        first: Mapping[str, Any] | Function,
        second: Mapping[str, Any] | Function,
        openings: object = None,
        **fields: object,
    ) -> None:
        request = convert(fields, _MatchRequest)
        arena = Arena(game, request.options, 1, random.Random(request.seed))
        arena.start([])  # A game that cannot start says so before its model is fitted to it.
        self._players = [read_player(game, first, "first"), read_player(game, second, "second")]
        self.games = request.games or (_MOST_GAMES_OF_A_TEST if request.sprt else _USUAL_GAMES)
        self._gain = GAIN if request.sprt is True else share_at(request.sprt or 0) - 0.5
        self.arena = arena._replace(workers=min(self.games, self._workers(arena, request.workers)))
        self._pairings: Iterator[Pairing] = (
            both_ways(level_openings(arena, self._judge(game)))
            if openings is None
            else itertools.cycle(read_openings(arena, openings, (self.games + 1) // 2))
        )
        self._counts = collections.Counter[float]()
        self._pairs, self._unpaired = Tally(), list[float]()

    def _judge(self, game: str | Custom) -> Model:
        """Of the openings. A user's game may name a model that has yet to be trained."""
        models = [player.model for player in self._players if isinstance(player, Engine)]
        if custom_of(game):
            return next((model for model in models if model.network), untrained(game))
        return model_of(game)

    def play(
        self, stopped: Callable[[], bool] = lambda: False
    ) -> Generator[GameRecord, None, None]:
        """Each game, once it has been counted."""
        pairings = itertools.islice(self._pairings, self.games)
        for record in self.arena.play(self._players, pairings, stopped=stopped):
            self._counts[record.points] += 1
            self._unpaired.append(record.points)
            if len(self._unpaired) == 2:
                self._pairs, self._unpaired = self._pairs.with_pair(self._unpaired), []
            yield record
            if self._verdict() is not None:
                return

    def answer(self, records: list[GameRecord]) -> MatchAnswer:
        tally = self._pairs.with_pair(self._unpaired) if self._unpaired else self._pairs
        return MatchAnswer(
            wins=self._counts[1],
            draws=self._counts[0.5],
            losses=self._counts[0],
            share=tally.share,
            share_error=tally.error,
            elo=tally.elo,
            elo_error=tally.elo_error,
            stronger=self._verdict(),
            records=records,
        )

    def _verdict(self) -> bool | None:
        return self._pairs.verdict(self._gain) if self._gain else None

    def _workers(self, arena: Arena, asked: int | None) -> int:
        """A function may keep a state, so it is never copied, nor given two games unasked."""
        is_interpreted = arena.start([]).is_interpreted()
        threads = [player.request.threads for player in self._players if isinstance(player, Engine)]
        if len(threads) < len(self._players):
            return 1 if is_interpreted else asked or 1
        return asked or max(1, available_cores() // (1 if is_interpreted else max(threads)))
