"""The OpenAPI 3.1 document."""

from collections.abc import Mapping
from importlib.metadata import metadata
from typing import Any

from bestmove.games.answers import PositionAnswer, ReviewAnswer, SearchAnswer
from bestmove.games.requests import PositionRequest, ReviewRequest, SearchRequest
from bestmove.records.pasting import IdentifyAnswer, IdentifyRequest
from bestmove.trees.answers import TreeAnswer
from bestmove.trees.classroom.attempts import MarkAnswer, MarkRequest
from bestmove.trees.requests import TreeRequest
from bestmove.web.events import EVENT_STREAM
from bestmove.web.problems import PROBLEM_JSON
from bestmove.web.replies import JSON
from bestmove.web.routes import examples
from bestmove.web.routes.batch import BYTES, JSON_LINES
from bestmove.web.routes.examples import Example
from bestmove.web.routes.games import PGN, SVG
from bestmove.web.routes.schemas import Games, Object, Problem, Status, components, reference
from bestmove.web.routes.trees import PICTURES

_TEXT = {"schema": {"type": "string"}}
_FILE = {"schema": {"type": "string", "format": "binary"}}
_STREAMING = (
    f"With `Accept: {EVENT_STREAM}`, `progress` events come first, and then one `answer` event, or "
    "one `error` event with a problem."
)
_BLANK = {
    "name": "blank",
    "in": "query",
    "description": "For a picture: the tree and its leaves, and nothing of the answer.",
    "schema": {"type": "boolean"},
}
_PROBLEMS = {
    400: "The body is malformed or cut short.",
    401: "The server has keys, and the request has none of them.",
    404: "No game has this name.",
    408: "The request stopped arriving.",
    413: "The request is past a limit.",
    414: "The URL is too long.",
    415: "The body is compressed.",
    422: "A field, a tree, a position or a move is invalid, or a limit was reached.",
    503: "The server is full, or shutting down.",
}
_BODY_PROBLEMS = (400, 401, 408, 413, 415, 422)


