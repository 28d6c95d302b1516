"""One row of a batch: from its text to a request, and from the request to an output row."""

from codecs import BOM_UTF8
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import UNSET

from bestmove.batch.guest import Guest
from bestmove.control import UNLIMITED, Control
from bestmove.errors import Error, InvalidRequestError, MalformedBodyError
from bestmove.games.requests import ReviewRequest, SearchRequest
from bestmove.games.review.judging import run_review
from bestmove.games.run import run_search
from bestmove.reading import validation
from bestmove.reading.fields import join_parts
from bestmove.trees.answers import TreeAnswer
from bestmove.trees.requests import TreeRequest
from bestmove.trees.run import convert_request, decode_request, run_tree, split_tree

Output = dict[str, Any]
"""`line` and `id`, then the answer's fields or an `error` problem."""

AnyRequest = TreeRequest | SearchRequest | ReviewRequest

TREE_SOURCES = frozenset({"tree", "leaves", "random"})
FIELDS = tuple(dict.fromkeys(SearchRequest.__struct_fields__ + TreeRequest.__struct_fields__))

_NULLS = (None, msgspec.Raw(b"null"))
_BLANKS = ("", msgspec.Raw(b'""'))


class Defaults(msgspec.Struct, frozen=True):
    """The fields that a row gets where it has none of its own, by the kind of row."""

    game: str | None = None
    for_trees: dict[str, Any] = {}
    for_leaves: dict[str, Any] = {}
    for_positions: dict[str, Any] = {}
    for_game: dict[str, Any] = {}
    """Fields such as `options`, which mean nothing in another game than `game`."""
    review: bool = False
    """Whether each row's game is reviewed, rather than searched at its end."""
    guest: Guest | None = None
    """The rules of `game`, if workers cannot find them by its name."""

    @property
    def game_request(self) -> type[SearchRequest | ReviewRequest]:
        return ReviewRequest if self.review else SearchRequest

    def fields(self) -> dict[str, Any]:
        return self.for_trees | self.for_leaves | self.for_positions | self.for_game


NO_DEFAULTS = Defaults()


class Row(msgspec.Struct):
    """A row that has been read. If it is bad, `request` is the reason. Trees have no `game`."""

    line: int
    id: Any
    game: str | None
    request: AnyRequest | Error


class _Label(validation.Request, forbid_unknown_fields=False):
    """What a row has besides its request."""

    id: Any = None
    game: Any = None


_AnyRow: Any = msgspec.defstruct(
    "_AnyRow", [(name, Any, None) for name in ("id", "game", *FIELDS)], bases=(validation.Request,)
)
_split_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


def parse(text: bytes, line: int, defaults: Defaults = NO_DEFAULTS) -> Row:
    """Reads a row from JSON. Bad input raises nothing: it is the row's `request`."""
    label = _Label()
    try:
        rest, tree = split_tree(text)
        label = validation.decode(rest, _Label)
        given = _raw_fields(validation.check_sizes(rest.removeprefix(BOM_UTF8), _AnyRow))
        game, fields = _complete(given | tree, label.game, defaults)
        body = msgspec.json.encode(fields)
        request = (
            decode_request(body) if game is None else validation.decode(body, defaults.game_request)
        )
    except Error as error:
        return Row(line, label.id, None, error)
    return Row(line, label.id, game, request)


def convert(
    given: Mapping[str, Any],
    line: int,
    defaults: Defaults = NO_DEFAULTS,
    *,
    from_text: bool = False,
) -> Row:
    """Like `parse`, for Python values or, with `from_text`, for the cells of a table."""
    try:
        game, fields = _complete(
            join_parts(given) if from_text else given, given.get("game"), defaults
        )
        request = read_fields(
            fields, TreeRequest if game is None else defaults.game_request, from_text
        )
    except Error as error:
        return Row(line, given.get("id"), None, error)
    return Row(line, given.get("id"), game, request)


def read_fields(fields: Mapping[str, Any], kind: type[AnyRequest], from_text: bool) -> AnyRequest:
    if kind is TreeRequest:
        return convert_request(fields, from_text=from_text)
    return validation.convert(fields, kind, from_text=from_text)


def read_id(text: bytes) -> Any:
    """The `id` in a row's JSON, if it can be read."""
    try:
        return validation.decode(split_tree(text)[0], _Label).id
    except Error:
        return None


def answer(row: Row, control: Control = UNLIMITED) -> Output:
    """Searches a row. Bad input gives an error row; any other exception is a fault, and escapes."""
    if isinstance(row.request, Error):
        return failure(row, row.request)
    try:
        if isinstance(row.request, TreeRequest):
            fields = _tree_fields(run_tree(row.request, control))
        elif isinstance(row.request, ReviewRequest):
            fields = run_review(str(row.game), row.request, control).to_dict()
        else:
            fields = run_search(str(row.game), row.request, control).to_dict()
    except Error as error:
        return failure(row, error)
    return {"line": row.line, "id": row.id, **fields}


def failure(row: Row, error: Error) -> Output:
    """The output row for a row that got no answer."""
    return {"line": row.line, "id": row.id, "error": error.to_dict()}


def encode(output: Output) -> bytes:
    """An output row as one line of JSON Lines."""
    return msgspec.json.encode(output) + b"\n"


def _tree_fields(found: TreeAnswer) -> dict[str, Any]:
    """An included tree stays JSON, as it may be nested more deeply than an encoder can go."""
    if found.tree_json is UNSET:
        return found.to_dict()
    return msgspec.structs.replace(found, tree_json=UNSET).to_dict() | {"tree": found.tree_json}


def _raw_fields(text: bytes) -> dict[str, msgspec.Raw]:
    try:
        return _split_fields(text)
    except UnicodeError:
        raise MalformedBodyError("The request is not valid UTF-8.") from None


def _complete(
    given: Mapping[str, Any], game: object, defaults: Defaults
) -> tuple[str | None, dict[str, Any]]:
    """A row's game (none for a tree) and its request's fields, with the defaults that fit it."""
    own = {name: value for name, value in given.items() if name not in _Label.__struct_fields__}
    if game is None and not TREE_SOURCES.isdisjoint(own):
        if defaults.review:
            raise InvalidRequestError("A review is of a game's moves, and this row is a tree.")
        for_leaves = defaults.for_leaves if "leaves" in own else {}
        return None, defaults.for_trees | for_leaves | own
    if game is None and _lacks_position(own):
        raise InvalidRequestError(
            'The row\'s position is missing. To search the start of a game, give its "game" or a '
            'limit, or leave out "position" and "moves".',
            "position" if "position" in own else "moves",
        )
    game = defaults.game if game is None else game
    if game is None:
        raise InvalidRequestError(
            'The row needs "game" if it is a position, or "tree", "leaves" or "random".', "game"
        )
    if not isinstance(game, str):
        raise InvalidRequestError('"game" must be the name of a game.', "game")
    for_game = defaults.for_game if game.strip().lower() == defaults.game else {}
    return game, defaults.for_positions | for_game | own


def _lacks_position(own: Mapping[str, Any]) -> bool:
    """Whether a row has a field for its position, but no value there or in any other."""
    return not own.keys().isdisjoint(("position", "moves")) and all(
        isinstance(value, str | msgspec.Raw | None)
        and value in (_NULLS + _BLANKS if name == "position" else _NULLS)
        for name, value in own.items()
    )
