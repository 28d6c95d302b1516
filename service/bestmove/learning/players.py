"""The players of a match: the engine with some fields and a model, or a function."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from msgspec.structs import replace

from bestmove._core import games as core
from bestmove.control import Control
from bestmove.errors import InvalidRequestError
from bestmove.games.answers import SearchAnswer
from bestmove.games.model.file import as_path
from bestmove.games.model.finding import model_at, model_of, untrained
from bestmove.games.model.model import Model
from bestmove.games.python.custom import Custom
from bestmove.games.requests import SearchRequest
from bestmove.games.run import search_position
from bestmove.reading.validation import convert

_SET_BY_THE_MATCH = ("position", "moves", "options", "search_moves", "include")


class Engine(NamedTuple):
    model: Model
    request: SearchRequest

    def clock_ms(self, moves_made: int, spent_ms: float) -> float | None:
        """What is left on its clock, if it has one."""
        request = self.request
        if request.clock_ms is None:
            return None
        periods = 1 + moves_made // request.moves_to_go if request.moves_to_go else 1
        return periods * request.clock_ms + moves_made * (request.increment_ms or 0) - spent_ms

    def search(
        self, position: core.Position, moves_made: int, spent_ms: float, seed: int, control: Control
    ) -> SearchAnswer:
        period = self.request.moves_to_go
        request = replace(
            self.request,
            seed=seed ^ (self.request.seed or 0),
            clock_ms=self.clock_ms(moves_made, spent_ms),
            moves_to_go=period and period - moves_made % period,
        )
        return search_position(self.model, position, request, control)


Function = Callable[[list[str]], object]
"""From the moves so far to a move, or to None to resign."""
Player = Engine | Function


def read_player(game: str | Custom, given: Mapping[str, Any] | Function, field: str) -> Player:
    if callable(given):
        return given
    if not isinstance(given, Mapping):
        raise InvalidRequestError(
            f'"{field}" must be a mapping of search fields, such as {{"time_ms": 50}}, or a '
            "function from the moves so far to a move.",
            field,
        )
    fields = dict(given)
    model = _read_model(game, fields.pop("model")) if "model" in fields else model_of(game)
    for name in _SET_BY_THE_MATCH:
        if name in fields:
            raise InvalidRequestError(f'A player cannot set "{name}": the match does.', name)
    request = convert(fields, SearchRequest)
    request.check()
    return Engine(model, request)


def _read_model(game: str | Custom, given: object) -> Model:
    if given is None or (isinstance(given, str) and given.lower() == "none"):
        return untrained(game)
    return model_at(as_path(given, "model"), game)
