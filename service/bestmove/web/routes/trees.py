"""POST /v1/trees/search and /v1/trees/mark."""

from contextlib import ExitStack
from typing import Literal

from flask import Blueprint, Response

from bestmove.control import Control
from bestmove.errors import InvalidRequestError
from bestmove.trees.body import decode_as
from bestmove.trees.classroom.attempts import MarkRequest
from bestmove.trees.classroom.marking import run_mark
from bestmove.trees.requests import TreeRequest
from bestmove.trees.run import (
    convert_request,
    decode_request,
    draw_tree,
    is_request,
    run_tree,
    typed_tree,
)
from bestmove.web import bodies
from bestmove.web.admission import Admission
from bestmove.web.query import read_query, refuse_query, take_blank
from bestmove.web.replies import JSON, answer_reply, json_line, json_reply
from bestmove.web.request import request
from bestmove.web.settings import MEGABYTE

PICTURES: dict[str, Literal["svg", "dot", "text"]] = {
    "image/svg+xml": "svg",
    "text/vnd.graphviz": "dot",
    "text/plain": "text",
}

_MAX_ATTEMPT_MB = 16
_SMALL_ATTEMPT = 2**16
"""An attempt's lists take twenty times its size, so a larger one counts as an upload."""


def blueprint(admission: Admission) -> Blueprint:
    routes = Blueprint("trees", __name__)
    limit_mb = admission.settings.max_body_mb

    @routes.post("/v1/trees/search")
    def search() -> Response:
        media_type = request.preferred(JSON, *PICTURES)
        blank, query = take_blank(request.query, media_type != JSON)
        with ExitStack() as held:
            tree = _read_request(bodies.read(limit_mb, MEGABYTE, admission, held), query, limit_mb)
            with admission.search(request.arrived, tree.time_ms):
                body = _answer(tree, media_type, blank, admission.control(request.arrived))
                return answer_reply(body, admission, media_type)

    @routes.post("/v1/trees/mark")
    def mark() -> Response:
        with ExitStack() as held:
            body = bodies.read(min(limit_mb, _MAX_ATTEMPT_MB), _SMALL_ATTEMPT, admission, held)
            refuse_query(request.query)
            attempt = decode_as(body, MarkRequest)
            with admission.search(request.arrived, attempt.time_ms):
                return json_reply(run_mark(attempt, admission.control(request.arrived)))

    return routes


def _answer(tree: TreeRequest, media_type: str, blank: bool, control: Control) -> bytes:
    if media_type != JSON:
        return draw_tree(tree, PICTURES[media_type], control, blank=blank).encode()
    answer = run_tree(tree, control)
    request.nodes = answer.stats.nodes
    return json_line(answer)


def _read_request(body: bytes, query: str, limit_mb: float) -> TreeRequest:
    # A browser's `fetch` labels any string as plain text, a JSON request included.
    if request.mimetype != "text/plain" or is_request(body):
        refuse_query(query)
        return decode_request(body)
    fields = read_query(query)
    if "tree" in fields:
        raise InvalidRequestError('The body is the tree, so the query cannot give "tree".', "tree")
    tree = typed_tree(body, request.mimetype_params.get("charset", "UTF-8"))
    bodies.check_size(len(tree), limit_mb)  # Long text is in UTF-8 now, which may be longer.
    return convert_request({**fields, "tree": tree}, from_text=True)
