"""Reads a request's fields from a query string."""

from typing import Any
from urllib.parse import parse_qs

from bestmove.errors import InvalidRequestError
from bestmove.reading.validation import Request, convert


class _PictureQuery(Request):
    blank: bool = False


def read_query(query: str) -> dict[str, Any]:
    """The fields, for `convert(..., from_text=True)`. An empty value is no value, as in a form."""
    return {name: texts[0] if len(texts) == 1 else texts for name, texts in _split(query).items()}


def take_blank(query: str, is_picture: bool) -> tuple[bool, str]:
    """Whether the query asks for a blank picture, and the rest of the query."""
    if "blank" not in query:
        return False, query
    own = [pair for pair in query.split("&") if pair.partition("=")[0] == "blank"]
    blank = convert(read_query("&".join(own)), _PictureQuery, from_text=True).blank
    if blank and not is_picture:
        raise InvalidRequestError('"blank" is for pictures. Ask for one with Accept.', "blank")
    return blank, "&".join(p for p in query.split("&") if p.partition("=")[0] != "blank")


def refuse_query(query: str) -> None:
    """Fields in the query beside a JSON body would otherwise be lost without a word."""
    if query:
        raise InvalidRequestError("With a JSON body, put every field in it and none in the query.")


def _split(query: str) -> dict[str, list[str]]:
    try:
        # WSGI hands over raw bytes as Latin-1. A bare name, as in `?solve`, means true.
        pairs = query.encode("latin-1").decode().split("&")
        flagged = "&".join(pair if "=" in pair else f"{pair}=true" for pair in pairs if pair)
        return parse_qs(flagged, errors="strict")
    except UnicodeError:
        raise InvalidRequestError("The query is not valid UTF-8.") from None
