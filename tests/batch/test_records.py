"""Files of game records: a row for each game, whatever the games around it are like."""

import gzip
import json
import random
import re
from pathlib import Path

import chess.pgn
import draughts
import pytest

import bestmove
from bestmove.records.splitting import split_records
from bestmove.records.tokens import tokenise
from support import run_cli, suite
from support.jobs import run_job, timeless

FILES = Path(__file__).with_name("files")
FOOLS = '[Event "Fool"]\n\n1. f3 e5 2. g4 *\n'
GGF = "(;GM[Othello]PB[{}]BO[8 " + "-" * 27 + "O*------*O" + "-" * 27 + " *]B[f5//1]W[d6];)"


def records(text):
    return list(split_records(enumerate(text.splitlines(keepends=True), 1)))


def outcomes(job):
    return [(row["line"], row["error"]["code"] if "error" in row else "ok") for row in job.rows]


@pytest.mark.parametrize(
    ("name", "flags", "field", "values"),
    [
        ("two-games.pgn", "--depth 3", "best_move", ["d8h4", "h5f7"]),
        ("two-problems.pdn", "--depth 3", "best_move", ["23x14", "9x18x27"]),
        ("two-othello.pgn", "--game othello --depth 1", "to_move", ["o", "o"]),
        ("four.psq", "--depth 2", "best_move", ["f2"]),
        ("puzzles.csv", "--depth 5", "best_move", ["a1a8", "d5c7"]),
        ("spaced-marks.epd", "--depth 4", "met", [True] * 3),
    ],
)
def test_each_kind_of_file_is_known_whatever_its_name(tmp_path, batch, name, flags, field, values):
    named = run_job(FILES / name, tmp_path / "named.jsonl", *flags.split())
    assert (named.status, [row[field] for row in named.rows]) == (0, values)
    saved = gzip.compress((FILES / name).read_text().replace("\n", "\r\n").encode("utf-16"))
    assert timeless(batch("saved.txt.gz", saved, *flags.split()).rows) == timeless(named.rows)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('My games of 2024\n\n; a note\n[A "1"]\n1. e4 *\n% more\n\n[A "2"]\n*', [4, 8]),
        ('[A "1"] 1. e4 1-0[A "2"] [B "]"] 1. d4', [1, 1]),
        ('[A "1"]\n1. e4 {as in\n[A "0"]\n\n1. d4 1-0\n[%clk 0:01:00]} e5 *', [1]),
        ('[A "1"]\n1. e4 {never closed\n\n[A "2"]\n1. d4 {fine} *', [1, 4]),
        ('[A "1"]\n1. e4 (1. d4\n[A "2"]\n1. d4 ; {\n[A "3"]', [1, 3, 5]),
        ('[A "1"]\n[B "1"]\n\n[B "2"]\n[A "2"]\n[B "3"]\n\n[C "3"]\n1. e4', [1, 4]),
        ('[A "1"]\n[A "1"]\n[B "1"]\n1. e4 *\n\n[A "2"]\n[B "2"]\n[A "2"]\n1. d4 *', [1, 6]),
        ('[A "1"]\n\n[A "1"]\n\n[B "1"]\n\n1. e4 *', [1]),
        ('[A "1"]\n-----\n1. e4 *\n\n----------\n\n[A "2"]\n1. d4 *\n* * *\n', [1, 7]),
        ("e4 e5\n=====\nd4 d5\n_____\n", [1, 3]),
        ("11-15 23-19 2-0\n\n9-14 22-18 1-1\n10-14 0-2\n", [1, 3, 4]),
        ('[Variant "nim"]\n1. 1-1\n1... 2-1 *', [1]),
        ('[A "1"]\n1. e4 55% {\n[A "2"]\n}% *\n[A "3"]', [1, 5]),
        ('[A "1"]\n[Broken "1]\n[C "1"]\n1. e4 *', [1]),
        ('[Broken "1]\n[FEN "1"]\n*', [1]),
        ("1. e4 e5\n2. Ke2 (\n1. d4 *\n) 1-0 {won}\nd4 d5\n1. c4\n1... e5", [1, 5, 6]),
        ("1. 11-15*\n22-18 0-0\n", [1]),
        (f"2 {GGF} {GGF[:40]}\n{GGF[40:]}\n1 {GGF}", [1, 1, 3]),
        ("Round one\nPiskvorky 15x15, 11:11, 0\n2,2,0\nPiskvorky 20x20, 11:11, 0\n", [2, 4]),
        ("{never closed\n1. e4 *", [1]),
        ("\n; only a note\n{and another}\n\x1a", []),
    ],
)
def test_games_are_told_apart(text, lines):
    assert [record.line for record in records(text)] == lines


