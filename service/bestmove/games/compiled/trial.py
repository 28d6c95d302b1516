"""A few random games in the interpreter, which machine code must match before it is used."""

import ctypes
import math
import random
import reprlib
import struct
import time
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, NoReturn

from bestmove._core import games as core
from bestmove.errors import InvalidRequestError
from bestmove.games.compiled.layout import WORD, Layout, MisfitError
from bestmove.protocol import Game

_GAMES, _LONGEST_GAME = 30, 400
_SECONDS = 0.5
"""No game starts after this long."""
_REAL = ("estimate", "probability")
_METHOD = ctypes.CFUNCTYPE(ctypes.c_int, *[ctypes.c_void_p] * 5)


class Call(NamedTuple):
    """A call of a method in the interpreter. `result` is as its machine code must write it."""

    method: str
    state: bytes
    move: bytes
    result: bytes


class Trial:
    def __init__(
        self, rules: Game[Any, Any], state: Layout, move: Layout, has_features: bool
    ) -> None:
        """Raises what is wrong with the rules, or with the shapes of their states and moves."""
        self._rules, self._state, self._move = rules, state, move
        self._features: Any = has_features and getattr(rules, "features")  # noqa: B009
        generator, started = random.Random(0), time.monotonic()
        self._calls: list[Call] = []
        look_at(rules, rules.start())
        for _ in range(_GAMES):
            if time.monotonic() < started + _SECONDS:
                self._calls += self._random_game(generator)

    def _random_game(self, generator: random.Random) -> Iterator[Call]:
        rules, state = self._rules, self._rules.start()
        record = self._state.pack(state)
        for _ in range(_LONGEST_GAME):
            position = core.start_python(rules, state)
            is_over = position.result() is not None
            yield Call("to_move", record, b"", struct.pack("=q", int(rules.to_move(state))))
            yield Call("outcome", record, b"", _value(rules.outcome(state)))
            yield Call("key", record, b"", b"")
            if is_over:
                return
            moves = list(rules.moves(state))
            if not moves or len(moves) > core.MOST_COMPILED_MOVES:
                look_at(rules, state)
                self._refuse("moves", f"gave over {core.MOST_COMPILED_MOVES:,} moves")
            listed = [self._pack("moves", self._move, move) for move in moves]
            yield Call("moves", record, b"", struct.pack("=q", len(moves)) + b"".join(listed))
            yield Call("estimate", record, b"", _value(rules.estimate(state)))
            if self._features:
                found = [*map(int, self._features(state))]
                yield Call(
                    "features", record, b"", struct.pack(f"={len(found) + 1}q", len(found), *found)
                )
            index = generator.randrange(len(moves))
            if chances := position.probabilities():
                (index,) = generator.choices(range(len(moves)), chances)
                yield Call("probability", record, listed[index], _value(chances[index]))
            if rules.draw_plies:
                progresses = bool(rules.is_progress(state, moves[index]))
                yield Call("is_progress", record, listed[index], struct.pack("=q", progresses))
            before, state = state, rules.play(state, moves[index])
            if state is None or self._state.pack(before) != record:
                look_at(rules, self._state.unpack(record))
            after = self._pack("play", self._state, state)
            yield Call("play", record, listed[index], after)
            record = after

    def _pack(self, method: str, layout: Layout, value: Any) -> bytes:
        try:
            return layout.pack(value)
        except MisfitError as fault:
            self._refuse(method, f"gave what a compiled game cannot hold: {fault}")

    def compare(self, addresses: Mapping[str, int]) -> None:
        most = max(self._state.size, WORD + core.MOST_COMPILED_MOVES * self._move.size)
        out, unused = (ctypes.create_string_buffer(size) for size in (most, 2 * WORD))
        methods = {name: _METHOD(address) for name, address in addresses.items()}
        for name, state, move, result in self._calls:
            if name not in methods:
                continue
            ctypes.memset(out, 0, 2 * WORD)
            if methods[name](unused, unused, out, state, move):
                explain(self._rules, name, core.take_compiled_cause(), self._state.unpack(state))
            written = ctypes.string_at(out, len(result))
            if written != result and not (name in _REAL and _are_close(written, result)):
                self._refuse(name, _differs(self._state.unpack(state)))

    def _refuse(self, method: str, cause: str) -> NoReturn:
        raise _error(self._rules, method, cause)


def explain(rules: Game[Any, Any], method: str, cause: str, state: Any) -> NoReturn:
    """Raises the error for a call that failed in machine code: if it can, the interpreter's own."""
    if not cause:
        look_at(rules, state)
    raise _error(rules, method, cause or _differs(state))


def look_at(rules: Game[Any, Any], state: Any) -> None:
    """Has the interpreter call each method on a state, and check what it gives."""
    position = core.start_python(rules, state)
    rules.key(state)
    position.tree(0, [], False, None, None)
    position.probabilities()
    position.perft(2)


def _error(rules: Game[Any, Any], method: str, cause: str) -> InvalidRequestError:
    return InvalidRequestError(f"{type(rules).__name__}.{method}() {cause}.", "game")


def _differs(state: Any) -> str:
    return (
        f"does not do the same compiled as interpreted, for {reprlib.repr(state)}. Look for a loop "
        "over a set, for chance, or for a sum in one of NumPy's small types, which wraps only when "
        "it is interpreted"
    )


def _value(value: Any) -> bytes:
    return struct.pack("=dq", 0, 0) if value is None else struct.pack("=dq", value + 0.0, 1)


def _are_close(first: bytes, second: bytes) -> bool:
    """NumPy adds reals in another order than a loop does."""
    values = (struct.unpack_from("=d", each)[0] for each in (first, second))
    return math.isclose(*values, rel_tol=1e-5, abs_tol=1e-9)
