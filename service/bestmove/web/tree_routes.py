"""POST /v1/trees/search."""

from contextlib import ExitStack
from functools import lru_cache
from typing import Literal
from wsgiref.types import WSGIEnvironment

from flask import Blueprint, Response
from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header, parse_options_header

from bestmove.errors import InvalidRequestError
from bestmove.reading.text import decode_text
from bestmove.trees.requests import TreeRequest
from bestmove.trees.run import convert_request, decode_request, draw_tree, is_request, run_tree
from bestmove.web import bodies, exchange
from bestmove.web.admission import Admission
from bestmove.web.query import read_query, refuse_query
from bestmove.web.replies import JSON, json_reply
from bestmove.web.settings import Settings

PICTURES: dict[str, Literal["svg", "dot", "text"]] = {
    "image/svg+xml": "svg",
    "text/vnd.graphviz": "dot",
    "text/plain": "text",
}


def tree_routes(settings: Settings, admission: Admission) -> Blueprint:
    routes = Blueprint("trees", __name__)

    @routes.post("/v1/trees/search")
    def search() -> Response:
        this = exchange.current.get()
        media_type = _preferred(this.environ.get("HTTP_ACCEPT", ""))
        control = admission.control(this, this.arrived)
        with ExitStack() as held:
            body = bodies.read_large(this, settings.max_body_mb, admission, held)
            tree = _read_request(body, this.environ)
            with admission.search(this.arrived, tree.time_ms):
                if media_type != JSON:
                    return Response(
                        draw_tree(tree, PICTURES[media_type], control), mimetype=media_type
                    )
                answer = run_tree(tree, control)
        this.nodes = answer.stats.nodes
        return json_reply(answer)

    return routes


@lru_cache(maxsize=64)
def _preferred(accept: str) -> str:
    """JSON, unless the client would rather have a picture."""
    bare = [(form.partition(";")[0], quality) for form, quality in parse_accept_header(accept)]
    return MIMEAccept(bare).best_match([JSON, *PICTURES], JSON)


def _read_request(body: bytes, environ: WSGIEnvironment) -> TreeRequest:
    content_type = environ.get("CONTENT_TYPE", "")
    # A browser's `fetch` labels any string as plain text, a JSON request included.
    if not content_type.lower().startswith("text/plain") or is_request(body):
        refuse_query(environ["QUERY_STRING"])
        return decode_request(body)
    fields = read_query(environ["QUERY_STRING"])
    if "tree" in fields:
        raise InvalidRequestError('The body is the tree, so the query cannot give "tree".', "tree")
    text = decode_text(body, parse_options_header(content_type)[1].get("charset", "UTF-8"))
    return convert_request({**fields, "tree": text}, from_text=True)
