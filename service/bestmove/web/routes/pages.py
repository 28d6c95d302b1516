"""What browsers load: the explorer, the OpenAPI document and its viewer."""

from pathlib import Path

import flask_swagger_ui
from flask import Blueprint, redirect, request, send_from_directory
from werkzeug import Response

from bestmove.web.admission import Admission
from bestmove.web.replies import json_reply
from bestmove.web.routes import openapi

_EXPLORER = Path(__file__).parents[1] / "explorer"
_VIEWER = Path(__file__).parent / "viewer"
_SWAGGER_UI = Path(flask_swagger_ui.__file__).parent / "dist"
_SWAGGER_UI_FILES = ("swagger-ui-bundle.js", "swagger-ui.css", "favicon-32x32.png")

# The system's own table varies, and a browser refuses a module of the wrong type.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; "
        "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Frame-Options": "DENY",
}


def blueprint(admission: Admission) -> Blueprint:
    """Links are relative, to work under a proxy's path prefix, so each page has one address."""
    routes = Blueprint("pages", __name__)
    document = openapi.document(keys_required=bool(admission.settings.api_keys))

    @routes.get("/")
    def explorer() -> Response:
        return _send(_EXPLORER, "index.html")

    @routes.get("/explorer/<path:name>")
    def explorer_file(name: str) -> Response:
        return _send(_EXPLORER, name)

    @routes.get("/openapi.json")
    def description() -> Response:
        return json_reply(document)

    @routes.get("/docs")
    def viewer() -> Response:
        return redirect("../docs") if request.path.endswith("/") else _send(_VIEWER, "index.html")

    @routes.get("/docs/<name>")
    def viewer_file(name: str) -> Response:
        if name == "index.html":
            return redirect("../docs")
        return _send(_SWAGGER_UI if name in _SWAGGER_UI_FILES else _VIEWER, name)

    return routes


def _send(folder: Path, name: str) -> Response:
    response = send_from_directory(folder, name, mimetype=_MEDIA_TYPES.get(Path(name).suffix))
    response.headers.update(_SECURITY_HEADERS)
    return response
