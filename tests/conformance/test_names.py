"""Shared code asks a game for its facts, and so has no need of its name."""

import re

from support import BUILT_IN, ROOT

SUFFIXES = {".py", ".pyi", ".cpp", ".hpp", ".inc", ".js", ".ts", ".css", ".html", ".json", ".txt"}
IN_PROSE = ["connect four", "five in a row", "gomoku", "m n k", "reversi(?!b)", "tic tac toe"]
NAME = re.compile("|".join([*BUILT_IN, *IN_PROSE]).replace(" ", "[ ,_-]?"), re.IGNORECASE)
MAY_NAME_GAMES = (
    *(f"{folder}/{game}/" for folder in ("cpp/games", "training") for game in BUILT_IN),
    "service/bestmove/examples/",
    "service/bestmove/reference/",
    "service/bestmove/uci/",
    "service/bestmove/cli/uci.py",
    "service/bestmove/web/routes/examples.py",
)


def names_a_game(path):
    """A website's name and PGN's media type, which serves every game, do not count."""
    return NAME.search(re.sub("[Ll]ichess|x-chess-pgn", "", path.read_text(encoding="utf-8")))


def test_at_most_four_shared_source_files_name_a_game():
    files = [
        path for folder in ("cpp", "service", "training") for path in (ROOT / folder).rglob("*")
    ]
    sources = [path for path in [ROOT / "CMakeLists.txt", *files] if path.suffix in SUFFIXES]
    naming = {path.relative_to(ROOT).as_posix() for path in sources if names_a_game(path)}
    assert "cpp/games/chess/chess.cpp" in naming
    shared = sorted(name for name in naming if not name.startswith(MAY_NAME_GAMES))
    assert len(shared) <= 4, shared
