"""Writes a reviewed game as a record: PGN, or the same form in another game's notation."""

import re
from collections.abc import Iterable, Iterator

from bestmove.games.answers import ReviewAnswer, ReviewedMove
from bestmove.games.catalog import find_game
from bestmove.games.requests import GameRequest, PositionRequest
from bestmove.games.review.judging import sides
from bestmove.games.review.replay import WIN, Replay
from bestmove.games.run import run_position
from bestmove.reading.records import Record, split_records

LINE_LENGTH = 79
VARIATION_PLIES = 8
NAGS = {"inaccuracy": "$6", "mistake": "$2", "blunder": "$4"}

# In these games values are in hundredths, and a forced win is WIN less its plies.
_IN_HUNDREDTHS = ("chess", "checkers")
_LEAST_WIN = 90_000


def annotate(game: str, request: GameRequest, answer: ReviewAnswer) -> str:
    """The request's tags, then each move with its value, its judgement and any better line."""
    game = find_game(game).info.name
    record = _record(request)
    replay = Replay(game, request)
    tags = dict(record.written_tags)
    result = _result(game, request, record.result or tags.get("Result"))
    if not tags:
        tags["Result"] = result
    usual = run_position(game, PositionRequest()).position
    if replay.start != usual and "fen" not in map(str.lower, tags):
        tags |= {"SetUp": "1", "FEN": replay.start}
    header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return f"{header}\n{_wrap([*_movetext(game, request, answer), result])}\n\n"


def numbered(game: str, moves: list[ReviewedMove]) -> Iterator[tuple[str, ReviewedMove]]:
    """Each move with its number: "12." for the side that starts a game, and "12..." otherwise."""
    if moves:
        first = _first_ply(game, moves[0])
        yield from ((_number(first + index), move) for index, move in enumerate(moves))


def show_value(game: str, move: ReviewedMove) -> str:
    """The value after a move for the side that starts: #3 for a mate to come, nothing after it."""
    value = move.value if move.to_move == sides(game)[0] else -move.value
    if game not in _IN_HUNDREDTHS:
        return f"{value or 0:g}"
    if abs(value) < _LEAST_WIN:
        return f"{value / 100:.2f}"
    moves = (WIN - abs(int(value))) // 2
    return f"#{moves if value > 0 else -moves}" if moves else ""


def _record(request: GameRequest) -> Record:
    text = request.moves.lstrip("\ufeff") if isinstance(request.moves, str) else ""
    return next(split_records(enumerate(re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", text))), Record(0))


def _result(game: str, request: GameRequest, stated: str | None) -> str:
    if stated is not None:
        stated = stated.replace("½", "1/2")
        is_score = game != "chess" and re.fullmatch(r"\d+-\d+", stated)  # There 0-0 is a move.
        return stated if is_score or stated in ("1-0", "0-1", "1/2-1/2") else "*"
    end = PositionRequest(position=request.position, moves=request.moves, options=request.options)
    winner = run_position(game, end).result
    return {None: "*", "draw": "1/2-1/2", sides(game)[0]: "1-0"}.get(winner, "0-1")


def _movetext(game: str, request: GameRequest, answer: ReviewAnswer) -> Iterator[str]:
    first = _first_ply(game, answer.moves[0]) if answer.moves else 0
    for ply, move in enumerate(answer.moves, first):
        yield f"{_number(ply)} {move.move_text}"
        if move.judgement:
            yield NAGS[move.judgement]
        if value := show_value(game, move):
            yield f"{{[%eval {value}]}}"
        if move.judgement:
            yield from _variation(ply, _better_line(game, request, move))


def _better_line(game: str, request: GameRequest, move: ReviewedMove) -> list[str]:
    line: list[str | int] = [*move.pv[:VARIATION_PLIES]]
    if game != "chess":  # Only chess writes its moves in another way than it names them.
        return list(map(str, line))
    replay = Replay(game, GameRequest(position=move.position, moves=line, options=request.options))
    return [played.move_text for played in replay.history]


def _variation(first: int, line: list[str]) -> Iterator[str]:
    for ply, text in enumerate(line, first):
        number = f"({_number(ply)} " if ply == first else "" if ply % 2 else f"{_number(ply)} "
        yield number + text + (")" if ply == first + len(line) - 1 else "")


def _first_ply(game: str, move: ReviewedMove) -> int:
    """The plies before a record's first move. Only a FEN says how many there were."""
    number = int(move.position.split()[-1]) if game == "chess" else 1
    return 2 * (number - 1) + (move.to_move != sides(game)[0])


def _number(ply: int) -> str:
    return f"{ply // 2 + 1}{'...' if ply % 2 else '.'}"


def _wrap(words: Iterable[str]) -> str:
    """Unlike textwrap, this keeps the spaces inside a word, such as a comment, on one line."""
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + 1 + len(word) <= LINE_LENGTH:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return "\n".join(lines)
