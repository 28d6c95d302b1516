"""The HTTP service: a Flask application over the library."""

from bestmove.web.app import create_app

__all__ = ["create_app"]
