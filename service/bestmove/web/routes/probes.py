"""The routes for orchestrators and for Prometheus."""

from flask import Blueprint, Response

from bestmove.web import metrics
from bestmove.web.admission import Admission
from bestmove.web.problems import OverloadedError
from bestmove.web.replies import json_reply


def blueprint(admission: Admission) -> Blueprint:
    routes = Blueprint("probes", __name__)

    @routes.get("/healthz")
    def health() -> Response:
        return json_reply({"status": "ok"})

    @routes.get("/readyz")
    def readiness() -> Response:
        # A busy server stays ready: taking it out of service would only overload the others.
        if admission.shutdown.begun():
            raise OverloadedError("This server is shutting down.")
        return json_reply({"status": "ready"})

    @routes.get("/metrics")
    def scrape() -> Response:
        return Response(metrics.render(), content_type=metrics.CONTENT_TYPE)

    return routes
