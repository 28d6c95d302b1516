"""The application factory."""

import os

from flask import Flask

from bestmove.web import access, accounting
from bestmove.web.admission import Admission
from bestmove.web.replies import explain
from bestmove.web.request import Request
from bestmove.web.routes import batch, games, pages, probes, trees
from bestmove.web.settings import read_settings


def create_app() -> Flask:
    """The service as a Flask application, set up from the BESTMOVE_* environment variables."""
    return build_app(Admission(read_settings(os.environ)))


def build_app(admission: Admission) -> Flask:
    settings = admission.settings
    app = Flask(__name__, static_folder=None)
    app.request_class = Request
    # A redirect would lose a POST's body in many clients.
    app.url_map.strict_slashes = app.url_map.merge_slashes = False
    for routes in (trees, games, batch, probes, pages):
        app.register_blueprint(routes.blueprint(admission))
    app.register_error_handler(Exception, explain)
    accounting.record_requests(app, settings.log_level)
    if settings.api_keys:
        access.require_keys(app, settings.api_keys)
    if settings.cors_origins:
        access.allow_origins(app, settings.cors_origins)
    return app
