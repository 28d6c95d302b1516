"""Fits the chess evaluation to the engine's games against itself, and rewrites its weights.

Each run adds games to the file, played with the current weights, and then fits all that it holds.
It needs a C++ compiler. Rebuild the package afterwards.
"""

import argparse
import os
import platform
import subprocess
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tuning.chess_fit import CHUNK, Lessons, expected_points, fit, mean_square_error
from tuning.chess_weights import ROOT, starting_weights, write_header

FORESIGHT = 0.9
"""A position's lesson is the mean of the scores from there on, each this much of the one before."""
HELD_OUT = 0.05


def compile_tool(folder: Path) -> Path:
    chess = ROOT / "cpp/games/chess"
    sources = [
        ROOT / "tuning/chess_games.cpp",
        ROOT / "cpp/common/text.cpp",
        ROOT / "cpp/games/movetext.cpp",
        ROOT / "cpp/search/parts/table_memory.cpp",
        *(source for source in chess.glob("*.cpp") if source.name != "chess.cpp"),
    ]
    flags = ["-std=c++20", "-O3", "-DNDEBUG", "-pthread", f"-I{ROOT / 'cpp'}"]
    if platform.machine() == "x86_64":
        flags.append("-march=native")
    tool = folder / "chess_games"
    subprocess.run([os.environ.get("CXX", "c++"), *flags, *sources, "-o", tool], check=True)
    return tool


def labelled_positions(game: str) -> Iterator[tuple[str, float]]:
    """A game's quiet positions, each with the points that White went on to expect."""
    notes = [note.split(",") for note in game.split(";")]
    expected = expected_points(np.array([float(score) for _, score, _ in notes]))
    outlook = expected[-1]
    for (fen, _, quiet), points in zip(reversed(notes), reversed(expected), strict=True):
        outlook = FORESIGHT * outlook + (1 - FORESIGHT) * points
        if quiet == "1":
            yield fen, outlook


def read_lessons(tool: Path, games: list[str]) -> list[Lessons]:
    positions = [position for game in games for position in labelled_positions(game)]
    chunks = []
    for first in range(0, len(positions), CHUNK):
        fens, points = zip(*positions[first : first + CHUNK], strict=True)
        rows = subprocess.check_output([tool, "terms"], input="\n".join(fens).encode())
        chunks.append(Lessons.of(rows, np.array(points)))
    return chunks


def refit(tool: Path, games: list[str]) -> None:
    # Every so-manyth game is held out, to show whether the fit carries over.
    stride = round(1 / HELD_OUT)
    held_out = read_lessons(tool, games[::stride])
    training = read_lessons(tool, [game for index, game in enumerate(games) if index % stride])
    print(f"{len(games)} games, {sum(len(chunk.points) for chunk in training)} positions to fit")
    print(f"held-out error at the start: {mean_square_error(held_out, starting_weights()):.6f}")
    for weights in fit(training):
        print(f"held-out error: {mean_square_error(held_out, weights):.6f}", flush=True)
    write_header(weights)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tuning.chess", description=__doc__)
    parser.add_argument("file", type=Path, help="where the games are kept")
    parser.add_argument("--games", type=int, default=4000, help="how many to add")
    parser.add_argument("--seed", type=int, default=0, help="that of the first game")
    parser.add_argument("--depth", type=int, default=6)
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        tool = compile_tool(Path(folder))
        with arguments.file.open("a") as file:
            numbers = map(str, [arguments.seed, arguments.games, arguments.depth])
            subprocess.run([tool, "play", *numbers], stdout=file, check=True)
        games = arguments.file.read_text().splitlines()
        if len(games) < 2:
            parser.error("there are too few games to fit")
        refit(tool, games)


if __name__ == "__main__":
    main()
