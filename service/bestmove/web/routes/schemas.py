"""The OpenAPI document's schemas: msgspec's, in the form that client generators need."""

import json
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from bestmove.games.answers import GameInfo, PositionAnswer, ReviewAnswer, SearchAnswer
from bestmove.games.catalog import list_games
from bestmove.games.requests import PositionRequest, ReviewRequest, SearchRequest
from bestmove.records.pasting import IdentifyAnswer, IdentifyRequest
from bestmove.trees.answers import TreeAnswer
from bestmove.trees.classroom.attempts import MarkAnswer, MarkRequest
from bestmove.trees.requests import NODE_SCHEMA, TreeRequest

Object = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"


class Problem(msgspec.Struct):
    """An error, as RFC 9457 describes."""

    title: str
    status: int
    code: Annotated[str, Meta(description="Stable, for programs. New codes may be added.")]
    detail: Annotated[str, Meta(description="What went wrong, for people.")]
    field: Annotated[str, Meta(description="The request's field at fault, if any.")] = ""


class Games(msgspec.Struct):
    """The games that this server plays."""

    games: list[GameInfo]


class Status(msgspec.Struct):
    """A probe's answer."""

    status: str


def reference(name: str) -> Object:
    return {"$ref": _REFERENCE.format(name=name)}


def components() -> Object:
    """Every schema that has a name."""
    requests = (TreeRequest, SearchRequest, PositionRequest, ReviewRequest)
    answers = (TreeAnswer, SearchAnswer, PositionAnswer, ReviewAnswer, Games, Status, Problem)
    kinds = (*requests, *answers, IdentifyRequest, IdentifyAnswer, MarkRequest, MarkAnswer)
    _, schemas = msgspec.json.schema_components(kinds, ref_template=_REFERENCE)
    _add_trees(schemas)
    schemas["GameName"] = {"enum": [game.name for game in list_games()]}
    return {name: _for_generators(schema) for name, schema in schemas.items()}


def _add_trees(schemas: Object) -> None:
    """The core reads and writes trees, so msgspec knows nothing of their form."""
    # Generators can follow an object that holds itself, but not a list that does.
    subtree = [{"type": "number"}, {"type": "array", "items": {}}, reference("TreeNode")]
    schemas["TreeNode"] = _node({"anyOf": [*subtree, {"enum": ["inf", "-inf"]}]})
    schemas["NormalNode"] = _node(reference("NormalNode")) | {"required": ["player"]}
    for request in ("TreeRequest", "MarkRequest"):
        schemas[request]["properties"]["tree"]["anyOf"] = [*subtree, {"type": ["string", "null"]}]
    schemas["TreeAnswer"]["properties"]["tree"] |= reference("NormalNode")
    schemas["SearchAnswer"]["properties"]["search_tree"]["anyOf"] = [reference("TreeRequest")]


def _node(child: Object) -> Object:
    fields = NODE_SCHEMA["properties"]
    return NODE_SCHEMA | {
        "properties": fields | {"children": fields["children"] | {"items": child}}
    }


def _for_generators(schema: Object) -> Object:
    schema = dict(schema)
    if "enum" in schema:
        schema["type"] = "string"
    if "items" in schema:
        schema["items"] = _for_generators(schema["items"])
    if "anyOf" in schema:
        forms = [*schema["anyOf"], *_plain_lists(schema["anyOf"])]
        schema["anyOf"] = [_for_generators(form) for form in forms]
        if description := schema["anyOf"][0].pop("description", None):
            schema["description"] = description
    if "properties" in schema:
        schema["properties"] = {n: _for_generators(it) for n, it in schema["properties"].items()}
    # openapi-typescript makes a field that has a default required.
    if (default := schema.pop("default", None)) not in (None, "", []):
        described = f"{schema.get('description', '')} The default is {json.dumps(default)}."
        schema["description"] = described.lstrip()
    return schema


def _plain_lists(forms: list[Object]) -> list[Object]:
    """To a type checker, a list of strings is no `list[str | int]`, so both are offered."""
    mixed = [form for form in forms if "anyOf" in form.get("items", {})]
    return [form | {"items": form["items"]["anyOf"][0]} for form in mixed]