def test_tokens_keep_all_that_was_written():
    text = '[White "É ]"] 1. e4 {[%clk 0:01]} (1. d4 ; dull\n) ½-½ {open'
    tokens = list(tokenise(text))
    assert "".join(token.text for token in tokens) == text
    assert (tokens[0].name, tokens[0].value, tokens[-1].is_closed) == ("White", "É ]", False)
    kinds = " ".join(token.kind for token in tokens if token.text.strip())
    assert kinds == "tag moves comment open moves note close moves comment"


def test_a_bad_game_is_one_error_row_with_its_tags(batch):
    bad = ["1. e4 e4 *", "1. e4 {open", '[Variant "Atomic"]\n1. e4 *', "1. e4 " + "{}" * 60_000]
    text = "".join(f'[Event "Bad"]\n{moves}\n\n{FOOLS}\n' for moves in bad)
    job = batch("in.pgn", text, "--depth", 1)
    assert [row["line"] for row in job.rows] == [1, 4, 8, 11, 15, 19, 23, 26]
    assert [row.get("best_move") for row in job.rows] == [None, "d8h4"] * 4
    assert [row["extra"]["Event"] for row in job.rows] == ["Bad", "Fool"] * 4
    details = [row["error"]["detail"] for row in job.rows[::2]]
    for detail, cause in zip(
        details, ["illegal", "never closed", "Atomic", "100,000"], strict=True
    ):
        assert cause in detail


def test_tags_come_back_as_text_and_as_columns(batch):
    text = '[White "Müller, \\"M\\""]\n[Site "=C:\\\\x"]\n1. e4 *\n\n[Round "2"]\n1. d4 *'
    first, second = batch("in.pgn", text.encode("cp1252"), "--depth", 1, output="out.csv").rows
    assert (first["extra.White"], first["extra.Site"]) == ('Müller, "M"', "'=C:\\x")
    assert (second["extra.Round"], second["more"]) == ("2", "")


def test_a_tag_is_read_however_it_is_quoted(batch):
    text = '[Event "5" rule"]\n[White “Zoë”]\n[Black "a [“b”] c"]\n[Site "C:\\"]\n1. e4 *\n\x1a'
    (row,) = batch("in.pgn", text, "--depth", 1).rows
    tags = {"Event": '5" rule', "White": "Zoë", "Black": "a [“b”] c", "Site": "C:\\"}
    assert (row["extra"], row["to_move"]) == (tags, "black")


def test_a_double_forfeit_is_no_castling(tmp_path):
    rows = run_job(FILES / "forfeit.pgn", tmp_path / "out.jsonl", "--depth", 1).rows
    assert [row["to_move"] for row in rows] == ["white", "white"]


def test_a_file_of_sgf_is_refused_by_name(batch):
    (row,) = batch("in.sgf", "(;FF[4]GM[4]SZ[15]\n;B[hh];W[hi])\n", "--game", "mnk").rows
    assert "in SGF" in row["error"]["detail"]


def test_games_that_share_a_line_get_a_row_each(batch):
    job = batch("in.ggf", f"2 {GGF.format('a')} {GGF.format('b')}\n", "--depth", 1)
    assert [(r["line"], r["extra"]["PB"], r["to_move"]) for r in job.rows] == [
        (1, "a", "x"),
        (2, "b", "x"),
    ]


def test_the_game_is_asked_for_where_the_file_does_not_say(batch):
    for text in ['[Event "?"]\n1. C4 C3 2. D3 C5', '[Event "?"]\n1. f5 d6']:
        job = batch("in.pgn", text)
        assert (job.status, "--game" in job.said) == (2, True)
    assert batch("in.pgn", "1. c4 c5 *", "--depth", 1).rows[0]["to_move"] == "white"


