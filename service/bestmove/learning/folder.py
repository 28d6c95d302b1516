"""What a run keeps on disk until it ends, so that it can be resumed: its state, and its games."""

import contextlib
import glob
import os
import re
import secrets
import time
from collections import deque
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from bestmove.errors import DamagedDataError, Error, InvalidRequestError
from bestmove.files import write_whole
from bestmove.games.model.fitting import MisfitError, fitted, fitted_model
from bestmove.games.model.model import Model
from bestmove.learning.answers import Strength
from bestmove.learning.plan import Plan
from bestmove.learning.replay import Replay
from bestmove.protocol import Game

_VERSION = 1


class State(msgspec.Struct, kw_only=True):
    version: int = _VERSION
    seconds: float = 0
    """Of training so far."""
    games: int = 0
    positions: int = 0
    lessons: int = 0
    nodes_per_ms: float = 0
    """The student's, at the last check."""
    plan: Plan | None = None
    student: Model
    """The network that is learning, with the search's settings."""
    best: Model
    """The strongest that has been shown, as it is in the output."""
    improved: bool = False
    """Whether this run made the best network."""
    timetable_done: float = 0
    """The share of the learning at which the last stop was due."""
    strength: list[Strength] = []

    def fit_to(self, rules: Game[Any, Any]) -> bool:
        """False if the game has changed. It may have become compiled, or ceased to be."""
        if not self.plan:
            return False
        try:
            self.plan = replace(self.plan, inputs=fitted(self.plan.inputs, rules))
            self.student, self.best = (fitted_model(m, rules) for m in (self.student, self.best))
        except MisfitError:
            return False
        return True


class Folder:
    """`OUT.training`, which holds the games too unless they are to be kept in `data`."""

    def __init__(self, out: Path, prefix: str, data: Path | None) -> None:
        self._out = out
        self._own = out.with_name(f"{out.name}.training")
        self._games, self._keeps = data or self._own, data is not None
        self._prefix = re.sub(r"\W", "_", prefix)
        self._unsaved = bytearray()
        self._saved: deque[tuple[Path, int]] = deque()
        """Each file, and how many positions there had been by its end."""

    def read_state(self, game: str) -> State | None:
        if not (path := self._own / "state").exists():
            return None
        try:
            state = msgspec.msgpack.decode(path.read_bytes(), type=State)
        except (OSError, msgspec.DecodeError, UnicodeError) as fault:
            raise DamagedDataError(f"{path} is damaged: {fault}.", "resume") from None
        if state.version != _VERSION or state.best.game != game:
            raise InvalidRequestError(f"{path} is of another game or a later bestmove.", "resume")
        return state

    def open(self, replay: Replay) -> None:
        """Reads the games that are there, the oldest first."""
        for folder in (self._own, self._games):
            try:
                folder.mkdir(parents=True, exist_ok=True)
            except OSError as fault:
                raise InvalidRequestError(f"Cannot make {folder}: {fault.strerror}.") from None
        for path in sorted(self._games.glob(f"{self._prefix}-*.games")):
            try:
                replay.add(path.read_bytes())
            except (Error, OSError) as fault:
                if self._keeps:
                    raise DamagedDataError(f"{path}, {fault}", "data") from None
                # Otherwise the rules have changed since the run was stopped, and it can do without.
            self._saved.append((path, replay.total))

    def add(self, games: bytes) -> None:
        self._unsaved += games

    def save(self, state: State, replay: Replay) -> None:
        """Unless they are to be kept, it also deletes the games that the buffer has forgotten."""
        if self._unsaved:
            name = f"{self._prefix}-{time.time_ns():020}-{secrets.token_hex(4)}.games"
            write_whole(self._games / name, bytes(self._unsaved))
            self._saved.append((self._games / name, replay.total))
            self._unsaved.clear()
        write_whole(self._own / "state", msgspec.msgpack.encode(state))
        while self._saved and self._saved[0][1] <= replay.forgotten:
            path, _ = self._saved.popleft()
            if not self._keeps:
                path.unlink(missing_ok=True)

    def clear(self) -> None:
        """Deletes only what training writes. The state goes first, since it needs the games."""
        for pattern in ("state", "*.partial", *([] if self._keeps else ["*.games"])):
            for path in self._own.glob(pattern):
                path.unlink()
        out = Path(os.path.realpath(self._out))
        for path in out.parent.glob(f"{glob.escape(out.name)}.[0-9]*.partial"):
            path.unlink()
        with contextlib.suppress(OSError):
            self._own.rmdir()
