"""Annotated records keep what the user wrote, are in export format, and can be read again."""

import datetime
import io
import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import chess.pgn
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from draughts.PDN import PDNReader

import bestmove
from support import BUILT_IN, run_cli, suite
from support.jobs import run_job
from support.odd_names import OddNames

FILES = Path(__file__).with_name("files")
PGN_EXTRACT = shutil.which("pgn-extract", path=f"{os.environ['PATH']}:/usr/games")
ROSTER = ["Event", "Site", "Date", "Round", "White", "Black", "Result"]
NOTES = """[Event "Club"]
[Annotator "Zoë"]
[Result "0-1"]

{Before the game (b)} 1. f3?! {[%clk 0:03:00] my note} { [%eval -0.6] } 1... e5! $15
(1... d5 {solid} 2. d4 (2. g4?? e5) ({Or} 2. e4 $5) 2... c5) (1... Nf6) {After them.

A second paragraph, which is 100
% mine, and goes on for longer than any line of a record in the export format would.}
2. g4?? {Oh} (2. e4 Nf6 3. -- Nxe4) Qh4# {[%clk 0:02:58]} 0-1
"""
LOOSE = """[white "5" rule"]
[fen "6k1/5ppp/8/8/8/8/5PPP/R5K1 b"]
[Black-équipe “C:\\”]
[Result "0-1"]
kh8 ; oops {sic}
($142 g7g6 ± ra8 +) (too slow) (1... Kf7 {illegal}) a1a8 1-0 {mate}
"""


@pytest.fixture
def review(tmp_path):
    def run(text, *flags, name="in.pgn", depth=3):
        source, output = tmp_path / name, tmp_path / "out.pgn"
        source.write_text(text)
        job = run_job(source, output, "--review", "--overwrite", "--depth", depth, *flags)
        assert job.status == 0, job.said
        return output.read_text()

    return run


def games_in(text):
    file = io.StringIO(text)
    return list(iter(lambda: chess.pgn.read_game(file), None))


def moves_of(text):
    return " ".join(text.partition("\n\n")[2].split())


def assert_kept(before, after):
    assert before.comments == [text for text in after.comments if text in before.comments]
    assert before.nags <= after.nags
    assert before.clock() == after.clock()
    assert len(before.variations) <= len(after.variations)
    for old, new in zip(before.variations, after.variations, strict=False):
        assert (old.move, old.starting_comments) == (new.move, new.starting_comments)
        assert_kept(old, new)


def assert_all_kept(text, annotated):
    for before, after in zip(games_in(text), games_in(annotated), strict=True):
        assert after.errors == []
        assert before.headers.items() <= after.headers.items()
        assert_kept(before, after)


def complaints(text):
    if PGN_EXTRACT is None:
        pytest.skip("needs pgn-extract")
    done = subprocess.run([PGN_EXTRACT, "-s"], input=text.encode(), capture_output=True)
    assert done.stdout.count(b"[Event ") == text.count("[Event ")
    return done.stderr.decode()


@pytest.mark.parametrize("text", [NOTES, (FILES / "notes.pgn").read_text()], ids=["rich", "plain"])
def test_python_chess_finds_all_that_the_user_wrote(review, text):
    annotated = review(text)
    assert_all_kept(text, annotated)
    blunder = list(games_in(annotated)[0].mainline())[2]
    assert (blunder.nags, blunder.eval().white().mate()) == ({chess.pgn.NAG_BLUNDER}, -1)
    assert len(blunder.parent.variations) == 3


def test_pgn_extract_has_no_complaint(review):
    forfeits, unfinished = (FILES / "forfeit.pgn").read_text(), "f3 e5 g4 Qh4 *"
    assert complaints(review("\n".join([NOTES, LOOSE, unfinished, forfeits]))) == ""


@pytest.mark.parametrize("name", ["lichess.pgn", "twic.pgn"])
def test_public_games_come_back_whole(review, name):
    text = "[Event ".join(suite(f"records/{name}").read_text().split("[Event ")[:6])
    annotated = review(text, depth=1)
    assert_all_kept(text, annotated)
    assert max(map(len, annotated.splitlines())) < 80
    assert complaints(annotated) == ""


