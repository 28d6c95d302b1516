"""Writes a match's games as they come: as records, JSON Lines or Parquet."""

import contextlib
import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import IO, Literal

import msgspec

from bestmove.errors import Error
from bestmove.games.answers import Outcome
from bestmove.games.catalog import sides_of
from bestmove.games.requests import GameRequest
from bestmove.learning.answers import GameRecord, Turn
from bestmove.learning.arena import Arena
from bestmove.records.annotation import write_game

Format = Literal["records", "jsonl", "parquet"]
FORMATS: dict[str, Format] = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".parquet": "parquet",
    ".pgn": "records",
    ".pdn": "records",
}
"""By the ending of a file's name."""

_MOVES_IN_A_GROUP = 50_000


class GameRow(GameRecord, kw_only=True):
    round: int
    """The game's number, from 1."""


class MoveRow(msgspec.Struct, kw_only=True):
    """A move, and how its game ended. Values and points are the mover's."""

    round: int
    ply: int
    position: str
    """Before the move."""
    side: str
    player: str | None
    """Who chose it: "first", "second", or None in the opening."""
    move: str
    value: int | float | None
    outcome: Outcome | None
    result: str
    points: float | None


class Export:
    """Making one checks that the format can be written. `names` are the players'."""

    def __init__(self, arena: Arena, names: Sequence[str], form: Format, each_move: bool) -> None:
        self._arena, self._names, self._form, self._each_move = arena, names, form, each_move
        self._rounds = itertools.count(1)
        if form == "records" and each_move:
            raise Error("--each-move needs JSON Lines or Parquet: a record is a whole game.")
        if form == "parquet":
            try:
                from bestmove.batch.output.arrow import schema_of
            except ModuleNotFoundError:
                raise Error('Parquet needs pyarrow: pip install "bestmove[parquet]".') from None
            self._schema = schema_of(MoveRow if each_move else GameRow)

    @contextlib.contextmanager
    def to(self, file: IO[bytes]) -> Iterator[Callable[[GameRecord], None]]:
        """A function that writes a game. However the match ends, the file has those so far."""
        if self._form == "parquet":
            yield from self._to_parquet(file)
            return

        def write(record: GameRecord) -> None:
            if self._form == "records":
                file.write(self._as_text(record).encode())
            else:
                file.write(msgspec.json.Encoder().encode_lines(self._rows(record)))
            file.flush()

        yield write

    def _to_parquet(self, file: IO[bytes]) -> Iterator[Callable[[GameRecord], None]]:
        import pyarrow as pa
        import pyarrow.parquet as pq

        rows: list[GameRow | MoveRow] = []
        moves = 0

        def flush() -> None:
            writer.write_table(pa.Table.from_pylist(msgspec.to_builtins(rows), self._schema))
            rows.clear()

        def write(record: GameRecord) -> None:
            nonlocal moves
            rows.extend(self._rows(record))
            if (moves := moves + 1 + len(record.moves)) >= _MOVES_IN_A_GROUP:
                flush()
                moves = 0

        with pq.ParquetWriter(file, self._schema) as writer:
            try:
                yield write
            finally:
                flush()

    def _rows(self, record: GameRecord) -> Iterator[GameRow | MoveRow]:
        number = next(self._rounds)
        if not self._each_move:
            yield GameRow(round=number, **msgspec.structs.asdict(record))
            return
        game = self._arena.start(record.moves, record.position)
        position, (first, second) = game.first_notation(), self._sides(record)
        points = {first: record.points, second: 1 - record.points}
        players = {first: "first", second: "second"}
        for ply, (move, _, after, side) in enumerate(game.history(None, None)):
            is_given = ply < record.opening
            turn = Turn(side) if is_given else record.turns[ply - record.opening]
            yield MoveRow(
                round=number,
                ply=ply + 1,
                position=position,
                side=side,
                player=None if is_given else players.get(side),
                move=move,
                value=turn.value,
                outcome=turn.outcome,
                result=record.result,
                points=points.get(side),
            )
            position = after

    def _as_text(self, record: GameRecord) -> str:
        assert isinstance(self._arena.game, str)
        names = dict(zip(self._sides(record), self._names, strict=True))
        request = GameRequest(
            position=record.position, moves=[*record.moves], options=self._arena.options
        )
        tags = {"Event": "bestmove match", "Round": next(self._rounds)}
        return write_game(self._arena.game, request, record.result, names, tags)

    def _sides(self, record: GameRecord) -> list[str]:
        """The first player's, and the second's."""
        return sorted(sides_of(self._arena.game), key=lambda side: side != record.first_side)
