"""The Flask application: its routes, and the layers around them."""

import functools
import logging
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Response
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from bestmove.errors import Error
from bestmove.web import exchange, problems
from bestmove.web.access import Keys, allow_origins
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


def create_app(settings: Settings, admission: Admission, shutdown: Shutdown) -> WSGIApplication:
    app = _App(Keys(settings.api_keys))
    app.register_blueprint(tree_routes(settings, admission))
    app.register_blueprint(game_routes(settings, admission))
    app.register_blueprint(batch_routes(settings, admission))
    app.register_blueprint(probe_routes(shutdown))
    app.register_blueprint(page_routes(settings))
    app.register_error_handler(Exception, _explain)
    return Recorder(allow_origins(app, settings.cors_origins), settings)


class _Route(NamedTuple):
    name: str
    api_view: Callable[[], Any] | None = None


class _App(Flask):
    """Guards the views under /v1, and calls them without Flask's request context.

    Making that context costs several times what a small search does. Those views therefore read
    `exchange.current`, never `flask.request`, and return whole responses.
    """

    def __init__(self, keys: Keys) -> None:
        super().__init__(__name__, static_folder=None)
        # A redirect would lose a POST's body in many clients.
        self.url_map.strict_slashes = self.url_map.merge_slashes = False
        self._keys = keys
        self._route = functools.lru_cache(maxsize=256)(self._match)

    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        route = self._route(environ["REQUEST_METHOD"], environ["PATH_INFO"])
        exchange.current.get().route = route.name
        if route.api_view is None:
            return super().wsgi_app(environ, start_response)
        response: Response
        try:
            self._keys.check(environ)
            response = route.api_view()
        except Exception as fault:
            response = _explain(fault)
        return response(environ, start_response)

    def _match(self, method: str, path: str) -> _Route:
        try:
            text = path.encode("latin-1").decode(errors="replace") or "/"
            rule, arguments = self.url_map.bind("").match(text, method, return_rule=True)
        except HTTPException:
            return _Route("unknown")
        name = rule.rule.replace("<", "{").replace(">", "}")
        # Flask answers OPTIONS itself, which suits a browser's preflight: it never carries a key.
        if not name.startswith("/v1/") or method == "OPTIONS":
            return _Route(name)
        return _Route(name, functools.partial(self.view_functions[rule.endpoint], **arguments))


def _explain(fault: Exception) -> Response:
    match fault:
        case Error():
            return problem_reply(fault)
        case NotFound():
            return problem_reply(problems.NotFoundError("No such route. /docs lists them."))
        case MethodNotAllowed():
            allowed = ", ".join(sorted(fault.valid_methods or ()))
            response = problem_reply(problems.MethodNotAllowedError(f"This route takes {allowed}."))
            response.headers["Allow"] = allowed
            return response
        case HTTPException():
            return problem_reply(problems.MalformedRequestError(fault.description or fault.name))
    _log.error("A request failed", exc_info=fault)
    return problem_reply(problems.InternalError())
