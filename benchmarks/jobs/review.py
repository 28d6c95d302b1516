"""Reviews: their records, their cost, and their exact values beside BitBully's. Also puzzles."""

import io
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import chess.pgn

import bestmove
from benchmarks.inputs import spread, suite_lines
from benchmarks.report import Row
from bestmove.records.splitting import split_records

MOVE_MS = 50
PUZZLE_MS = 50
DEPTHS = {"chess": 8, "checkers": 10, "othello": 6}
RECORDS = {"chess": "twic.pgn", "checkers": "OCA_2.0.pdn", "othello": "WTH_1980.pgn"}


def run(scale: float) -> Iterator[Row]:
    yield annotated(spread(games("chess"), scale))
    for game, depth in DEPTHS.items():
        yield cost(game, spread(games(game), scale * 20 / len(games(game))), depth)
    yield beside_bitbully(max(1, round(40 * scale)))
    yield puzzles(scale)


def games(game: str) -> list[str]:
    lines = (f"{line}\n" for line in suite_lines(f"records/{RECORDS[game]}"))
    return [record.text for record in split_records(enumerate(lines, 1))]


def job(name: str, text: str, *flags: str) -> str:
    """What `bestmove batch` writes for a file with this name and text."""
    with tempfile.TemporaryDirectory() as folder:
        (source := Path(folder, name)).write_text(text)
        command = [sys.executable, "-m", "bestmove", "batch", str(source), "--workers=1", *flags]
        return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def annotated(texts: list[str]) -> Row:
    flags = ("--review", "--depth=2", "--output-format=records")
    written, same = io.StringIO(job("in.pgn", "".join(texts), *flags)), 0
    for text in texts:
        ours, theirs = chess.pgn.read_game(written), chess.pgn.read_game(io.StringIO(text))
        has_same_moves = list(ours.mainline_moves()) == list(theirs.mainline_moves())
        same += has_same_moves and ours.headers == theirs.headers and not ours.errors
    work = f"{len(texts)} annotated games, read back with the same moves and tags"
    return Row(
        work, f"{same}", "python-chess", f"{same / len(texts):.0%}", "all", same == len(texts)
    )


def cost(game: str, texts: list[str], depth: int) -> Row:
    started = time.process_time()
    reviews = [bestmove.review(game, moves=text, depth=depth) for text in texts]
    reviewed = time.process_time()
    for move in (move for review in reviews for move in review.moves):
        bestmove.search(game, move.position, depth=depth)
    ours, plain = reviewed - started, time.process_time() - reviewed
    return Row(
        f"Reviewing {len(texts)} games of {game} at depth {depth}",
        f"{ours:.1f} s",
        f"one search of each position: {plain:.1f} s",
        f"{ours / plain:.2f}× the CPU time",
        "at most 1.3×",
        ours <= 1.3 * plain,
    )


def beside_bitbully(count: int) -> Row:
    import bitbully

    oracle, claims, agreed, plies = bitbully.BitBully(), 0, 0, 0
    played = bestmove.match("connect4", {"level": 5}, {"level": 5}, count, openings=[[]])
    for moves in (record.moves for record in played.records):
        plies += len(moves)
        for move in bestmove.review("connect4", moves=moves, time_ms=MOVE_MS).moves:
            if move.exact:
                board = bitbully.Board([int(column) - 1 for column in moves[: move.ply - 1]])
                scores = oracle.score_all_moves(board)
                true = (scores[int(move.move) - 1], max(scores.values()))
                claims, agreed = claims + 1, agreed + ((move.value, move.best_value) == true)
    work = f"Exact values in {count} reviews of Connect Four ({plies:,} moves)"
    return Row(work, f"{claims:,}", "BitBully", f"{agreed:,} equal", "all", agreed == claims > 0)


def puzzles(scale: float) -> Row:
    header, *lines = suite_lines("records/lichess-puzzles.csv")
    lines = spread(lines, scale)
    rows = job("in.csv", "\n".join([header, *lines]), f"--time-ms={PUZZLE_MS}").splitlines()
    met = sum(json.loads(row)["met"] for row in rows)
    work = f"{len(lines):,} Lichess puzzles at {PUZZLE_MS} ms"
    return Row(work, f"{met} met", "", f"{met / len(lines):.1%}", "95%", met >= 0.95 * len(lines))
