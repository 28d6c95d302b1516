"""POST /v1/trees/search."""

from contextlib import ExitStack
from functools import lru_cache
from typing import Literal

from flask import Blueprint, Response
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header, parse_options_header

from bestmove.errors import InvalidRequestError
from bestmove.reading.text import decode_text
from bestmove.trees.requests import TreeRequest
from bestmove.trees.run import convert_request, decode_request, draw_tree, is_request, run_tree
from bestmove.web import bodies
from bestmove.web.admission import Admission
from bestmove.web.query import read_query, refuse_query
from bestmove.web.replies import JSON, json_reply
from bestmove.web.request import request

PICTURES: dict[str, Literal["svg", "dot", "text"]] = {
    "image/svg+xml": "svg",
    "text/vnd.graphviz": "dot",
    "text/plain": "text",
}


def blueprint(admission: Admission) -> Blueprint:
    routes = Blueprint("trees", __name__)

    @routes.post("/v1/trees/search")
    def search() -> Response:
        media_type = _preferred(request.headers.get("Accept", ""))
        control = admission.control(request.arrived)
        with ExitStack() as held:
            tree = _read_request(bodies.read_large(admission, held))
            with admission.search(request.arrived, tree.time_ms):
                if media_type != JSON:
                    return Response(
                        draw_tree(tree, PICTURES[media_type], control), mimetype=media_type
                    )
                answer = run_tree(tree, control)
        request.nodes = answer.stats.nodes
        return json_reply(answer)

    return routes


@lru_cache(maxsize=64)
def _preferred(accept: str) -> str:
    """JSON, unless the client would rather have a picture."""
    bare = [(form.partition(";")[0], quality) for form, quality in parse_accept_header(accept)]
    return MIMEAccept(bare).best_match([JSON, *PICTURES], JSON)


def _read_request(body: bytes) -> TreeRequest:
    content_type, query = request.content_type or "", request.query_string.decode("latin-1")
    # A browser's `fetch` labels any string as plain text, a JSON request included.
    if not content_type.lower().startswith("text/plain") or is_request(body):
        refuse_query(query)
        return decode_request(body)
    fields = read_query(query)
    if "tree" in fields:
        raise InvalidRequestError('The body is the tree, so the query cannot give "tree".', "tree")
    text = decode_text(body, parse_options_header(content_type)[1].get("charset", "UTF-8"))
    return convert_request({**fields, "tree": text}, from_text=True)
