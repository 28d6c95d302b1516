"""The answers about game positions."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from bestmove.answers import Answer, Comparisons, Stats
from bestmove.games.board import Board

Outcome = Literal["win", "loss", "draw"]
Stop = Literal["solved", "depth", "nodes", "time", "game_over"]
Judgement = Literal["inaccuracy", "mistake", "blunder"]
Reason = Literal[
    "checkmate", "stalemate", "insufficient_material", "no_moves", "line", "full_board"
]
WinChance = Annotated[
    int | float | None,
    Meta(description="The mover's expected share of the point, from 0 to 1. A draw counts half."),
]
DrawChance = Annotated[
    int | float | None, Meta(description="The chance of a draw, or null if nothing estimates it.")
]


class PlayedMove(msgspec.Struct):
    """A move that was played, and the position after it."""

    move: str
    move_text: str
    position: str
    to_move: Annotated[str, Meta(description="The side that made it.")]


class PositionAnswer(Answer):
    """A position. `result` is null while the game goes on, then "draw" or the winner."""

    position: str
    to_move: str
    legal_moves: list[str]
    result: str | None
    can_claim_draw: bool
    reason: Annotated[Reason | None, Meta(description="Why the game is over.")]
    probabilities: Annotated[
        list[float] | None,
        Meta(description='Where `to_move` is "chance": that of each roll in `legal_moves`.'),
    ] = None
    draw_rule: Annotated[
        Literal["repetition", "no_progress"] | None,
        Meta(description="Why a draw can be claimed."),
    ] = None
    in_check: Annotated[bool | None, Meta(description="Where the game has checks.")] = None
    move_number: Annotated[int | None, Meta(description="Where a position holds one.")] = None
    winning_line: Annotated[
        list[str] | None, Meta(description="The cells that won, with a1 at the top left.")
    ] = None
    discs: Annotated[dict[str, int] | None, Meta(description="The score, by side.")] = None
    start: Annotated[str | None, Meta(description="With `history`: the position before it.")] = None
    history: list[PlayedMove] | None = None
    board: Board | None = None


class MoveValue(msgspec.Struct):
    """One root move and what playing it is worth."""

    move: str
    move_text: str
    value: int | float
    win_chance: WinChance
    outcome: Outcome | None
    exact: bool
    plies_to_end: int | None
    pv: list[str]
    draw_chance: DrawChance
    pv_text: list[str]


class SearchStats(Stats):
    """The work that a search of a game did."""

    lookups: Annotated[int, Meta(description="The leaves that a book or table answered.")]


class SearchAnswer(Answer, kw_only=True):
    """The best move. Values and outcomes are for the side to move, and describe playing it."""

    best_move: str | None
    value: int | float
    outcome: Outcome | None
    exact: bool
    plies_to_end: int | None
    pv: list[str]
    best_move_text: Annotated[str | None, Meta(description="As people write it, such as SAN.")]
    pv_text: list[str]
    win_chance: WinChance
    draw_chance: DrawChance
    to_move: str
    position_after: str | None
    stop: Stop
    comparisons: Comparisons
    stats: SearchStats
    moves: list[MoveValue] | None = None
    seed: int | None = None
    after: Annotated[PositionAnswer | None, Meta(description="After `best_move`.")] = None
    search_tree: Annotated[
        dict[str, Any] | None, Meta(description="The game's tree, as a request to search a tree.")
    ] = None
    boards: Annotated[
        list[Board] | None,
        Meta(description="For each node in preorder, with only the cells that its move changed."),
    ] = None


def chosen_move(answer: SearchAnswer) -> MoveValue:
    """What an answer says of its own move, in a game that is not over."""
    return MoveValue(
        move=answer.pv[0],
        move_text=answer.pv_text[0],
        value=answer.value,
        win_chance=answer.win_chance,
        outcome=answer.outcome,
        exact=answer.exact,
        plies_to_end=answer.plies_to_end,
        pv=answer.pv,
        pv_text=answer.pv_text,
        draw_chance=answer.draw_chance,
    )


class ReviewedMove(msgspec.Struct, kw_only=True):
    """A move that was played, beside the best one. Values are for the mover."""

    ply: Annotated[int, Meta(description="Its place in `moves`, from 1. Rolls count too.")]
    to_move: str
    position: Annotated[str, Meta(description="Before the move.")]
    move: str
    move_text: str
    value: int | float
    win_chance: WinChance
    draw_chance: DrawChance
    exact: Annotated[bool, Meta(description="Both `value` and `best_value` are the true ones.")]
    best_move: str
    best_move_text: str
    best_value: int | float
    pv: Annotated[list[str], Meta(description="The best line.")]
    loss: Annotated[int | float | None, Meta(description="The `win_chance` given away.")]
    judgement: Judgement | None
    comparisons: Comparisons


class PlayerReview(msgspec.Struct, omit_defaults=True, repr_omit_defaults=True):
    """How well one side played."""

    accuracy: Annotated[float | None, Meta(description="From 0 to 100; null with no moves.")]
    inaccuracies: int
    mistakes: int
    blunders: int
    luck: Annotated[
        float | None,
        Meta(description="With dice: the value that its rolls gave it, beyond their average."),
    ] = None


class ReviewAnswer(Answer):
    """Each move of a game, and each side by its `to_move` name."""

    moves: list[ReviewedMove]
    players: dict[str, PlayerReview]


class GameOption(msgspec.Struct):
    """A whole number that a request may set in `options`."""

    default: int
    min: int
    max: int


class Range(msgspec.Struct):
    """Both ends are included."""

    min: int
    max: int


class GameInfo(Answer):
    """A game's rules, sides, notation, options and value unit, and a search request to try."""

    name: str
    title: str
    rules: str
    sides: Annotated[list[str], Meta(description="As `to_move` names them, the first mover first.")]
    position: str
    move: str
    value: str
    options: dict[str, GameOption]
    example: dict[str, Any]
    mate_value: Annotated[
        int | None, Meta(description="Where a forced win is worth this less its plies.")
    ] = None
    ratings: Annotated[
        list[int] | None,
        Meta(description="Of levels 1 to 10: on the scale of `elo`, or else above level 1."),
    ] = None
    elo: Annotated[Range | None, Meta(description="If a search may set it.")] = None
