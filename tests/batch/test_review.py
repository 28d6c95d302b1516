"""Reviews of whole games: from Python, as a command, and as annotated records."""

import io
import json
import random

import chess.pgn
import pytest

import bestmove
from bestmove.batch import evaluate
from bestmove.control import Control
from bestmove.examples import Nim
from bestmove.games.requests import ReviewRequest
from bestmove.games.review.judging import run_review
from support import BUILT_IN, run_cli
from support.jobs import run_job

FOOLS = '[White "A \\"B\\""]\n[Result "0-1"]\n\n1. f3 {[%clk 0:01:00]} e5 2. g4 Qh4# 0-1\n'
LATE = '[FEN "6k1/5ppp/8/8/8/8/5PPP/R5K1 b - - 0 31"]\n\n31... Kh8 32. h3 *\n'


def random_game(game, plies, seed):
    rng, moves = random.Random(seed), []
    while len(moves) < plies and (legal := bestmove.position(game, moves=moves).legal_moves):
        moves.append(rng.choice(legal))
    return moves


def test_every_move_of_tic_tac_toe_has_minimax_s_values():
    for seed in range(20):
        played = random_game("tictactoe", 9, seed)
        review = bestmove.review("tictactoe", moves=played, depth=9)
        assert [move.move for move in review.moves] == played
        for move in review.moves[2:]:
            best, own = (
                bestmove.reference.search("tictactoe", move.position, **fields).value
                for fields in ({}, {"search_moves": [move.move]})
            )
            assert (move.best_value, move.value, move.exact) == (best, own, True)
            assert move.loss == (best - own) / 2
            assert move.judgement == ("blunder" if own < best else None)


@pytest.mark.parametrize("game", BUILT_IN)
@pytest.mark.parametrize("limit", [{"depth": 3}, {"nodes": 500}])
def test_a_played_move_never_beats_the_best(game, limit):
    review = bestmove.review(game, moves=random_game(game, 30, seed=1), **limit)
    assert [move.ply for move in review.moves] == list(range(1, len(review.moves) + 1))
    for move in review.moves:
        assert move.value <= move.best_value
        assert move.loss >= 0
        assert move.loss == 0 or move.move != move.best_move
        assert move.pv[0] == move.best_move
        bestmove.position(game, move.position, moves=move.pv)
    for side, player in review.players.items():
        judgements = [move.judgement for move in review.moves if move.to_move == side]
        assert player.blunders == judgements.count("blunder")
        assert 0 < player.accuracy < 100


def test_a_move_that_allows_the_mate_that_followed_is_never_the_best():
    move = bestmove.review("chess", moves="e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#", depth=2).moves[5]
    assert (move.value, move.judgement) == (-99998, "blunder")


@pytest.mark.parametrize("limit", [{"depth": 1}, {"depth": 4}, {"nodes": 1}])
def test_a_mate_beyond_the_limit_is_carried_back_through_forced_replies(limit):
    opera = "4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16"
    moves = bestmove.review("chess", opera, moves="Qb8+ Nxb8 Rd8#", **limit).moves
    assert [(move.value, move.loss) for move in moves] == [(99997, 0), (-99998, 0), (99999, 0)]


def test_a_refutation_that_only_the_next_search_finds_makes_a_blunder():
    start = "2kr4/pp3pb1/1q1pb3/1Pp3pr/P3P3/3B2B1/3Q1PP1/2R2RK1 w - - 1 20"
    move, reply = bestmove.review("chess", start, moves="a5 Rdh8", depth=8).moves
    assert (move.value, move.judgement) == (-reply.best_value, "blunder")


def test_accuracy_follows_its_formula_and_needs_a_move():
    players = bestmove.review("tictactoe", moves="b2 b1 a1 c3", depth=9).players
    assert (players["x"].accuracy, players["o"].accuracy) == (100, 53.1)  # (100/16 + 100) / 2
    assert bestmove.review("chess").players["black"].accuracy is None


def test_a_python_game_is_judged_by_what_is_proven():
    game = Nim()
    start = bestmove.search(game, solve=True, multipv="all")
    best, worst = start.moves[0], start.moves[-1]
    assert (best.outcome, worst.outcome) == ("win", "loss")
    (move,) = bestmove.review(game, moves=[worst.move], time_ms=60_000).moves
    assert (move.loss, move.judgement) == (1, "blunder")


