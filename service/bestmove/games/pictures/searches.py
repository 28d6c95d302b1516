"""A game's search as a picture, with a small board at each node."""

import collections
import functools
import itertools
import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bestmove._core import games as core
from bestmove.control import UNLIMITED, Control
from bestmove.errors import InvalidRequestError, TooLargeError
from bestmove.games.board import Board
from bestmove.games.catalog import conventions_of
from bestmove.games.pictures.diagrams import draw_position
from bestmove.games.python.custom import Custom
from bestmove.games.requests import SearchRequest
from bestmove.games.run import run_search
from bestmove.trees.drawing import MAX_DRAWN_NODES
from bestmove.trees.pictures.boards import draw_boards
from bestmove.trees.pictures.scene import Scene, printable
from bestmove.trees.run import convert_request, scene_of

_CELL_PIXELS, _LEAST_PIXELS, _MOST_PIXELS = 15, 72, 180


def draw_search(
    game: str | Custom, request: SearchRequest, control: Control = UNLIMITED, *, blank: bool = False
) -> str:
    """Searches a position as the textbook does, and draws that search as SVG."""
    scene, side = scene_of_search(game, request, control, blank=blank)
    return draw_boards(scene, side)


def scene_of_search(
    game: str | Custom, request: SearchRequest, control: Control = UNLIMITED, *, blank: bool = False
) -> tuple[Scene, float]:
    """The scene, and the size that suits its boards, in pixels."""
    try:
        answer = run_search(game, replace(request, include=["search_tree", "boards"]), control)
    except InvalidRequestError as error:
        if error.field != "include":
            raise
        answer = run_search(game, replace(request, include=["search_tree"]), control)
    assert answer.search_tree is not None
    levels, positions = zip(*_preorder(answer.search_tree["tree"]), strict=True)
    if len(positions) > MAX_DRAWN_NODES:
        depths = collections.Counter(_depths(answer.search_tree["tree"]))
        sizes = itertools.accumulate(depths.values(), initial=1)
        fits = sum(size <= MAX_DRAWN_NODES for size in sizes) - 1
        raise TooLargeError(
            f"This tree has {len(positions):,} nodes, and a picture holds at most "
            f'{MAX_DRAWN_NODES:,}. A "depth" of {fits} would fit.',
            "depth",
        )
    scene = scene_of(convert_request(answer.search_tree), control, blank=blank)
    for figure, changes in zip(scene.figures[1:], (answer.boards or [])[1:], strict=False):
        figure.name = printable(changes.last_move_text)
    _name_mates(scene, conventions_of(game))
    for move in scene.figures[0].children:
        if move.on_best_line:
            scene.caption[0] = f"Best move: {move.name}"  # a game's moves have no numbers
    boards = _whole(answer.boards, levels) if answer.boards else [None] * len(levels)
    cells = 0.0
    for figure, position, board in zip(scene.figures, positions, boards, strict=True):
        if not figure.pruned or figure.is_cut_off:
            figure.board, cells = draw_position(position, board)
    return scene, min(max(_CELL_PIXELS * cells, _LEAST_PIXELS), _MOST_PIXELS)


def _name_mates(scene: Scene, conventions: core.Conventions) -> None:
    """Writes "M2" for a forced win in two moves."""

    def name(number: re.Match[str]) -> str:
        plies = conventions.plies_to_mate(float(number[0]))
        return number[0] if plies is None else f"M{(plies + 1) // 2}"

    reword = functools.partial(re.compile(r"\d+(?:\.\d+)?").sub, name)
    scene.caption[:] = [
        reword(part) if part.startswith("Value") else part for part in scene.caption
    ]
    for figure in scene.figures:
        figure.value, figure.window = reword(figure.value), tuple(map(reword, figure.window))


def _preorder(node: dict[str, Any], level: int = 0) -> Iterator[tuple[int, str]]:
    """Each node's level and position."""
    yield level, node["position"]
    for child in node.get("children", ()):
        yield from _preorder(child, level + 1)


def _depths(node: dict[str, Any], depth: int = 1) -> Iterator[int]:
    """The `depth` at which each node below this one appears. Rolls take none."""
    for child in node.get("children", ()):
        yield depth
        yield from _depths(child, depth + (node["player"] != "chance"))


def _whole(changes: list[Board], levels: tuple[int, ...]) -> Iterator[Board]:
    """Each node's board, with the cells that it has from its parent."""
    line: list[Board] = []
    for board, level in zip(changes, levels, strict=True):
        inherited = line[level - 1].cells if level else {}
        line[level:] = [replace(board, cells=inherited | board.cells)]
        yield line[level]