def document(*, keys_required: bool) -> Object:
    """The whole description of this server."""
    schemas = components()
    package = metadata("bestmove")
    return {
        "openapi": "3.1.0",
        "info": {"title": "bestmove", "version": package["Version"], "summary": package["Summary"]},
        "security": [{"key": []}] if keys_required else [],
        "paths": _tree_paths(schemas) | _game_paths(schemas) | _batch_paths() | _probe_paths(),
        "components": {
            "schemas": schemas,
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _tree_paths(schemas: Object) -> Object:
    as_text = {"text/plain": _text_request(examples.TREES_AS_TEXT)}
    search = _operation(
        "searchTree",
        "Search a tree",
        _answer(TreeAnswer, examples.TREES) | dict.fromkeys(PICTURES, _TEXT),
        (*_BODY_PROBLEMS, 414, 503),
        tags=["trees"],
        description="`Accept` chooses JSON or a picture. A `text/plain` body is a tree typed as "
        "text, and only then do the other fields go in the query.",
        parameters=[*_query(schemas["TreeRequest"], skip=("tree", "leaves", "random")), _BLANK],
        requestBody=_body(_request(TreeRequest, examples.TREES) | as_text),
    )
    mark = _operation(
        "markTree",
        "Mark a student's answers about a tree",
        _answer(MarkAnswer, examples.ATTEMPTS),
        (*_BODY_PROBLEMS, 503),
        tags=["trees"],
        description="A wrong answer is no error. A node is a path, a path as text (`1.0`), a name "
        "or `root`. An answer that is null or empty text is blank, and so not correct.",
        requestBody=_body(_request(MarkRequest, examples.ATTEMPTS)),
    )
    return {"/v1/trees/search": {"post": search}, "/v1/trees/mark": {"post": mark}}


def _game_paths(schemas: Object) -> Object:
    game = {"name": "game", "in": "path", "required": True, "schema": reference("GameName")}
    parameters = [game | {"example": examples.GAME}]
    problems = (*_BODY_PROBLEMS, 404, 503)
    search_forms = {EVENT_STREAM: _TEXT, SVG: _TEXT}
    listing = _operation("listGames", "List the games", _answer(Games), (401,), tags=["games"])
    search = _operation(
        "search",
        "Search a position",
        _answer(SearchAnswer, examples.SEARCHES) | search_forms,
        problems,
        tags=["games"],
        description=f"{_STREAMING} `Accept: {SVG}` draws a search by `minimax` or `alphabeta`.",
        parameters=[_BLANK],
        requestBody=_body(_request(SearchRequest, examples.SEARCHES)),
    )
    search_by_query = _operation(
        "searchByQuery",
        "Search a position given in the query",
        _answer(SearchAnswer) | search_forms,
        (*problems, 414),
        tags=["games"],
        parameters=[*_query(schemas["SearchRequest"]), _BLANK],
    )
    position = _operation(
        "position",
        "Play moves, and list the legal ones",
        _answer(PositionAnswer, examples.POSITIONS),
        problems,
        tags=["games"],
        requestBody=_body(_request(PositionRequest, examples.POSITIONS)),
    )
    review = _operation(
        "review",
        "Review a game, move by move",
        _answer(ReviewAnswer) | {EVENT_STREAM: _TEXT, PGN: _TEXT},
        problems,
        tags=["games"],
        description=f"`Accept: {PGN}` gives the annotated record. {_STREAMING}",
        requestBody=_body(_request(ReviewRequest, examples.REVIEWS)),
    )
    identify = _operation(
        "identify",
        "Tell which game a record or a position is of",
        _answer(IdentifyAnswer),
        (*_BODY_PROBLEMS, 404, 503),
        tags=["games"],
        requestBody=_body(_request(IdentifyRequest, examples.TEXTS)),
    )
    return {
        "/v1/games": {"get": listing},
        "/v1/games/identify": {"post": identify},
        "/v1/games/{game}/search": {
            "parameters": parameters,
            "post": search,
            "get": search_by_query,
        },
        "/v1/games/{game}/position": {"parameters": parameters, "post": position},
        "/v1/games/{game}/review": {"parameters": parameters, "post": review},
    }


def _batch_paths() -> Object:
    rows = _text_request(examples.BATCHES)
    batch = _operation(
        "batch",
        "Search many trees and positions",
        {JSON_LINES: _TEXT, BYTES: _FILE},
        (*_BODY_PROBLEMS, 503),
        tags=["batch"],
        description="Each line in is a request, plus `game` for a position and an optional `id`. "
        "Each line out is its answer or an `error` problem, plus `line` and `id`, in order. "
        "The content types are names for the same bytes.",
        requestBody=_body({"text/plain": rows, JSON_LINES: rows, BYTES: _FILE}),
    )
    return {"/v1/batch": {"post": batch}}


def _probe_paths() -> Object:
    def probe(name: str, summary: str, content: Object, *problems: int) -> Object:
        return {"get": _operation(name, summary, content, problems, tags=["probes"], security=[])}

    return {
        "/healthz": probe("health", "Whether the server is alive", _answer(Status)),
        "/readyz": probe("readiness", "Whether it takes new work", _answer(Status), 503),
        "/metrics": probe("metrics", "Prometheus metrics", {"text/plain": _TEXT}),
    }


def _operation(
    name: str, summary: str, content: Object, problems: tuple[int, ...], **more: Any
) -> Object:
    responses = {"200": {"description": "The answer.", "content": content}}
    responses |= {str(status): _problem(status) for status in sorted(problems)}
    return {"operationId": name, "summary": summary, **more, "responses": responses}


def _problem(status: int) -> Object:
    response: Object = {
        "description": _PROBLEMS[status],
        "content": {PROBLEM_JSON: _schema(Problem)},
    }
    if status == 503:
        seconds = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
        response["headers"] = {"Retry-After": seconds}
    return response


def _query(schema: Object, skip: tuple[str, ...] = ()) -> list[Object]:
    return [_parameter(*field) for field in schema["properties"].items() if field[0] not in skip]


def _parameter(name: str, field: Object) -> Object:
    """A field as a query parameter. Where it has a form as text, that one is offered."""
    forms = [form for form in _forms(field) if form["type"] != "null"]
    forms = [form for form in forms if form["type"] != "array"] or forms
    description = field.get("description", "")
    if forms[0]["type"] == "object":
        forms, description = [{"type": "string"}], f"{description} As in `width=6,height=5`."
    schema = forms[0] if len(forms) == 1 else {"anyOf": forms}
    return {"name": name, "in": "query", "description": description, "schema": schema}


def _forms(schema: Object) -> list[Object]:
    if "anyOf" in schema:
        return [form for member in schema["anyOf"] for form in _forms(member)]
    return [{keyword: value for keyword, value in schema.items() if keyword != "description"}]


def _body(content: Object) -> Object:
    return {"required": True, "content": content}


def _request(kind: type, shown: Mapping[str, Example]) -> Object:
    return {JSON: _schema(kind) | _requests(shown)}


def _text_request(shown: Mapping[str, Example]) -> Object:
    """After a change of content type, the viewer falls back on the schema's own example."""
    schema = {"type": "string", "examples": [it.request for it in shown.values()]}
    return {"schema": schema} | _requests(shown)


def _requests(shown: Mapping[str, Example]) -> Object:
    listed = {name: {"summary": it.summary, "value": it.request} for name, it in shown.items()}
    return {"examples": listed}


def _answer(kind: type, shown: Mapping[str, Example] | None = None) -> Object:
    listed = {
        name: {"summary": it.summary, "value": it.answer}
        for name, it in (shown or {}).items()
        if it.answer is not None
    }
    return {JSON: _schema(kind) | ({"examples": listed} if listed else {})}


def _schema(kind: type) -> Object:
    return {"schema": reference(kind.__name__)}