def test_progress_names_each_move_and_the_host_can_end_a_review():
    heard = []
    request = ReviewRequest(moves="1. e4 e5 2. Nf3", time_ms=1e9)
    answer = run_review("chess", request, Control(longest_ms=1000), heard.append)
    assert [part.moves for part in heard] == [[move] for move in reversed(answer.moves)]
    with pytest.raises(bestmove.LimitReachedError):
        run_review("chess", request, Control(cancelled=lambda: True))


def test_python_chess_reads_an_annotated_file(batch):
    job = batch("in.pgn", f"{FOOLS}\n1. e5 *\n\n{LATE}", "--review", "--depth", 4, output="out.pgn")
    assert job.status == 1
    assert job.rows[2].startswith('% line 6: Move 1 (moves[0], "e5") is illegal')
    file = io.StringIO("\n\n".join(job.rows))
    fools, late = chess.pgn.read_game(file), chess.pgn.read_game(file)
    assert (fools.errors, late.errors, chess.pgn.read_game(file)) == ([], [], None)
    assert fools.headers == chess.pgn.read_game(io.StringIO(FOOLS)).headers
    _, _, blunder, mate = fools.mainline()
    assert (blunder.san(), blunder.nags) == ("g4", {chess.pgn.NAG_BLUNDER})
    assert (blunder.eval().white().mate(), mate.eval(), mate.nags) == (-1, None, set())
    assert len(blunder.parent.variations) == 2
    assert "{[%eval #1]} 32. h3 $4" in job.rows[-1]
    assert job.rows[-1].startswith("31... Kh8 ")
    assert job.rows[-1].endswith("(32. Ra8#) *")


@pytest.mark.parametrize("game", ["chess", "checkers", "othello"])
def test_an_annotated_record_reads_back_as_the_same_game(batch, game):
    moves = random_game(game, 70, seed=8)
    start = bestmove.position(game, moves=moves[:3]).position
    row = json.dumps({"game": game, "position": start, "moves": moves[3:]})
    text = "\n\n".join(batch("in.jsonl", row, "--review", "--depth", 2, output="out.pdn").rows)
    assert "$4" in text
    assert max(map(len, text.splitlines())) < 80
    assert bestmove.position(game, moves=text) == bestmove.position(game, moves=moves)


def test_the_command_prints_a_table_or_the_library_s_answer():
    text = FOOLS.replace("A ", "\x1b[2J ")
    table = run_cli("review", "-", "--depth", 4, "--workers", 1, stdin=text).stdout
    assert "\x1b" not in table
    blunder = next(line for line in table.splitlines() if "g4" in line).split()
    assert (blunder[:3], blunder[4]) == (["2.", "g4", "#-1"], "blunder")
    assert "black: accuracy" in table
    (row,) = evaluate([{"moves": FOOLS}], game="chess", review=True, depth=4, workers=1)
    assert row == {"line": 1, "id": None} | bestmove.review("chess", moves=FOOLS, depth=4).to_dict()


def test_a_table_of_games_gives_a_row_for_each_game_or_each_move(tmp_path):
    source = tmp_path / "in.csv"
    source.write_text("id,moves,level,score\na,b2 b1 a1,hard,n/a\nb,,,\nc,b2 b2,,\n")

    def review(name, *flags):
        return run_job(
            source, tmp_path / name, "--game=tictactoe", "--depth=9", *flags, command="review"
        )

    game = review("games.csv").rows[0]
    assert (game["players.o.blunders"], game["extra.level"], game["more"]) == ("1", "hard", "")
    job = review("moves.csv", "--each-move")
    assert [(row["id"], row["ply"], row["judgement"]) for row in job.rows] == [
        ("a", "1", ""),
        ("a", "2", "blunder"),
        ("a", "3", ""),
        ("b", "", ""),
        ("c", "", ""),
    ]
    assert job.said.startswith("3 rows: 1 answered, 2 failed.")


def test_flags_that_do_not_fit_are_refused(batch):
    assert "need --review" in batch("in.pgn", FOOLS, output="out.pgn").said
    assert (
        'review has no default called "solve"' in batch("in.pgn", FOOLS, "--review", "--solve").said
    )
