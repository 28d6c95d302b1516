"""The errors that only HTTP has."""

from bestmove.errors import Error

PROBLEM_JSON = "application/problem+json"


class MalformedRequestError(Error):
    """The request is not valid HTTP."""

    code = "malformed_request"
    status = 400


class UnauthorizedError(Error):
    """The bearer key is missing or wrong."""

    code = "unauthorized"
    status = 401


class NotFoundError(Error):
    """No route has this path."""

    code = "not_found"
    status = 404


class MethodNotAllowedError(Error):
    """The route takes other methods."""

    code = "method_not_allowed"
    status = 405


class BodyTimeoutError(Error):
    """The headers or the body stopped arriving."""

    code = "body_timeout"
    status = 408


class UrlTooLongError(Error):
    """The request line is past the limit."""

    code = "too_large"
    status = 414


class UnsupportedEncodingError(Error):
    """The body is compressed."""

    code = "unsupported_encoding"
    status = 415


class HeadersTooLargeError(Error):
    """The headers are past the limit."""

    code = "too_large"
    status = 431


class InternalError(Error):
    """A fault in the service, or in a game that it loaded."""

    code = "internal_error"
    status = 500

    def __init__(self) -> None:
        super().__init__("The service failed. Its log has the cause.")


class OverloadedError(Error):
    """The service is full, or shutting down."""

    code = "overloaded"
    status = 503
