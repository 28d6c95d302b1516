"""A compiled game, as the core takes it: its machine code, and its records in Python."""

import functools
import hashlib
import importlib.metadata
import sys
import threading
from pathlib import Path
from typing import Any, NoReturn

import msgspec
import numpy as np

from bestmove._core import games as core
from bestmove.errors import InvalidPositionError, InvalidRequestError
from bestmove.games.compiled import cache
from bestmove.games.compiled.fingerprint import fingerprint
from bestmove.games.compiled.layout import WORD, Array, Layout, MisfitError, layout_of, parts_of
from bestmove.games.compiled.machine_code import Loaded, ObjectFile, processor
from bestmove.games.compiled.trial import Trial, explain, look_at
from bestmove.protocol import Game, defines

_LARGEST_STATE = 16 * 1024
_MOST_LOADED = 32

_loaded: dict[str, Loaded] = {}
_compiling = threading.Lock()


class CompiledGame:
    """The rules as they are now: it does not follow later changes to them."""

    def __init__(self, rules: Game[Any, Any]) -> None:
        self.rules = rules
        self._state, self._move = _layouts(rules)
        self.move_numbers = self._move.size // WORD
        optional = ["estimate", "key"]
        optional += ["probability"] if callable(rules.probability) else []
        optional += ["is_progress"] if rules.draw_plies else []
        methods = ["to_move", "outcome", "moves", "play"]
        methods += [name for name in optional if defines(rules, name)]
        self._code = self._code_for(methods)
        self._features: Loaded | None = None
        self.addresses = {name: self._code.address(name) for name in methods}
        # A position's moves are written one after another.
        self.unpack_state = functools.lru_cache(maxsize=1)(self._state.unpack)

    def features(self) -> int:
        """Its address. It is compiled apart, and only for a model that needs it."""
        self._features = self._features or self._code_for(["features"])
        return self._features.address("features")

    def write_move(self, state: bytes, move: bytes) -> str:
        return self.rules.write_move(self.unpack_state(state), self._move.unpack(move))

    def pack_state(self, state: Any) -> bytes:
        try:
            return self._state.pack(state)
        except MisfitError as fault:
            detail = f"{type(self.rules).__name__} is compiled, and cannot hold this position"
            raise InvalidPositionError(f"{detail}: {fault}.", "position") from None

    def explain(self, method: str, cause: str, record: bytes) -> NoReturn:
        explain(self.rules, method, cause, self._state.unpack(record))

    def _code_for(self, methods: list[str]) -> Loaded:
        kinds = [getattr(p, "kind", None) for p in (*parts_of(self._state), *parts_of(self._move))]
        roots = [_toolchain(), self.rules, methods, repr(self._state), repr(self._move), kinds]
        key = fingerprint(roots, methods)
        with _compiling:
            code = _loaded.pop(key) if key in _loaded else self._load(key, methods)
            _loaded[key] = code  # now the newest
            if len(_loaded) > _MOST_LOADED:
                del _loaded[next(iter(_loaded))]
        return code

    def _load(self, key: str, methods: list[str]) -> Loaded:
        """Only code that has passed its trial is in the cache."""
        if stored := cache.read(key):
            return Loaded(msgspec.msgpack.decode(stored, type=ObjectFile))
        from bestmove.games.compiled.compiler.pipeline import compile_methods

        trial = Trial(self.rules, self._state, self._move, "features" in methods)
        file = compile_methods(self.rules, methods, self._state, self._move)
        code = Loaded(file)
        trial.compare({name: code.address(name) for name in methods})
        cache.write(key, msgspec.msgpack.encode(file))
        return code


def _layouts(rules: Game[Any, Any]) -> tuple[Layout, Layout]:
    """Those of the first state, and of its first move."""
    start, method = rules.start(), "start"
    try:
        state = layout_of(start, "state")
        state.pack(start)
        if not 0 < state.size <= _LARGEST_STATE:
            raise MisfitError(
                f"the state takes {state.size:,} bytes, and may take 1 to {_LARGEST_STATE:,}. A "
                "whole number takes 8, and an item of an array of np.int8 takes 1"
            )
        method = "moves"
        given = [0] if rules.outcome(start) is not None else rules.moves(start)
        moves = [] if given is None else list(given)
        if not moves:
            look_at(rules, start)
        move = layout_of(moves[0], "move")
        most = core.MOST_MOVE_NUMBERS
        has_array = any(isinstance(part, Array) for part in parts_of(move))
        if has_array or not 0 < move.size <= most * WORD:
            raise MisfitError(f"a move must be a whole number, or a tuple of 1 to {most}")
    except MisfitError as fault:
        name = f"{type(rules).__name__}.{method}()"
        raise InvalidRequestError(
            f"{name} gave what a compiled game cannot hold: {fault}.", "game"
        ) from None
    return state, move


@functools.cache
def _toolchain() -> str:
    """All that the machine code rests on, apart from the game."""
    sources = [path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py"))]
    versions = (
        sys.version,
        importlib.metadata.version("numba"),
        np.__version__,
        core.MOST_COMPILED_MOVES,
    )
    return hashlib.sha256(repr((sources, versions, processor())).encode()).hexdigest()
