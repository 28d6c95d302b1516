"""Makes cases of the rows in a user's file."""

import contextlib
from collections.abc import Callable, Iterator
from random import Random

import msgspec

from bestmove import errors
from bestmove.batch.input import formats
from bestmove.batch.input.raw import RawRow
from bestmove.batch.input.requests import read_row
from bestmove.batch.input.source import Source
from bestmove.batch.rows import Defaults
from bestmove.crosscheck.cases import Case, position_of, without
from bestmove.crosscheck.games import describe
from bestmove.crosscheck.generator import in_every_mode
from bestmove.crosscheck.subjects import ask_core, unpack_position
from bestmove.games.requests import SearchRequest
from bestmove.games.run import history_of, set_up
from bestmove.trees.requests import TreeRequest
from bestmove.trees.run import run_tree

LARGEST_TREE = 2_000_000  # leaves, which take the reference some seconds


def file_cases(
    name: str, game: str | None, seed: int, refuse: Callable[[int, errors.Error], None]
) -> Iterator[Case]:
    """A row that names no search is checked in every mode. `refuse` hears of each bad row."""
    rng = Random(seed)
    with contextlib.closing(Source(name)) as source:
        found = formats.read(source, None, game)
        for raw in found.raw_rows:
            try:
                case = _read(raw, Defaults(game=found.game))
            except errors.Error as error:
                refuse(raw.line, error)
                continue
            is_bare = "game" in case and case == position_of(case)
            yield from in_every_mode(case, rng) if is_bare else [case]


def _read(raw: RawRow, defaults: Defaults) -> Case:
    if raw.problem is not None:
        raise errors.Error(raw.problem["detail"])
    row, _ = read_row(raw, defaults)
    if isinstance(row.request, errors.Error):
        raise row.request
    if isinstance(row.request, TreeRequest):
        return _tree_case(row.request)
    assert isinstance(row.request, SearchRequest)
    row.request.check()
    return _in_plain_notation({"game": str(row.game).strip().lower(), **_given(row.request)})


def _given(request: SearchRequest | TreeRequest) -> Case:
    """The fields that differ from their defaults, as JSON has them."""
    try:
        fields, unset = (
            msgspec.json.decode(msgspec.json.encode(r)) for r in (request, type(request)())
        )
    except RecursionError:
        raise errors.TooLargeError("The tree is nested too deeply for the reference.") from None
    return {name: value for name, value in fields.items() if value != unset.get(name)}


def _tree_case(request: TreeRequest) -> Case:
    if request.random is not None:
        request.random.seed = request.random.pick_seed()
    if (run_tree(request).comparisons.without_pruning or 0) > LARGEST_TREE:
        raise errors.TooLargeError(f"The reference takes trees of up to {LARGEST_TREE:,} leaves.")
    return _given(request)


def _in_plain_notation(case: Case) -> Case:
    """The twins read only what answers write, so the core rewrites the position and the moves."""
    position = set_up(*unpack_position(case))
    plain = without(case, "position", "moves", "search_moves")
    if position.first_notation() != describe(plain).position:
        plain["position"] = position.first_notation()
    if history := history_of(position):
        plain["moves"] = [played.move for played in history]
    if "search_moves" in case and position.result() is None:
        listing = {"algorithm": "minimax", "depth": 1, "multipv": "all"}
        named = ask_core(position_of(case) | listing | {"search_moves": case["search_moves"]})
        plain["search_moves"] = [verdict.move for verdict in named.moves or []]
    return plain