def test_records_come_through_a_pipe():
    done = run_cli("batch", "-", "--depth", 1, "--workers", 1, stdin=FOOLS * 2)
    assert [json.loads(row)["best_move"] for row in done.stdout.splitlines()] == ["d8h4"] * 2


def test_a_puzzle_takes_any_mate_and_keeps_its_solution(batch):
    rooks = "6k1/5ppp/8/8/8/8/5PPP/RR4K1 b - - 0 1"
    text = f"PuzzleId,FEN,Moves\na,{rooks},g8h8 a1a8\nb,{rooks},g8h8 b1b8\nc,{rooks},g8h8\n"
    rows = batch("in.csv", text, "--depth", 2).rows
    assert [(row["id"], row.get("met")) for row in rows] == [("a", True), ("b", True), ("c", None)]
    assert rows[1]["extra"] == {"PuzzleId": "b", "Moves": "g8h8 b1b8"}
    assert "solution" in rows[2]["error"]["detail"]


def test_damaged_records_give_only_clear_errors(batch):
    rng = random.Random(1)
    samples = {"chess": "two-games.pgn", "checkers": "two-problems.pdn", "mnk": "four.psq"}
    samples = {game: (FILES / name).read_text() for game, name in samples.items()}
    samples = [
        *samples.items(),
        ("othello", GGF),
        ("othello", (FILES / "two-othello.pgn").read_text()),
    ]
    pieces = [*'[]{}()";%\\\n\r\0 *.,$é', "1-0", "1.", "(;", ";)", "9" * 30, '[FEN "', "\n\n"]
    for game, sample in samples:
        texts = []
        for _ in range(200):
            text = sample
            for _ in range(rng.randint(1, 4)):
                at = rng.randrange(len(text) + 1)
                text = text[:at] + rng.choice(pieces) + text[at + rng.choice([0, 0, 1, 9]) :]
            texts.append(text)
        flags = ("--format", "records", "--game", game, "--depth", 1, "--overwrite", "--review")
        job = batch("in.txt", "\n\n".join([sample, *texts, sample]), *flags)
        lines, codes = zip(*outcomes(job), strict=True)
        assert (list(lines), codes[-1]) == (sorted(set(lines)), "ok")
        assert len(lines) > 150
        assert set(codes) <= {"ok", "illegal_move", "ambiguous_move", "invalid_position"} | {
            "invalid_request"
        }


@pytest.mark.parametrize("name", ["lichess.pgn", "twic.pgn"])
def test_public_chess_games_end_where_python_chess_ends_them(name):
    path = suite(f"records/{name}")
    with path.open() as file:
        for record in records(path.read_text()):
            game = chess.pgn.read_game(file)
            assert (
                bestmove.position("chess", moves=record.text).position == game.end().board().fen()
            )
            assert record.tags.items() <= game.headers.items()
        assert chess.pgn.read_game(file) is None


@pytest.mark.parametrize(("name", "count"), [("OCA_2.0.pdn", 43), ("beginner.pdn", 58)])
def test_public_checkers_games_end_where_pydraughts_ends_them(name, count):
    found = records(suite(f"records/{name}").read_text())
    assert len(found) == count
    for record in found[::8]:  # pydraughts is slow.
        board = draughts.Board("english", record.tags.get("FEN", "startpos").rstrip("."))
        for move in re.findall(r"(?<= |\n)[1-9]\d?(?:[-x][1-9]\d?)+(?=\s)", record.text):
            steps = list(map(int, re.split("[-x]", move)))
            board.push(draughts.Move(board, steps_move=steps))
        ours = bestmove.position("checkers", moves=record.text).position
        assert ours == bestmove.position("checkers", board.fen).position


def test_public_othello_games_end_with_the_scores_in_their_tags(tmp_path):
    flags = ("--game", "othello", "--solve")
    rows = run_job(suite("records/WTH_1980.pgn"), tmp_path / "out.jsonl", *flags).rows
    assert len(rows) == 160
    for row in rows:
        black, white = map(int, row["extra"]["Result"].split("-"))
        assert row["value"] == (black - white if row["to_move"] == "x" else white - black)
    (row,) = run_job(suite("records/test.ggf"), tmp_path / "ggf.jsonl").rows
    assert (row["stop"], row["value"]) == ("game_over", float(row["extra"]["RE"]))
