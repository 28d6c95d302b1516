"""What a match and a run of training give."""

import msgspec

from bestmove.games.answers import Outcome


class Turn(msgspec.Struct):
    """Who made a move, and what its search gave. A function gives no value."""

    side: str
    value: int | float | None = None
    outcome: Outcome | None = None


class GameRecord(msgspec.Struct, kw_only=True):
    """One game of a match."""

    position: str | None = None
    """Where the moves begin, if not at the game's start."""
    moves: list[str]
    opening: int
    """How many of the moves were given."""
    turns: list[Turn]
    """One for each of the others."""
    first_side: str
    """The side that the first player had."""
    result: str
    """The winning side, or "draw"."""
    points: float
    """The first player's: 1, 0.5 or 0."""
    time_ms: tuple[float, float]
    """How long each player thought, the first player first."""


class MatchAnswer(msgspec.Struct, kw_only=True):
    """How the first player did. Each error is half the width of a 95% interval."""

    wins: int
    draws: int
    losses: int
    share: float
    share_error: float
    elo: float
    elo_error: float
    stronger: bool | None
    """What a sequential test found, if there was one and it ended."""
    records: list[GameRecord]

    def __repr__(self) -> str:
        return (
            f"+{self.wins} ={self.draws} −{self.losses}: {self.share:.1%} ± {self.share_error:.1%}"
            f" of the points, {self.elo:+.0f} ± {self.elo_error:.0f} Elo"
        )


class Strength(msgspec.Struct):
    """How the network did in a match during training."""

    seconds: float
    positions: int
    elo: float
    """Above the engine that training began with, by a chain of short matches."""
    is_kept: bool


class TrainAnswer(msgspec.Struct, kw_only=True):
    """What a run of training did."""

    positions: int
    """How many the network was fitted to."""
    improved: bool
    """Whether a new network won its matches, and so is in the model."""
    has_network: bool
    """Without one, the model holds only the calibration."""
    strength: list[Strength]