def test_a_second_review_replaces_only_the_first(review):
    text = f"{NOTES}\n{LOOSE}\n1. e4 e5 2. Qh5 Ke7 3. a3 *"
    shallow, deep = review(text, depth=1), review(text, depth=4)
    assert shallow != deep
    assert review(shallow, depth=4) == deep
    assert review(deep, depth=1) == shallow


def test_what_the_user_adds_to_a_review_in_another_program_is_theirs(review):
    (game,) = games_in(review("1. f3 {first} e5 2. g4 *"))
    game.next().comments = [" ".join([*game.next().comments, "second"])]
    game.end().parent.variations[1].comments = ["I see"]
    game.end().add_variation(chess.Move.from_uci("d8h4"), comment="[%eval 9]")
    (again,) = games_in(review(str(game)))
    first, _, blunder, mate = again.mainline()
    assert first.comments[1:] == ["first second"]
    assert [node.comments for node in blunder.parent.variations[1:]] == [["I see"], []]
    assert (len(blunder.comments), mate.comments) == (1, ["[%review]", "[%eval 9]"])


def test_loose_input_becomes_export_format(review):
    annotated = review(LOOSE)
    assert annotated.partition("\n\n")[0].splitlines()[4:] == [
        '[White "5\\" rule"]',
        '[Black "?"]',
        '[Result "1-0"]',
        '[Black_equipe "C:\\\\"]',
        '[FEN "6k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 1"]',
        '[OriginalResult "0-1"]',
        '[SetUp "1"]',
    ]
    assert [line[1:].split()[0] for line in annotated.splitlines()[:7]] == ROSTER
    theirs = "{oops (sic)} (1... g6 $142 $16 2. Ra8+) {(too slow)} {(1... Kf7 (illegal))}"
    assert theirs in moves_of(annotated)
    assert moves_of(annotated).endswith("2. Ra8# {[%review]} {mate} 1-0")


def test_variations_may_be_nested_to_any_depth(review):
    assert review("1. e4 " + "(1. d4 " * 1500 + ")" * 1500, depth=1).count("d4") >= 1500


def test_the_columns_of_a_table_become_tags(review):
    table = 'id,white,Black Elo,result,variant,round,moves\n7,"A ""B""\nC",1500,½-½,blitz,,e4 e5\n'
    annotated = review(table, "--game", "chess", name="in.csv")
    tags = {"id": "7", "White": 'A "B" C', "Black_Elo": "1500", "Result": "1/2-1/2"}
    tags |= {"OriginalVariant": "blitz", "Round": "?"}
    assert tags.items() <= games_in(annotated)[0].headers.items()
    assert review(annotated) == annotated


def test_the_dates_of_a_typed_table_are_written_as_pgn_has_them(tmp_path):
    source, output, day = tmp_path / "in.parquet", tmp_path / "out.pgn", datetime.date(2024, 1, 5)
    pq.write_table(pa.table({"moves": ["e4"], "date": [day], "sent": [day]}), source)
    assert run_job(source, output, "--review", "--game", "chess", "--depth", 1).status == 0
    tags = games_in(output.read_text())[0].headers
    assert (tags["Date"], tags["sent"]) == ("2024.01.05", "2024-01-05")


def test_a_repeated_tag_keeps_each_of_its_values(review):
    annotated = review('[Annotator "Ann"]\n[Annotator "Bo"]\n[Annotator "Bo"]\n1. e4 *')
    assert '[Result "*"]\n[Annotator "Bo"]\n[Annotator2 "Ann"]\n\n' in annotated


