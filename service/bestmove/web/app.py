"""The Flask application: its routes, and what happens around every one of them."""

import logging
from collections.abc import Callable
from typing import Any
from wsgiref.types import WSGIApplication

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from bestmove.errors import Error
from bestmove.web import access, exchange, problems
from bestmove.web.admission import Admission
from bestmove.web.batch_routes import batch_routes
from bestmove.web.game_routes import game_routes
from bestmove.web.pages import page_routes
from bestmove.web.probes import probe_routes
from bestmove.web.records import Recorder
from bestmove.web.replies import problem_reply
from bestmove.web.settings import Settings
from bestmove.web.shutdown import Shutdown
from bestmove.web.tree_routes import tree_routes

_log = logging.getLogger(__name__)


class _SyncFlask(Flask):
    """Nothing here is a coroutine, so Flask need not ask that of every function it calls."""

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        return func


def create_app(settings: Settings, admission: Admission, shutdown: Shutdown) -> WSGIApplication:
    app = _SyncFlask(__name__, static_folder=None)
    # A redirect would lose a POST's body in many clients.
    app.url_map.strict_slashes = app.url_map.merge_slashes = False

    app.before_request(_note_route)
    if settings.api_keys:
        access.require_keys(app, settings.api_keys)
    if settings.cors_origins:
        access.allow_origins(app, settings.cors_origins)
    app.register_error_handler(Error, problem_reply)
    app.register_error_handler(HTTPException, _routing_problem)
    app.register_error_handler(Exception, _fault)

    app.register_blueprint(tree_routes(settings, admission))
    app.register_blueprint(game_routes(settings, admission))
    app.register_blueprint(batch_routes(settings, admission))
    app.register_blueprint(probe_routes(shutdown))
    app.register_blueprint(page_routes(settings))
    return Recorder(app, settings)


def _note_route() -> None:
    if rule := request.url_rule:
        exchange.current.get().route = rule.rule.replace("<", "{").replace(">", "}")


def _routing_problem(fault: HTTPException) -> Response:
    if isinstance(fault, NotFound):
        return problem_reply(problems.NotFoundError("There is no such route. /docs lists them."))
    if isinstance(fault, MethodNotAllowed):
        allowed = ", ".join(sorted(fault.valid_methods or ()))
        response = problem_reply(problems.MethodNotAllowedError(f"This route takes {allowed}."))
        response.headers["Allow"] = allowed
        return response
    return problem_reply(problems.MalformedRequestError(fault.description or fault.name))


def _fault(fault: Exception) -> Response:
    _log.error("A request failed", exc_info=fault)
    return problem_reply(problems.InternalError())
