"""The routes under /v1/games."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

import msgspec
from flask import Blueprint, Response

from bestmove.control import Control
from bestmove.games.answers import SearchAnswer
from bestmove.games.catalog import find_game, list_games
from bestmove.games.model.finding import make_ready, with_ratings
from bestmove.games.pictures.searches import draw_search
from bestmove.games.python.loading import configured_games
from bestmove.games.requests import PositionRequest, ReviewRequest, SearchRequest
from bestmove.games.review.judging import run_review
from bestmove.games.run import run_position, run_search
from bestmove.protocol import is_compiled
from bestmove.reading import validation
from bestmove.records.annotation import annotate
from bestmove.records.pasting import IdentifyRequest, identify
from bestmove.web import bodies, events
from bestmove.web.admission import Admission
from bestmove.web.events import EVENT_STREAM
from bestmove.web.query import read_query, refuse_query, take_blank
from bestmove.web.replies import JSON, answer_reply, json_line, json_reply
from bestmove.web.request import current, request

R = TypeVar("R", bound=validation.Request)

SVG = "image/svg+xml"
PGN = "application/x-chess-pgn"

_MAX_BODY_MB = 1
_SMALL_BODY = 2**16
"""A body's lists take twenty times its size, so a larger one counts as an upload."""
_BRIEF_MOVES = 4096
"""A built-in game replays this many characters or items of `moves` in milliseconds."""
_REPLY_MS = 3


def blueprint(admission: Admission) -> Blueprint:
    routes = Blueprint("games", __name__)
    games = list_games()
    interpreted = {name for name, rules in configured_games().items() if not is_compiled(rules)}
    for listed in games:
        make_ready(listed.name)
    limit_mb = min(admission.settings.max_body_mb, _MAX_BODY_MB)

    def read_request(
        game: str | None, kind: type[R], held: ExitStack, query: str | None = None
    ) -> R:
        body = bodies.read(limit_mb, _SMALL_BODY, admission, held)
        this = current()
        this.game = find_game(game).info.name if game else ""
        query = this.query if query is None else query
        if not body and (query or this.method != "POST"):
            return validation.convert(read_query(query), kind, from_text=True)
        refuse_query(query)
        return validation.decode(body, kind)

    @routes.get("/v1/games")
    def catalog() -> Response:
        return json_reply({"games": [with_ratings(game) for game in games]})

    @routes.post("/v1/games/identify")
    def identity() -> Response:
        with ExitStack() as held:
            asked = read_request(None, IdentifyRequest, held)
            if interpreted or len(asked.text) > _BRIEF_MOVES:
                held.enter_context(admission.search(request.arrived, None))
            return json_reply(identify(asked, admission.control(request.arrived)))

    @routes.post("/v1/games/<game>/position")
    def position(game: str) -> Response:
        with ExitStack() as held:
            asked = read_request(game, PositionRequest, held)
            if request.game in interpreted or len(asked.moves or "") > _BRIEF_MOVES:
                held.enter_context(admission.search(request.arrived, None))
            answer = run_position(game, asked, admission.control(request.arrived))
            return answer_reply(json_line(answer), admission)

    @routes.route("/v1/games/<game>/search", methods=["GET", "POST"])
    def search(game: str) -> Response:
        with ExitStack() as held:
            this = current()
            media_type = this.preferred(JSON, EVENT_STREAM, SVG)
            blank, query = take_blank(this.query, media_type == SVG)
            asked = read_request(game, SearchRequest, held, query)
            arrived, time_ms = this.arrived, asked.time_limit_ms
            threads = held.enter_context(admission.search(arrived, time_ms, asked.threads))
            granted = msgspec.structs.replace(asked, threads=threads)
            control = admission.control(arrived - _reply_s(time_ms))

            def work(control: Control, report: Callable[[object], None] | None) -> SearchAnswer:
                answer = run_search(game, granted, control, report)
                this.nodes = answer.stats.nodes
                return answer

            if media_type == EVENT_STREAM:
                return events.stream(work, control, held)
            # Some browsers' address bars prefer a picture, and the engine's search has none.
            if media_type == SVG and (
                blank or asked.is_textbook or not request.accept_mimetypes.accept_json
            ):
                picture = draw_search(game, granted, control, blank=blank)
                return answer_reply(picture.encode(), admission, SVG)
            return answer_reply(json_line(work(control, None)), admission)

    @routes.post("/v1/games/<game>/review")
    def review(game: str) -> Response:
        with ExitStack() as held:
            asked = read_request(game, ReviewRequest, held)
            held.enter_context(admission.search(request.arrived, None))
            control = admission.control(request.arrived)
            media_type = request.preferred(JSON, EVENT_STREAM, PGN)
            if media_type == EVENT_STREAM:
                return events.stream(partial(run_review, game, asked), control, held)
            answer = run_review(game, asked, control)
            body = (
                json_line(answer) if media_type == JSON else annotate(game, asked, answer).encode()
            )
            return answer_reply(body, admission, media_type)

    return routes


def _reply_s(time_ms: float | None) -> float:
    """The part of a request's time that is kept back for the reply to reach the client."""
    return min(_REPLY_MS, (time_ms or 0) / 20) / 1000
