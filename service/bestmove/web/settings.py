"""The service's settings. Each field is the variable BESTMOVE_ plus its name in capitals."""

import difflib
import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from bestmove.control import DEFAULT_TABLE_MB, MAX_TABLE_MB
from bestmove.cores import available_cores
from bestmove.errors import Error

PREFIX = "BESTMOVE_"
MEGABYTE = 2**20
MAX_CORES = 1024

_Count = Annotated[int, Meta(ge=1, le=MAX_CORES)]
_Pause = Annotated[float, Meta(ge=0, le=3_600_000)]
_Limit = Annotated[float, Meta(ge=1, le=86_400_000)]
_Megabytes = Annotated[float, Meta(gt=0, le=2**20)]
_Key = Annotated[str, Meta(pattern=r"^[!-~]+$")]
_Origin = Annotated[str, Meta(pattern=r"^(\*|https?://[\w.:\[\]-]+/?)$")]

_LISTS = ("api_keys", "cors_origins")
_READ_BY_THE_LIBRARY = ("games", "portable", "tables")


class SettingError(Error):
    """A variable's value cannot be used."""


def _default_cores() -> int:
    """Two searches share a lone core, or one request could shut out all others."""
    return max(2, available_cores())


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    """docs/deploy.md describes each of these."""

    host: Annotated[str, Meta(pattern=r"^[\w.:%\[\]-]+$")] = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8000
    cores: _Count = msgspec.field(default_factory=_default_cores)
    max_threads: _Count = 1
    workers: _Count = 2
    table_mb: Annotated[float, Meta(gt=0, le=MAX_TABLE_MB)] = DEFAULT_TABLE_MB
    max_time_ms: _Limit = 30_000
    max_wait_ms: _Pause = 250
    max_body_mb: _Megabytes = 256
    max_batch_mb: _Megabytes = 256
    read_timeout_ms: _Limit = 5000
    drain_ms: _Pause = 1000
    api_keys: Annotated[tuple[_Key, ...], Meta(min_length=1)] = ()
    cors_origins: tuple[_Origin, ...] = ()
    log_level: Literal["debug", "info", "warning", "error"] = "info"


def read_settings(environ: Mapping[str, str]) -> Settings:
    """Reads and checks the settings. An error names its variable, and never shows the value."""
    fields: dict[str, Any] = {}
    for variable, text in environ.items():
        if not variable.startswith(PREFIX):
            continue
        name = variable.removeprefix(PREFIX).lower()
        if name not in Settings.__struct_fields__:
            _refuse_misspelling(name)
        elif name in _LISTS:
            # An empty list of keys is refused: a secret that went missing must not open the doors.
            fields[name] = text.replace(",", " ").split()
        elif text.strip():
            fields[name] = text.strip().lower()
    try:
        return msgspec.convert(fields, Settings, strict=False)
    except msgspec.ValidationError as fault:
        name = re.findall(r"`\$\.(\w+)", str(fault))[-1]
        raise SettingError(f"{_variable(name)} must be {_expected(name)}.") from None


def _refuse_misspelling(name: str) -> None:
    """Other names pass, because platforms define some, such as BESTMOVE_SERVICE_HOST."""
    known = (*Settings.__struct_fields__, *_READ_BY_THE_LIBRARY)
    if name not in known and (nearest := difflib.get_close_matches(name, known, 1, cutoff=0.85)):
        raise SettingError(f"{_variable(name)} is no setting. Did you mean {_variable(*nearest)}?")


def _variable(name: str) -> str:
    return PREFIX + name.upper()


def _expected(name: str) -> str:
    schema = msgspec.json.schema(Settings.__annotations__[name])
    if "enum" in schema:
        return "one of " + ", ".join(schema["enum"])
    if "maximum" in schema:
        kind = "a whole number" if schema["type"] == "integer" else "a number"
        least = f"from {schema['minimum']}" if "minimum" in schema else "above 0, up"
        return f"{kind} {least} to {schema['maximum']}"
    return {
        "host": "an IP address or a host name",
        "api_keys": "one or more keys in printable ASCII, separated by commas, or else be unset",
        "cors_origins": "* or origins such as https://example.com, separated by commas",
    }[name]
