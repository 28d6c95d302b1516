"""Reviews as text: annotated records, and a table to read in a terminal."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from bestmove.batch.output.summary import describe_failure, printable
from bestmove.batch.rows import Output, Row
from bestmove.games.answers import PlayerReview, ReviewAnswer
from bestmove.games.catalog import find_game
from bestmove.games.requests import ReviewRequest
from bestmove.records.annotation import annotate, numbered, show_value
from bestmove.records.tokens import tokenise

UNKNOWN_LINE = 0

_FAILURE = re.compile(r"% line (\d+)(?: \(.*?\))?: (.*)\n\n")
_NAMING_TAGS = ("White", "Black", "PB", "PW", "Event", "Date", "Result")
_ROW = "{:>7} {:<12}{:>8}{:>7}  {:<12}{}"


class Records(msgspec.Struct, frozen=True, tag="records", tag_field="format"):
    """PGN or the like. A game that failed is a line that starts with %, which readers pass over."""

    def header(self) -> bytes:
        return b""

    def encode(self, output: Output, row: Row | None) -> bytes:
        if "error" in output:
            return f"% {describe_failure(output)}\n\n".encode()
        assert row and row.game and isinstance(row.request, ReviewRequest)  # noqa: PT018
        answer = msgspec.convert(output, ReviewAnswer)
        columns = {"id": output["id"], **output.get("extra", {})}
        return annotate(row.game, row.request, answer, columns).encode()

    def split(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        """The games that were written to their end: an empty line after the last move."""
        game: list[bytes] = []
        for line in lines:
            game.append(line)
            if line == b"\n" and _is_whole(text := b"".join(game)):
                yield text
                game.clear()

    def decode(self, text: bytes) -> Output:
        """Raises ValueError if `text` is damaged. A game keeps no trace of its input's line."""
        if failure := _FAILURE.fullmatch(text.decode()):
            return {"line": int(failure[1]), "error": {"detail": failure[2]}}
        if not text.startswith(b"[") or b"\0\0" in text:
            raise ValueError("not a record")
        return {"line": UNKNOWN_LINE}


class Report(msgspec.Struct, frozen=True, tag="report", tag_field="format"):
    """For standard output only, so it is never read back."""

    def header(self) -> bytes:
        return b""

    def encode(self, output: Output, row: Row | None) -> bytes:
        if "error" in output:
            return b""  # The summary lists it.
        assert row and row.game  # noqa: PT018
        game, answer = find_game(row.game), msgspec.convert(output, ReviewAnswer)
        lines = [_title(output), _ROW.format("", "move", "value", "loss", "", "better")]
        for number, move in numbered(game, answer.moves):
            loss = f"{move.loss:.0%}" if move.loss and move.loss >= 0.005 else ""
            verdict = (move.judgement, move.best_move_text) if move.judgement else ("", "")
            lines.append(
                _ROW.format(number, move.move_text, show_value(game, move), loss, *verdict)
            )
        lines += [f"{side}: {_describe(player)}" for side, player in answer.players.items()]
        return "".join(f"{printable(line).rstrip()}\n" for line in [*lines, ""]).encode()


def _is_whole(game: bytes) -> bool:
    """An empty line also follows the tags, and may stand inside a comment."""
    tokens = list(tokenise(game.decode(errors="replace").rstrip()))
    return bool(tokens) and tokens[-1].kind != "tag" and tokens[-1].is_closed


def _title(output: Output) -> str:
    tags = output.get("extra", {})
    parts = [output["id"], *(f"{name} {tags[name]}" for name in _NAMING_TAGS if tags.get(name))]
    return "; ".join(map(str, filter(None, [f"Line {output['line']:,}", *parts])))


def _describe(player: PlayerReview) -> str:
    accuracy = "unknown" if player.accuracy is None else f"{player.accuracy:g}"
    return (
        f"accuracy {accuracy}, inaccuracies {player.inaccuracies}, "
        f"mistakes {player.mistakes}, blunders {player.blunders}"
    ) + ("" if player.luck is None else f", luck {player.luck:+.3g}")
