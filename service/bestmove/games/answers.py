"""The answers about game positions."""

from typing import Any, Literal

import msgspec

from bestmove.answers import Answer, Comparisons, Stats

Outcome = Literal["win", "loss", "draw"]
Stop = Literal["solved", "depth", "nodes", "time", "game_over"]


class MoveValue(msgspec.Struct):
    """One root move and what playing it is worth."""

    move: str
    value: int | float
    outcome: Outcome | None
    exact: bool
    plies_to_end: int | None
    pv: list[str]


class SearchAnswer(Answer, kw_only=True):
    """The best move. Values and outcomes are for the side to move, and describe playing it."""

    best_move: str | None
    value: int | float
    outcome: Outcome | None
    exact: bool
    plies_to_end: int | None
    pv: list[str]
    to_move: str
    position_after: str | None
    stop: Stop
    comparisons: Comparisons
    stats: Stats
    moves: list[MoveValue] | None = None
    seed: int | None = None


class PositionAnswer(Answer):
    """A position. `result` is null while the game goes on, then "draw" or the winner."""

    position: str
    to_move: str
    legal_moves: list[str]
    result: str | None
    can_claim_draw: bool


class GameOption(msgspec.Struct):
    """A whole number that a request may set in `options`."""

    default: int
    min: int
    max: int


class GameInfo(Answer):
    """A game's notation, options and value unit, and a search request to try."""

    name: str
    title: str
    position: str
    move: str
    value: str
    options: dict[str, GameOption]
    example: dict[str, Any]
