"""The service's peer: a bare Flask route that echoes JSON, under the same gunicorn settings."""

import os

from flask import Flask, Response, jsonify, request
from gunicorn.app.base import BaseApplication

from bestmove.web.server.master import gunicorn_options
from bestmove.web.settings import read_settings

app = Flask(__name__)


@app.post("/<path:_route>")
def echo(_route: str) -> Response:
    return jsonify(request.get_json())


class EchoServer(BaseApplication):
    def load_config(self) -> None:
        for name, value in gunicorn_options(read_settings(os.environ)).items():
            self.cfg.set(name, value)

    def load(self) -> Flask:
        return app


if __name__ == "__main__":
    EchoServer().run()
