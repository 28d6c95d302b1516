"""The routes under /v1/games."""

from typing import TypeVar

import msgspec
from flask import Blueprint, Response

from bestmove.games.catalog import find_game, list_games
from bestmove.games.requests import PositionRequest, SearchRequest
from bestmove.games.run import run_position, run_search
from bestmove.reading import validation
from bestmove.web import bodies
from bestmove.web.admission import Admission
from bestmove.web.query import read_query, refuse_query
from bestmove.web.replies import json_reply
from bestmove.web.request import request

R = TypeVar("R", bound=PositionRequest)

_REPLY_MS = 3


def blueprint(admission: Admission) -> Blueprint:
    routes = Blueprint("games", __name__)
    games = list_games()

    def read_request(game: str, kind: type[R]) -> R:
        body = bodies.read(admission.settings.max_body_mb)
        request.game = find_game(game).info.name
        query = request.query_string.decode("latin-1")
        if not body and (query or request.method != "POST"):
            return validation.convert(read_query(query), kind, from_text=True)
        refuse_query(query)
        return validation.decode(body, kind)

    @routes.get("/v1/games")
    def catalog() -> Response:
        return json_reply({"games": games})

    @routes.post("/v1/games/<game>/position")
    def position(game: str) -> Response:
        return json_reply(run_position(game, read_request(game, PositionRequest)))

    @routes.route("/v1/games/<game>/search", methods=["GET", "POST"])
    def search(game: str) -> Response:
        asked = read_request(game, SearchRequest)
        with admission.search(request.arrived, asked.time_limit_ms, asked.threads) as threads:
            granted = msgspec.structs.replace(asked, threads=threads)
            answer = run_search(game, granted, admission.control(request.arrived - _reply_s(asked)))
        request.nodes = answer.stats.nodes
        return json_reply(answer)

    return routes


def _reply_s(asked: SearchRequest) -> float:
    """The part of a request's time that is kept back for the reply to reach the client."""
    return min(_REPLY_MS, (asked.time_limit_ms or 0) / 20) / 1000
