"""Writes a reviewed game as a record: PGN, or the same form in another game's notation."""

import re
from collections.abc import Iterable, Iterator

from bestmove.games.answers import ReviewAnswer, ReviewedMove
from bestmove.games.catalog import Listing, find_game, start_game
from bestmove.games.requests import GameRequest
from bestmove.games.run import history_of, set_up
from bestmove.records.splitting import first_record

LINE_LENGTH = 79
VARIATION_PLIES = 8
NAGS = {"inaccuracy": "$6", "mistake": "$2", "blunder": "$4"}


def annotate(name: str, request: GameRequest, answer: ReviewAnswer) -> str:
    """The request's tags, then each move with its value, its judgement and any better line."""
    game, end = find_game(name), set_up(name, request)
    record = first_record(request.moves if isinstance(request.moves, str) else "")
    tags = dict(record.written_tags)
    if (stated := record.result or tags.get("Result")) is not None:
        result = _readable_result(name, stated.replace("½", "1/2"))
    else:
        result = {None: "*", "draw": "1/2-1/2", game.info.sides[0]: "1-0"}.get(end.result(), "0-1")
    if not tags:
        tags["Result"] = result
    start = end.first_notation()
    if start != start_game(name, None).notation() and "fen" not in map(str.lower, tags):
        tags |= {"SetUp": "1", "FEN": start}
    header = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items())
    return f"{header}\n{_wrap([*_movetext(game, request, answer), result])}\n\n"


def numbered(game: Listing, moves: list[ReviewedMove]) -> Iterator[tuple[str, ReviewedMove]]:
    """Each move with its number: "12." for the side that starts a game, and "12..." otherwise."""
    return ((_number(ply), move) for ply, move in enumerate(moves, _plies_before(game, moves)))


def show_value(game: Listing, move: ReviewedMove) -> str:
    """The value after a move for the side that starts: #3 for a mate to come, nothing after it."""
    value = move.value if move.to_move == game.info.sides[0] else -move.value
    if (plies := game.conventions.plies_to_mate(value)) is None:
        return f"{value / 100:.2f}" if game.conventions.hundredths else f"{value or 0:g}"
    moves = plies // 2
    return f"#{moves if value > 0 else -moves}" if moves else ""


def _readable_result(name: str, stated: str) -> str:
    """A score such as 2-0 is kept if the game would not take it for a move."""
    is_score = re.fullmatch(r"\d+-\d+", stated) and not start_game(name, None).split_moves(stated)
    return stated if is_score or stated in ("1-0", "0-1", "1/2-1/2") else "*"


def _movetext(game: Listing, request: GameRequest, answer: ReviewAnswer) -> Iterator[str]:
    for ply, move in enumerate(answer.moves, _plies_before(game, answer.moves)):
        yield f"{_number(ply)} {move.move_text}"
        if move.judgement:
            yield NAGS[move.judgement]
        if value := show_value(game, move):
            yield f"{{[%eval {value}]}}"
        if move.judgement:
            yield from _variation(ply, _better_line(game, request, move))


def _better_line(game: Listing, request: GameRequest, move: ReviewedMove) -> list[str]:
    line = move.pv[:VARIATION_PLIES]
    if move.best_move_text == move.best_move:  # The game writes its moves as it names them.
        return line
    better = GameRequest(position=move.position, moves=[*line], options=request.options)
    return [played.move_text for played in history_of(set_up(game.info.name, better))]


def _variation(first: int, line: list[str]) -> Iterator[str]:
    for ply, text in enumerate(line, first):
        number = f"({_number(ply)} " if ply == first else "" if ply % 2 else f"{_number(ply)} "
        yield number + text + (")" if ply == first + len(line) - 1 else "")


def _plies_before(game: Listing, moves: list[ReviewedMove]) -> int:
    if not moves:
        return 0
    number = game.conventions.move_number(moves[0].position)
    return 2 * (number - 1) + (moves[0].to_move != game.info.sides[0])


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
