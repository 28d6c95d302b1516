"""What bad input raises. Each class is one of the API's error codes."""

from http import HTTPStatus
from typing import Any, ClassVar


class Error(ValueError):
    """Bad input: `detail` says what to do about it, and `field` names the request field."""

    code: ClassVar[str] = "invalid_request"
    status: ClassVar[int] = 422

    def __init__(self, detail: str, field: str | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.field = field

    def to_dict(self) -> dict[str, Any]:
        """The error as an RFC 9457 problem."""
        problem = {
            "title": HTTPStatus(self.status).phrase,
            "status": self.status,
            "code": self.code,
            "detail": self.detail,
        }
        return problem if self.field is None else {**problem, "field": self.field}


class MalformedBodyError(Error):
    """The text is not JSON, or not UTF-8."""

    code = "malformed_body"
    status = 400


class UnknownFieldError(Error):
    """The request has a field that does not exist."""

    code = "unknown_field"


class InvalidRequestError(Error):
    """A field has the wrong type or range, or contradicts another."""

    code = "invalid_request"


class InvalidTreeError(Error):
    """The tree cannot be read, or is no game tree."""

    code = "invalid_tree"


class InvalidPositionError(Error):
    """The position cannot be read, or contradicts the rules."""

    code = "invalid_position"


class IllegalMoveError(Error):
    """A move cannot be read, or is against the rules."""

    code = "illegal_move"


class AmbiguousMoveError(Error):
    """A move could mean several legal ones."""

    code = "ambiguous_move"


class UnknownGameError(Error):
    """No game has this name."""

    code = "unknown_game"
    status = 404


class LimitReachedError(Error):
    """A search that has no partial answer ran out of nodes or time."""

    code = "limit_reached"


class TooLargeError(Error):
    """The input is past a stated limit."""

    code = "too_large"
    status = 413


class DamagedDataError(Error):
    """A model, a book or an endgame table cannot be read, or is not as it was written."""

    code = "damaged_data"
    status = 500


_BY_CODE = {kind.code: kind for kind in Error.__subclasses__()}


def from_core(code: str, detail: str, field: str) -> Error:
    """The exception for an error thrown in C++."""
    return _BY_CODE[code](detail, field or None)
