"""What to draw of a position."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, field

Look = Literal["paper", "baize", "chequered", "rack", "hexagons", "lines", "pits", "triangles"]
GRIDS = ("paper", "baize", "chequered", "rack")
Piece = Literal["man", "crowned", "pawn", "knight", "bishop", "rook", "queen", "king"]


class Cell(msgspec.Struct, omit_defaults=True):
    """A place, in cells from the top left, and what stands on it."""

    x: int | float
    y: int | float
    side: Annotated[str | None, Meta(description="Whose piece is here.")] = None
    piece: Annotated[Piece | None, Meta(description="Its kind, if it is no plain stone.")] = None
    count: Annotated[int, Meta(ge=0, le=10**6, description="In a stack or a pit.")] | None = None
    label: Annotated[str | None, Meta(description="Written beside it, if not its name.")] = None


class Region(msgspec.Struct, omit_defaults=True):
    """Cells that belong together, and the side that they belong to."""

    cells: Annotated[list[str], Meta(min_length=1)]
    side: str | None = None


class Board(msgspec.Struct, kw_only=True):
    """The cells by name, and those that a player touches to make each legal move, in order."""

    look: Look = "paper"
    sides: dict[str, str] = field(default_factory=lambda: {"x": "X", "o": "O"})
    cells: dict[str, Cell]
    lines: list[Annotated[list[str], Meta(min_length=2, max_length=2)]] = []
    regions: list[Region] = []
    score: dict[str, Annotated[int, Meta(ge=-(10**9), le=10**9)]] = {}
    dice: list[Annotated[int, Meta(ge=0, le=10**6)]] = []
    note: Annotated[str, Meta(description="What the mover should know, in a sentence.")] = ""
    moves: dict[str, list[str]] = {}
    promotions: dict[str, Piece] = {}
    last_move: list[str] = []
    last_move_text: str = ""