@pytest.mark.parametrize(
    ("text", "result", "original"),
    [
        ("1. 11-15 23-19 2-0", "2-0", None),
        ('[Result "*"] 1. 11-15 23-19 1-1', "1-1", None),
        ('[Variant "Othello"] [Result "21-43"] 1. f5', "21-43", None),
        ("(;GM[Othello]RE[-64.00:r]B[f5];)", "0-1", None),
        ("(;GM[Othello]RE[+2]B[f5];)", "1-0", None),
        ("(;GM[Othello]RE[0.000]B[f5];)", "1/2-1/2", None),
        ("(;GM[Othello]RE[?]B[f5];)", "*", None),
        ('[Result "1-0"] 1. e4 *', "1-0", None),
        ('[Result "1-0"] 1. e4 0-1', "1-0", None),
        ('[Result "0-0"] 1. e4 0-0', "*", "0-0"),
        ('[Result "1/2-0"] 1. e4 ½-0', "*", "1/2-0"),
        ('[Result "adjourned"] 1. e4', "*", "adjourned"),
    ],
)
def test_the_result_ends_the_moves_and_is_in_its_tag(review, text, result, original):
    annotated = review(text, depth=1)
    assert annotated.split()[-1] == result
    assert f'[Result "{result}"]' in annotated
    assert original is None or f'[OriginalResult "{original}"]' in annotated


def test_ggf_keeps_its_players_and_its_times(review):
    annotated = review("(;GM[Othello]PB[a\\]b]PW[c]B[f5//1.5]C[hm]W[d6];)")
    assert '[White "c"]\n[Black "a]b"]' in annotated
    assert "{f5//1.5} {hm} 1... d6" in moves_of(annotated)


def random_moves(game, plies, **fields):
    rng, moves = random.Random(8), []
    while (
        len(moves) < plies and (now := bestmove.position(game, moves=moves, **fields)).legal_moves
    ):
        moves.append(rng.choice(now.legal_moves))
    return moves


def test_pydraughts_reads_annotated_checkers(review):
    moves = random_moves("checkers", 40)
    (game,) = PDNReader(review(" ".join(moves) + " {so} 0-2", name="in.pdn")).games
    assert (game.variant, game.moves, game.game_ending) == ("english", moves, "0-2")


@pytest.mark.parametrize("skipped", [0, 3])
@pytest.mark.parametrize(
    ("game", "options"),
    [
        *((game, {}) for game in BUILT_IN),
        ("connect4", {"width": 9, "height": 4}),
        ("mnk", {"width": 5, "height": 4, "k": 4}),
    ],
)
def test_every_game_reads_what_it_writes(review, game, options, skipped):
    moves = random_moves(game, 16, options=options)
    start = bestmove.position(game, moves=moves[:skipped], options=options).position
    row = {"game": game, "options": options, "position": start, "moves": moves[skipped:]}
    annotated = review(json.dumps(row), name="in.jsonl", depth=2)
    end = bestmove.position(game, moves=moves, options=options)
    assert bestmove.position(game, moves=annotated) == end
    assert review(annotated, depth=2) == annotated


def review_in_python(game, text, *flags):
    env = os.environ | {"BESTMOVE_GAMES": game, "PYTHONPATH": str(Path(__file__).parents[1])}
    done = run_cli("review", "-", "--depth", 2, "--workers", 1, *flags, stdin=text, env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_side_that_moves_again_keeps_its_number():
    kalah, row = "kalah=bestmove.examples:Kalah", '{"game": "kalah", "moves": "3 6 6 2"}'
    table = review_in_python(kalah, row).splitlines()[2:6]
    assert [" ".join(line.split()[:2]) for line in table] == ["1. 3", "1. 6", "1... 6", "2. 2"]
    record = review_in_python(kalah, row, "--output-format", "records")
    parts = [part.partition("{")[0].strip() for part in moves_of(record).split("}")]
    assert parts == ["1. 3", "1. 6", "1... 6", "2. 2", "*"]


def test_any_name_of_a_move_can_be_read_back():
    game, flags = "odd=support.odd_names:OddNames", ("--output-format", "records")
    row = json.dumps({"game": "odd", "moves": OddNames().moves(0)})
    record = review_in_python(game, row, *flags)
    history = bestmove.position(OddNames(), moves=record, include=["history"]).history
    assert [played.move for played in history] == OddNames().moves(0)
    assert review_in_python(game, record, *flags) == record


def test_a_job_that_was_cut_inside_a_comment_is_resumed(tmp_path, review):
    whole = review(f"1. e4 *\n\n{NOTES}")
    output = tmp_path / "out.pgn"
    output.write_text(whole[: whole.index("A second paragraph")])
    assert run_job(tmp_path / "in.pgn", output, "--review", "--depth", 3, "--resume").status == 0
    assert output.read_text() == whole
